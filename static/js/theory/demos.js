/** What the Theory page's demos share: their sliders, requests and charts. */

/** @import {App} from "../shared/app.js" */
/** @import {Settings} from "../shared/settings.js" */
import { button, fill, h } from "../shared/dom.js";
import { follower } from "../shared/follow.js";
import { carriedTo } from "../shared/frame.js";

export class Demos {
  /** The routes that have yet to show the link's settings, and where. @type {Map<string, Element>} */
  #pending = new Map();
  #results = h("div");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /**
   * Fills a topic's demo with its sliders, and its results below them.
   * @param {string} id
   * @param {string[]} settings
   * @param {HTMLElement[]} results
   */
  setUp(id, settings, ...results) {
    const { controls, state, t } = this.app;
    const again = button(t("theory.again"), () => state.set({ seed: state.nextSeed("seed") }));
    this.setUpExact(id, settings, ...results).append(controls.bound("seed", again));
  }

  /**
   * The same for a topic in which nothing is random. Gives the element that holds the sliders.
   * @param {string} id
   * @param {string[]} settings
   * @param {HTMLElement[]} results
   */
  setUpExact(id, settings, ...results) {
    const { controls, main } = this.app;
    const dials = h("div", { class: "dials" }, ...settings.map((name) => controls.build(name)));
    this.#results = h("div", { class: "result" }, ...results);
    const demo = /** @type {Element} */ (main.querySelector(`#${id} .demo`));
    fill(demo, dials, this.#results);
    return dials;
  }

  #markShown() {
    const { main, root, state } = this.app;
    const busy = [...this.#pending.values()];
    for (const results of main.querySelectorAll(".demo > .result"))
      results.ariaBusy = String(busy.includes(results));
    if (!busy.length) root.dataset.shown = state.query;
  }

  /**
   * Shows a route's answer, in the demo that was last set up, whenever the settings that it reads change.
   * @param {string} route
   * @param {string[]} names
   * @param {(answer: any, settings: Settings) => unknown} show Gets the settings that gave this answer.
   */
  follow(route, names, show) {
    const { app } = this;
    const results = this.#results;
    /** @type {{answer: any, settings: Settings} | undefined} */
    let last;
    const wanted = () => app.state.with({}, (key) => key === "seed" || names.includes(key));
    const mark = () => {
      if (wanted().query === last?.settings.query) this.#pending.delete(route);
      else this.#pending.set(route, results);
      queueMicrotask(() => this.#markShown());
    };
    const follow = follower(
      app,
      async (answer, /** @type {{route: string, query: string, settings: Settings}} */ { settings }) => {
        await show(answer, settings);
        last = { answer, settings };
        mark();
      },
      (refusal) => app.notices.show("link", refusal.message),
    );
    app.look.onChange(() => last && show(last.answer, last.settings));
    app.watch(() => {
      const settings = wanted();
      follow({ route, query: settings.query, settings });
      mark();
    });
  }

  /** @param {string} title */
  titledChart(title) {
    const [box, note] = [this.app.charts.box(title), h("p", { class: "hint" })];
    return { box, note, element: h("section", {}, h("h3", {}, title), box, note) };
  }

  /** @param {string} link */
  playgroundLink(link) {
    const { app } = this;
    return (
      app.site &&
      app.state.offersRoute("compare") &&
      h("a", { href: carriedTo(app, link) }, app.t("theory.open"))
    );
  }
}
