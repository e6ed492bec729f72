/** One panel: its map, its members, its errors, and its own settings. */

/** @import {Data, Panel, Result} from "../shared/types.js" */
/** @import {Translate} from "../shared/app.js" */
/** @import {Playground} from "./playground.js" */
/** @import {Glimpse} from "./preview.js" */
/** @import {Shown} from "./results.js" */
/** @import {Scene} from "./map/scene.js" */
import { fill, h, setText } from "../shared/dom.js";
import { count, decimal } from "../shared/format.js";
import { icon, iconButton } from "../shared/icons.js";
import { figure } from "../shared/tips.js";
import { MapView } from "./map/map.js";
import { paint } from "./map/painting.js";
import { idealLine, modelScene, panelsOwnScene } from "./map/scene.js";
import { NEW_MEMBERS } from "./panel_list.js";
import { Preview } from "./preview.js";
import { Strip } from "./strip.js";
import { headlineCaption, recipeOf } from "./wording.js";

const SHORT_TITLE = 16; // characters

/** @type {(shown: Shown, panel: Panel) => Scene} */
function panelScene({ result: { data, bayes }, settings }, panel) {
  const part = settings.get("points");
  const dots = part === "train" || part === "test" ? data[part] : undefined;
  if (settings.isVeiled || panel.unavailable) return { ...modelScene(data, undefined), dots };
  const scene = panelsOwnScene(data, panel);
  if (panel.member_curves) scene.lines.unshift({ grid: panel.member_curves, style: "thin" });
  scene.lines.unshift(...idealLine(bayes, data));
  // Training mistakes would tell the opposite story to the headline: a tree that memorises has none.
  const rings =
    part === "test"
      ? panel.predicted && { dots: data.test, predicted: panel.predicted.test }
      : panel.mistakes && { dots: panel.mistakes };
  return { ...scene, dots, rings };
}

/** @type {(shown: Shown, own: Scene, glimpse: Glimpse) => Scene} */
function glimpseScene({ result: { data, bayes } }, { dots }, { grid, sizes }) {
  const scene = modelScene(data, grid);
  scene.lines.unshift(...idealLine(bayes, data));
  return { ...scene, dots, sizes: dots === data.train ? sizes : undefined };
}

/** Value, caption and meaning. @type {(t: Translate, panel: Panel, part: string, data: Data) => [string, string, string]} */
function errorFigure(t, panel, part, data) {
  const values = {
    wrong: count(panel.wrong?.[part] ?? 0),
    count: count(panel.counted[part]),
    all: count(data.sizes.train),
  };
  const meaning = `${t(data.classes ? "card.wrong" : "card.squared", values)} ${t(`meaning.${part}`, values)}`;
  return [
    panel.error_text[part],
    part === data.headline ? headlineCaption(t, data) : t(`error.${part}`),
    meaning,
  ];
}

/** @type {(t: Translate, panel: Panel, data: Data) => [string, string, string][]} */
function figuresOf(t, panel, data) {
  if (panel.unavailable) return [];
  const parts = [data.headline, ...["test", "train", "oob"].filter((part) => part !== data.headline)];
  const figures = parts
    .filter((part) => panel.error[part] !== null)
    .map((part) => errorFigure(t, panel, part, data));
  if (panel.members) {
    const ranked = panel.members
      .filter(({ kept }) => kept)
      .sort((a, b) => Number(a.error[data.headline]) - Number(b.error[data.headline]));
    const [best, worst] = [ranked[0], ranked[ranked.length - 1]].map(
      ({ error_text }) => error_text[data.headline],
    );
    figures.push([best, t("card.best_member"), t("meaning.members", { best, worst })]);
  }
  if (panel.correlation != null)
    figures.push([decimal(panel.correlation, 2), t("card.correlation"), t("meaning.correlation")]);
  return figures;
}

export class Card {
  #title = h("h2", { tabindex: 0 });
  #recipe = h("p", { class: "recipe result" });
  /** Names what the map shows, when that is not the whole panel. */
  #glimpsed = h("p", { class: "glimpsed", hidden: true });
  #figures = h("div", { class: "figures result" });
  /** The settings that set this panel apart, beyond those in its title. */
  #own = h("p", { class: "card-own hint" });
  #notes = h("p", { class: "card-note" });
  #pinned = h("figure", { class: "pinned result", hidden: true });
  /** @type {unknown[]} */
  #pinnedKey = [];
  /** @type {Shown | null} */
  #shown = null;
  /** The title and the error of what the map shows. */
  headline = { title: "", error: "" };

  #app;
  #preview;
  #play;

