/** Under a panel's map: the members that make it, as small maps. */

/** @import {Strip as Answer, Tile} from "../shared/api.d.ts" */
/** @import {Ask} from "../shared/server.js" */
/** @import {Playground} from "./playground.js" */
/** @import {Preview} from "./preview.js" */
/** @import {Shown} from "./results.js" */
import { fill, h, refill } from "../shared/dom.js";
import { follower, sameAsk } from "../shared/follow.js";
import { fixed, signed } from "../shared/format.js";
import { settingOf } from "../shared/settings.js";
import { debounced } from "../shared/timing.js";
import { ask, isComputed } from "./asking.js";
import { paint } from "./map/painting.js";
import { modelScene } from "./map/scene.js";
import { recipeOf } from "./wording.js";

const SIDE = 96; // pixels
const DENSITY = 8; // far above the true one, or so small a map's lines would be too fine to see
const SETTLED = 150; // milliseconds

/** For each panel, all that its members' maps depend on. @type {(app: Playground, shown: Shown) => Ask[]} */
function identities({ boot }, { result, settings, body }) {
  const isShared = (/** @type {string} */ key) =>
    isComputed(settings, key)
      ? !boot.modelSettings.includes(settingOf(key))
      : boot.reads.strips.includes(key);
  const shared = JSON.stringify(settings.pick(isShared));
  return result.panels.map(({ uses }, index) => ({
    route: "strips",
    query: `${shared} ${uses.map((name) => settings.get(`p${index + 1}.${name}`)).join(" ")}`,
    body,
  }));
}

/** How much a member counts. @type {(tile: Tile, recipe: string, members: number) => string} */
function sayOf({ number, weight }, recipe, members) {
  if (recipe === "alone" || recipe === "stack") return "";
  if (recipe === "corrections") return String(number);
  if (recipe === "weighted") return signed(Number(weight));
  return recipe === "series" ? fixed(Number(weight), 2) : `1/${members}`;
}

export class Strip {
  /** What the panel now shows. @type {Ask | null} */
  #wanted = null;
  /** @type {{identity: Ask, answer: Answer | null} | null} */
  #held = null;
  /** @type {unknown[]} */
  #drawn = [];
  #app;
  #place;
  #preview;

