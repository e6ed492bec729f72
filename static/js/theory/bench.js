/** What the Theory page's experiments share. */

import { t } from "../shared/boot.js";
import { bound, control, nextSeed } from "../shared/controls.js";
import { button, byId, fill, h } from "../shared/dom.js";
import { follower } from "../shared/follow.js";
import { notify } from "../shared/notices.js";
import { chartBox } from "../shared/plotly.js";
import * as state from "../shared/state.js";
import { onLookChange } from "../shared/theme.js";

/**
 * Fills a topic's bench with its sliders, and its results below them.
 * @param {string} id
 * @param {string[]} settings
 * @param {HTMLElement[]} results
 */
export function setUpBench(id, settings, ...results) {
  const again = bound(
    "seed",
    button(t("theory.again"), () => state.set({ seed: nextSeed("seed") })),
  );
  const bench = /** @type {Element} */ (byId(id).querySelector(".bench"));
  fill(
    bench,
    h("div", { class: "dials" }, ...settings.map((name) => control(name)), again),
    h("div", { class: "result" }, ...results),
  );
}

/** How many routes have yet to show the link's settings. @type {Set<string>} */
const pending = new Set();

function markShown() {
  if (!pending.size) document.body.dataset.shown = state.query();
}

/**
 * Shows a route's answer whenever the settings that it reads change.
 * @param {string} route
 * @param {string[]} settings
 * @param {(answer: any) => unknown} show
 */
export function followRoute(route, settings, show) {
  /** @type {{answer: any, query?: string} | undefined} */
  let last;
  const follow = follower(
    async (answer, { query }, latest) => {
      last = { answer, query };
      await show(answer);
      if (latest) pending.delete(route);
      markShown();
    },
    (refusal) => notify("link", refusal.message),
  );
  onLookChange(() => last && show(last.answer));
  state.watch(() => {
    const query = state.query({}, (key) => key === "seed" || settings.includes(key));
    if (query !== last?.query) pending.add(route);
    follow({ route, query });
    queueMicrotask(markShown);
  });
}

/** @param {string} title */
export function titledChart(title) {
  const [box, note] = [chartBox(title), h("p", { class: "hint" })];
  return { box, note, element: h("section", {}, h("h3", {}, title), box, note) };
}

/** @param {string} link */
export function playgroundLink(link) {
  const query = state.query(Object.fromEntries(new URLSearchParams(link)), state.isPreference);
  return h("a", { href: `.?${query}` }, t("theory.open"));
}

export const SHARES = { tickformat: ".0%", hoverformat: ".1%" };