  /**
   * @param {Playground} app
   * @param {number} place Counted from 1.
   * @param {{edit: (place: number, from: HTMLElement) => void, showViews: () => unknown, onPaint: () => void}} actions
   */
  constructor(app, place, { edit, showViews, onPaint }) {
    const { state, t } = app;
    this.#app = app;
    this.place = place;
    this.map = new MapView(app, {
      onProbe: (probe) => {
        if (state.get("view") !== "votes" && state.isLocked("view")) return;
        if (!state.offers("probe")) return;
        state.set({
          probe,
          view: "votes",
          focus: place,
          ...(state.number("focus") === place ? {} : NEW_MEMBERS),
        });
        showViews();
      },
    });
    this.#preview = new Preview(app, place);
    this.strip = new Strip(app, place, this.#preview);
    this.#play = h("button", {
      type: "button",
      class: "play result",
      "data-route": "playback",
      hidden: true,
    });
    this.#play.addEventListener("click", () => this.#preview.togglePlay());
    this.#showPlay();
    this.#preview.onChange(() => {
      this.#showPlay();
      this.#showModel();
      onPaint();
    });
    const toggle = iconButton("sliders", t("editor.open", { place }), () => edit(place, toggle), {
      "data-lock": "editor",
    });
    const head = h(
      "div",
      { class: "card-head" },
      h("span", { class: "place" }, String(place)),
      this.#title,
      app.controls.bound(
        "step",
        this.#play,
        () => state.isHidden("views") && this.#play.classList.add("withheld"),
      ),
      app.controls.bound("panels", toggle),
      this.#recipe,
    );
    const picture = h("div", { class: "picture" }, this.map.element, this.#pinned, this.#glimpsed);
    this.element = h(
      "article",
      { class: "card", style: `--series:var(--series-${place - 1})` },
      head,
      picture,
      this.strip.element,
      this.#figures,
      this.#own,
      this.#notes,
    );
    this.element.addEventListener("keydown", ({ key }) => key === "Escape" && this.#preview.end());
  }

  dispose() {
    this.#shown = null;
    this.#preview.end();
    this.map.dispose();
    this.element.remove();
  }

  #showPlay() {
    const [{ t }, action] = [this.#app, this.#preview.grownTo === null ? "play" : "stop"];
    if (this.#play.dataset.action === action) return;
    this.#play.dataset.action = action;
    this.#play.ariaLabel = t(`strip.${action}_panel`, { place: this.place });
    fill(this.#play, icon(action), h("span", {}, t(`strip.${action}`)));
  }

  /** The map and the numbers: the panel's own, or those of the part that is being looked at. */
  #showModel() {
    if (!this.#shown) return;
    const [{ result, settings }, { t }, { glimpse }] = [this.#shown, this.#app, this.#preview];
    const panel = result.panels[this.place - 1];
    const [figures, own] = [figuresOf(t, panel, result.data), panelScene(this.#shown, panel)];
    const scene = glimpse ? glimpseScene(this.#shown, own, glimpse) : own;
    const title = glimpse?.name ?? panel.title;
    if (glimpse && figures.length) {
      figures[0] = [glimpse.error ?? "–", figures[0][1], title];
      const sized = scene.sizes?.length && Array.from(scene.sizes).some((size) => size > 1);
      fill(this.#glimpsed, h("b", {}, title), !!sized && h("span", {}, t(`strip.${panel.row_weights_are}`)));
    }
    if (this.#glimpsed.hidden !== !glimpse) this.#glimpsed.hidden = !glimpse;
    this.#figures.classList.toggle("partial", glimpse !== null);
    this.#showFigures(figures);
    this.headline = { title, error: figures[0]?.[0] ?? "" };
    const outcome = settings.isVeiled ? "" : (panel.unavailable ?? `${figures[0][0]} ${figures[0][1]}`);
    this.map.show({ ...scene, isLight: this.#shown.isLight }, t("map.description", { title, outcome }));
  }

  /** Rewrites the numbers in place, so that focus and tooltips survive a drag. @param {[string, string, string][]} figures */
  #showFigures(figures) {
    if (figures.length !== this.#figures.children.length)
      fill(this.#figures, ...figures.map((each) => figure(...each)));
    for (const [index, [value, caption, meaning]] of figures.entries()) {
      const element = this.#figures.children[index];
      setText(element.children[0], value);
      setText(element.children[1], caption);
      element.setAttribute("data-tip", meaning);
    }
  }

  /** @type {(pinned: Result | null, data: Data) => void} */
  #showPinned(pinned, data) {
    const { look, t } = this.#app;
    const panel = pinned?.panels[this.place - 1];
    // A share of mistakes and a squared error cannot be compared.
    this.#pinned.hidden = !panel?.grid || Boolean(pinned?.data.classes) !== Boolean(data.classes);
    if (!pinned || !panel?.grid || (this.#pinnedKey[0] === panel && this.#pinnedKey[1] === look.palette))
      return;
    this.#pinnedKey = [panel, look.palette];
    const canvas = h("canvas", { width: 300, height: 300 });
    paint(
      canvas,
      { ...modelScene(pinned.data, panel.grid), dots: undefined },
      pinned.data.frame,
      look.palette,
      2,
    );
    const error = panel.error_text[pinned.data.headline];
    fill(this.#pinned, canvas, h("figcaption", {}, h("span", {}, panel.title), t("pin.caption", { error })));
  }

  /** @type {(shown: Shown, pinned: Result | null) => void} */
  show(shown, pinned) {
    const [{ result, settings }, { t }] = [shown, this.#app];
    const panel = result.panels[this.place - 1];
    this.#shown = shown;
    setText(this.#title, panel.title);
    // The rule can be the very thing that a lesson asks about.
    const explained = settings.isVeiled ? panel.title : `${panel.title}: ${panel.rule}`;
    this.#title.dataset.tip = panel.unavailable ?? explained;
    setText(this.#recipe, panel.unavailable ? "" : t(`recipe.${recipeOf(shown, this.place)}`));
    const grows = Boolean(panel.curve);
    if (this.#play.hidden === grows) this.#play.hidden = !grows;
    // Digits are not counted, so that no drag changes the button, nor wraps the title beside it.
    this.element.classList.toggle("long-title", panel.title.replace(/\d/g, "").length > SHORT_TITLE);
    setText(this.#notes, panel.unavailable ?? (settings.isVeiled ? "" : panel.notes.join(" ")));
    this.#showModel();
    this.#showPinned(pinned, result.data);
    setText(this.#own, panel.own.join(" · "));
  }
}