  /** @param {Playground} app @param {number} place @param {Preview} preview */
  constructor(app, place, preview) {
    this.#app = app;
    this.#place = place;
    this.#preview = preview;
    const label = app.t("strip.label", { place });
    this.element = app.controls.bound(
      "views",
      h("fieldset", { class: "strip result", "aria-label": label, "data-route": "strips" }),
    );
    preview.onChange(() => this.#mark());
  }

  get isCurrent() {
    return this.#held !== null && sameAsk(this.#held.identity, this.#wanted);
  }

  /** @type {(identity: Ask, answer: Answer | null) => void} */
  receive(identity, answer) {
    if (!this.isCurrent && sameAsk(identity, this.#wanted)) this.#held = { identity, answer };
  }

  /** @type {(shown: Shown, identity: Ask) => void} */
  show(shown, identity) {
    if (!sameAsk(identity, this.#wanted) || shown.settings.isVeiled) this.#preview.end();
    this.#wanted = identity;
    const { element, isCurrent } = this;
    if (element.inert === isCurrent) element.inert = !isCurrent;
    const { palette } = this.#app.look;
    if (!isCurrent || (this.#drawn[0] === this.#held && this.#drawn[1] === palette)) return;
    this.#drawn = [this.#held, palette];
    const answer = this.#held?.answer;
    if (answer) this.#draw(shown, answer);
    else fill(element);
  }

  /** @type {(shown: Shown, answer: Answer) => void} */
  #draw(shown, { tiles, is_running_sum }) {
    const { controls, look, state, t } = this.#app;
    const { data, panels } = shown.result;
    const panel = panels[this.#place - 1];
    const recipe = recipeOf(shown, this.#place);
    const members = panel.members?.filter(({ kept }) => kept).length ?? panel.size;
    const parts = tiles.map((tile) => {
      const canvas = h("canvas", { width: SIDE, height: SIDE });
      paint(canvas, { ...modelScene(data, tile.grid), dots: undefined }, data.frame, look.palette, DENSITY);
      const say = sayOf(tile, recipe, members);
      const face = [canvas, h("span", {}, tile.label), h("b", {}, say)];
      const route = is_running_sum ? "playback" : "member";
      if (recipe === "alone" || !state.offersRoute(route)) return h("div", { class: "tile" }, ...face);
      const part = { number: tile.number, name: tile.name, isSum: is_running_sum };
      const setting = is_running_sum ? "step" : "member";
      /** @param {typeof part | null} pointed */
      const point = (pointed) => (/** @type {PointerEvent} */ event) => {
        if (event.pointerType !== "mouse" || state.isLockedByLink(setting)) return;
        this.#preview.point(event.buttons ? null : pointed);
      };
      const attributes = {
        ...{ type: "button", class: "tile", "data-key": tile.number, "data-route": route },
        "aria-label": t("strip.show", { label: `${tile.label} ${say}`.trim() }),
        onclick: () => this.#preview.choose(part),
        onpointerenter: point(part),
        onpointerleave: point(null),
      };
      return controls.bound(setting, h("button", attributes, ...face));
    });
    const more = !is_running_sum && members > tiles.length;
    this.element.dataset.recipe = recipe;
    refill(
      this.element,
      ...parts,
      more && h("span", { class: "more", "aria-hidden": "true" }, "…"),
      recipe === "alone" && h("p", {}, t("strip.alone")),
    );
    this.#mark();
  }

  #mark() {
    const { chosen, grownTo } = this.#preview;
    for (const tile of this.element.querySelectorAll("button")) {
      const number = Number(tile.dataset.key);
      tile.ariaPressed = String(number === chosen?.number);
      tile.classList.toggle("later", number > (grownTo ?? Infinity));
    }
  }
}

/**
 * One request serves all the strips. It waits until the maps are drawn and no slider is held, so it costs a
 * drag nothing.
 * @param {Playground} app
 * @param {() => Strip[]} stripsNow
 * @returns {(shown: Shown) => void} To call with each result.
 */
export function followStrips(app, stripsNow) {
  const { boot, results, state } = app;
  /** @type {(asked: Ask[], answers: (Answer | null)[]) => void} */
  function deliver(asked, answers) {
    for (const [index, strip] of stripsNow().entries())
      if (asked[index]) strip.receive(asked[index], answers[index] ?? null);
    if (results.shown) show(results.shown);
  }
  /** @type {Ask[]} */
  let latest = [];
  const follow = follower(
    app,
    (answer, /** @type {Ask & {asked: Ask[]}} */ { asked }) => deliver(asked, answer.strips),
    () => deliver(latest, []),
  );

  const isNeeded = () =>
    results.isCurrent &&
    state.offersRoute("strips") &&
    !(state.isDragging || state.isVeiled || state.needsId || state.isHidden("views")) &&
    stripsNow().some((strip) => !strip.isCurrent);
  const askSoon = debounced(SETTLED, () => {
    if (app.signal.aborted || !results.shown || !isNeeded()) return;
    follow({ ...ask(results.shown, "strips", boot.reads.strips), asked: latest });
  });
  function update() {
    const needed = isNeeded();
    for (const { element, isCurrent } of stripsNow()) {
      const busy = String(needed && !isCurrent);
      if (element.ariaBusy !== busy) element.ariaBusy = busy;
    }
    if (needed) askSoon();
    else follow(null);
  }

  /** @param {Shown} shown */
  function show(shown) {
    latest = identities(app, shown);
    for (const [index, strip] of stripsNow().entries()) strip.show(shown, latest[index]);
    update();
  }
  results.onOutdated(update);
  return show;
}
