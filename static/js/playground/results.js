/** The result on screen. It travels with the settings that made it, and all that is drawn or saved reads both. */

/** @import {Refused} from "../shared/server.js" */
/** @import {Result} from "../shared/types.js" */
/** @import {Source} from "./asking.js" */
/** @import {Playground} from "./playground.js" */
import { follower, sameAsk } from "../shared/follow.js";
import { onePerFrame } from "../shared/timing.js";
import { ask, COMPARE_READS, isComputed, NEW_PLANE } from "./asking.js";
import { isLight, LIGHT_READS, LightResults } from "./drag/light_results.js";

/** @typedef {Source & {result: Result, isLight?: boolean}} Shown A light result is for the cards alone, and is never current. */

const NOTICEABLE = 700; // milliseconds
const AT_REST = 200; // a slider that moves again within this many is in mid-drag
const QUOTE_EVERY = 300; // as often as a number in a sentence can be read

/** @param {Source} source */
const askToCompare = (source) => ({ ...ask(source, "compare", COMPARE_READS), source });

export class Results {
  /** The latest result, under the present view. @type {Shown | null} */
  shown = null;
  /** Whether it is the one that the state asks for. */
  isCurrent = false;
  /** Whether a slider moves so fast that only light results are asked for. */
  #isHurried = false;
  /** Meanwhile, one of those to quote. @type {Source | null} */
  #quoted = null;
  #quotedAt = -Infinity;
  /** @type {((shown: Shown) => void)[]} */
  #drawers = [];
  #events = new EventTarget();
  /** @type {Set<string>} */
  #refused = new Set();
  #fading = 0;
  #resting = 0;
  #app;

  /** @param {Playground} app */
  constructor(app) {
    this.#app = app;
  }

  /** What the state asks for; null until its data has been read from the browser. @returns {Source | null} */
  get wanted() {
    return this.#app.drafts.sourceFor(this.#app.state.with());
  }

  /** What a text should take its numbers from. In mid-drag it changes seldom, or is null if the text must wait. */
  get quoted() {
    return this.#isHurried ? this.#quoted : this.wanted;
  }

  /** Called with each result, and again when the view or the look changes. @param {(shown: Shown) => void} draw */
  onDraw(draw) {
    this.#drawers.push(draw);
  }

  /** Called when the state has moved on from what is shown. @param {() => void} listener */
  onOutdated(listener) {
    this.#events.addEventListener("outdated", listener);
  }

  /** Called when `quoted` changes though the state does not. @param {() => void} listener */
  onQuoted(listener) {
    this.#events.addEventListener("quoted", listener);
  }

  start() {
    const app = this.#app;
    const lights = app.server.isHttp ? new LightResults(app) : undefined;
    const frames = onePerFrame((/** @type {Shown} */ shown) => {
      if (!this.isCurrent) this.#show(shown);
      if (!this.#isHurried || performance.now() - this.#quotedAt < QUOTE_EVERY) return;
      // The server has just fitted these models, so their numbers cost it little.
      this.#quotedAt = performance.now();
      this.#quote(lights?.hasSpare ? shown : null);
    });
    const follow = follower(
      app,
      (result, /** @type {import("./drag/light_results.js").ResultAsk} */ asked) => {
        if (isLight(asked)) return frames.add({ ...asked.source, result, isLight: true });
        frames.clear();
        this.#show({ ...asked.source, result });
      },
      // Nothing is taken from under a moving slider. If it stops there, the full result is refused too.
      (refusal, asked) => isLight(asked) || this.#recover(refusal),
      lights,
    );
    /** @type {import("../shared/server.js").Ask | null} */
    let before = null;
    let changedAt = -Infinity;

    /** @param {string} [dragged] */
    const want = (dragged) => {
      const [{ wanted }, now] = [this, performance.now()];
      const full = wanted && askToCompare(wanted);
      const isNew = !sameAsk(full, before);
      if (dragged && !isNew) return;
      const hurried = lights && wanted && dragged && now - changedAt < AT_REST;
      if (isNew) [before, changedAt] = [full, now];
      if (hurried && !this.#isHurried) lights.begin();
      clearTimeout(this.#resting);
      if (hurried) this.#resting = setTimeout(want, AT_REST);
      follow(hurried ? lights.ask(wanted, dragged, this.shown) : full);
      if (this.#isHurried === Boolean(hurried)) return;
      this.#isHurried = Boolean(hurried);
      this.#quote(null);
    };
    /** @param {boolean} isBusy Whether more changes are about to come. */
    const update = (isBusy) => {
      this.#compare();
      if (this.isCurrent || !isBusy) this.#draw();
    };
    app.watch(({ dragged }) => {
      want(dragged);
      update(Boolean(dragged));
    });
    app.drafts.onChange(() => {
      want();
      update(true);
    });
    app.look.onChange(() => this.#draw());
    app.onUnmount(() => {
      frames.clear();
      clearTimeout(this.#resting);
      this.#stopFading();
    });
  }

  /** @param {Source | null} source */
  #quote(source) {
    this.#quoted = source;
    this.#events.dispatchEvent(new Event("quoted"));
  }

  /** @param {Shown} shown */
  #show(shown) {
    this.shown = shown;
    this.#stopFading();
    this.#compare();
    this.#draw();
  }

  /** The result for the state as it is, or comes to be. @param {AbortSignal} signal @returns {Promise<Shown>} */
  async current(signal) {
    while (!(this.shown && this.isCurrent)) {
      signal.throwIfAborted();
      await new Promise((resolve) => this.#events.addEventListener("drawn", resolve, { once: true }));
    }
    signal.throwIfAborted();
    return this.shown;
  }

  #stopFading() {
    clearTimeout(this.#fading);
    this.#fading = 0;
    this.#app.root.classList.remove("waiting");
  }

  /** Only a wait that is long enough to notice fades the old result. */
  #compare() {
    const { wanted, shown } = this;
    this.isCurrent = Boolean(
      wanted && shown && !shown.isLight && sameAsk(askToCompare(wanted), askToCompare(shown)),
    );
    if (this.isCurrent) return this.#stopFading();
    this.#fading ||= setTimeout(() => this.#app.root.classList.add("waiting"), NOTICEABLE);
    this.#events.dispatchEvent(new Event("outdated"));
  }

  #draw() {
    if (!this.shown) return;
    const { state } = this.#app;
    const reads = this.shown.isLight ? LIGHT_READS : COMPARE_READS;
    const made = (/** @type {string} */ key) => isComputed(state, key) || reads.includes(key);
    const shown = {
      ...this.shown,
      settings: state.with(this.shown.settings.pick(made), (key) => !made(key)),
    };
    this.shown = shown;
    for (const draw of this.#drawers) draw(shown);
    this.#events.dispatchEvent(new Event("drawn"));
  }

  /** Say what was wrong, and go on without it. @param {Refused} refusal */
  #recover({ message, problems }) {
    const { state, notices } = this.#app;
    const keys = problems.map(({ setting }) => setting).filter((key) => state.has(key));
    const without = Object.fromEntries(keys.map((key) => [key, null]));
    // Other data's numbers would pass for the assignment's.
    if (keys.includes("data") && (state.isOn("homework") || state.isLocked("data"))) {
      const data = state.get("data");
      return notices.show("link", message, { lasts: () => state.get("data") === data });
    }
    // The refused link stays one step back, to try again. A second refusal removes it, or Back would be stuck.
    const step = !this.#refused.has(state.query);
    this.#refused.add(state.query);
    state.correct({ ...without, ...(keys.includes("data") ? NEW_PLANE : {}) }, { step });
    notices.show("link", message);
  }
}
