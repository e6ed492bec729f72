/** The place where one view lives. Closing it stops the view's requests and frees its maps. */

/** @import {Answers} from "../../shared/api.d.ts" */
/** @import {Ask} from "../../shared/server.js" */
/** @import {Changes} from "../../shared/settings.js" */
/** @import {Result} from "../../shared/types.js" */
/** @import {Playground} from "../playground.js" */
/** @import {Shown} from "../results.js" */
import { field, h, refill, select, setText } from "../../shared/dom.js";
import { follower, sameAsk, streamFollower } from "../../shared/follow.js";
import { throttled } from "../../shared/timing.js";
import { ask } from "../asking.js";
import { MapView } from "../map/map.js";
import { NEW_MEMBERS } from "../panel_list.js";
import { panelName } from "./parts.js";

const PARTIAL_EVERY = 500; // milliseconds between drawings of unfinished work, which leaves time for the sliders

/** A view fills its stage once, and returns what to do with each result. @typedef {(stage: Stage) => (result: Result) => void} View */

export class Stage {
  bar = h("div", { class: "view-bar" });
  body = h("div", { class: "view-body" });
  #message = h("p", { class: "view-message", role: "status", hidden: true });
  #progress = h("progress", { hidden: true });
  element = h("div", { class: "stage" }, this.bar, this.#progress, this.#message, this.body);
  /** @type {MapView[]} */
  maps = [];
  /** @type {(() => void)[]} */
  #cleanups = [];
  /** Each stops a request of the view's. @type {{short: (() => void)[], long: (() => void)[]}} */
  #stoppers = { short: [], long: [] };
  /** What the picture is still waiting for. @type {Set<unknown>} */
  #awaited = new Set();
  #running = false;
  #closed = false;
  /** Missing until the view's code has arrived. @type {ReturnType<View> | undefined} */
  #update;

  /**
   * @param {Playground} app
   * @param {Promise<View>} view
   * @param {Shown} shown
   */
  constructor(app, view, shown) {
    this.app = app;
    /** The result that the view is about, with its settings. */
    this.shown = shown;
    this.#progress.ariaLabel = app.t("view.progress");
    this.#await("code", true);
    view.then((start) => {
      if (this.#closed) return;
      this.#update = start(this);
      if (!this.#awaited.has("result")) this.#update(this.shown.result);
      this.#await("code", false);
    });
  }

  /** @param {Shown} shown */
  show(shown) {
    this.shown = shown;
    this.#update?.(shown.result);
    this.#await("result", false);
  }

  /** The result is no longer the one asked for, so long work on it stops. */
  outdate() {
    for (const stop of this.#stoppers.long) stop();
    this.#await("result", true);
  }

  /** @type {(what: unknown, awaited: boolean) => void} */
  #await(what, awaited) {
    this.#awaited[awaited ? "add" : "delete"](what);
    const state = this.#awaited.size ? "stale" : this.#running ? "running" : "done";
    if (this.element.dataset.state !== state) this.element.dataset.state = state;
  }

  /** @param {() => void} cleanup */
  onClose(cleanup) {
    this.#cleanups.push(cleanup);
  }

  close() {
    this.#closed = true;
    for (const cleanup of [...this.#stoppers.short, ...this.#stoppers.long, ...this.#cleanups]) cleanup();
    this.app.charts.purge(this.element);
  }

  /** @param {string} text */
  #showMessage(text) {
    setText(this.#message, text);
    this.#message.hidden = !text;
    this.body.hidden = Boolean(text);
    if (text) this.#progress.hidden = true;
  }

  /** Show a reason in place of the view, and ask for nothing; an empty one brings the view back. @param {string} text */
  say(text) {
    if (text) for (const stop of [...this.#stoppers.short, ...this.#stoppers.long]) stop();
    this.#showMessage(text);
  }

  /** @param {ConstructorParameters<typeof MapView>[1]} [options] */
  map(options) {
    const map = new MapView(this.app, options);
    this.maps.push(map);
    this.onClose(() => map.dispose());
    return map;
  }

  /** A request about the view's result. @type {(route: string, changes: Changes | null) => Ask | null} */
  #ask(route, changes) {
    return changes && ask(this.shown, route, this.app.boot.reads[route], changes);
  }

  /**
   * Follows a route, and shows its last answer again when only the look has changed.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {(answer: Answers[Route]) => void} show
   * @returns {(changes: Changes | null) => void} Asks with these changes to the result's settings, or stops.
   */
  follow(route, show) {
    /** @type {{ask: Ask | null, answer?: any, refusal?: string}} */
    let last = { ask: null };
    /** @type {Ask | null} */
    let wanted = null;
    const settle = () => {
      const answered = wanted !== null && sameAsk(last.ask, wanted);
      this.#await(settle, wanted !== null && !answered);
      if (!answered) return;
      this.#showMessage(last.refusal ?? "");
      if (last.answer) show(last.answer);
    };
    const follow = follower(
      this.app,
      (answer, ask, latest) => {
        if (!latest) return;
        last = { ask, answer };
        settle();
      },
      ({ message }) => {
        last = { ask: wanted, refusal: message };
        settle();
      },
    );
    const want = (/** @type {Ask | null} */ ask) => {
      wanted = ask;
      follow(ask);
      settle();
    };
    this.#stoppers.short.push(() => want(null));
    return (changes) => want(this.#ask(route, changes));
  }

  /**
   * The same for a long measurement. `show` gets every frame so far.
   * @template {keyof Answers} Route
   * @param {Route} route
   * @param {(frames: Answers[Route][]) => void} show
   * @returns {(changes: Changes | null) => void}
   */
  stream(route, show) {
    /** @type {Answers[Route][]} */
    let frames = [];
    const showSoon = throttled(PARTIAL_EVERY, () => frames.length && show(frames));
    const clear = (/** @type {boolean} */ awaited) => {
      [frames, this.#running] = [[], false];
      this.#await("stream", awaited);
    };
    const restart = () => {
      clear(true);
      Object.assign(this.#progress, { hidden: false, value: 0 });
    };
    /** @type {(frame: any, first: boolean) => void} */
    const add = (frame, first) => {
      frames = first ? [frame] : [...frames, frame];
      this.#showMessage("");
      Object.assign(this.#progress, { hidden: false, max: frame.total, value: frame.done });
      this.#running = frame.done !== frame.total;
      this.#await("stream", false);
      if (this.#running) showSoon();
      else show(frames);
    };
    const refuse = (/** @type {Error} */ { message }) => {
      clear(false);
      this.#showMessage(message);
    };
    const follow = streamFollower(this.app, add, refuse, restart);
    this.#stoppers.long.push(() => {
      follow(null);
      clear(false);
    });
    return (changes) => {
      follow(this.#ask(route, changes));
      if (frames.length && changes) show(frames);
    };
  }

  /**
   * Adds a menu of panels to the bar. The function returned gives the chosen place, or 0 if none suits.
   * @param {"focus" | "versus"} key
   * @param {string} [view] Its name among the result's `focus`, if it does not suit every panel.
   */
  picker(key, view = "members") {
    const { controls, state, t } = this.app;
    const holder = h("div");
    this.bar.append(holder);
    let shown = "";
    return (/** @type {Result} */ { panels, focus, versus }, against = 0) => {
      const places = focus[view].filter((place) => place !== against).sort();
      const usual = (key === "focus" ? focus[view][0] : versus[against - 1]) ?? 0;
      const chosen = places.find((place) => place === state.number(key)) ?? usual;
      /** @type {[string, string][]} */
      const options = places.map((place) => [String(place), panelName(panels[place - 1], place)]);
      const choose = (/** @type {string} */ place) => state.set({ [key]: place, ...NEW_MEMBERS });
      if (shown !== `${options} ${chosen}`) {
        refill(
          holder,
          chosen > 0 &&
            field(
              t(`setting.${key}`),
              controls.bound(key, select(options, String(chosen), choose, { "data-key": key })),
            ),
        );
      }
      shown = `${options} ${chosen}`;
      return chosen;
    };
  }
}
