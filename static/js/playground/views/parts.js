/** Words and small elements that several views use. */

/** @import {App, Translate} from "../../shared/app.js" */
/** @import {Child} from "../../shared/dom.js" */
/** @import {Settings} from "../../shared/settings.js" */
/** @import {Data, Panel} from "../../shared/types.js" */
import { field, h, select } from "../../shared/dom.js";
import { count } from "../../shared/format.js";

/** @type {(panel: Panel, place: number) => string} */
export const panelName = (panel, place) => `${place}. ${panel.title}`;

/** @type {(t: Translate, data: Data) => Record<string, string>} */
export const errorAxis = (t, data) => ({
  title: t(data.classes ? "view.error" : "view.squared_error"),
  rangemode: "nonnegative",
  tickformat: data.classes ? ".1~%" : ".3~r",
  hoverformat: data.classes ? ".1%" : ".3~r",
});

/** For whole numbers, which Plotly would tick at halves when they are few. @type {(title: string, most: number) => object} */
export const countAxis = (title, most) => ({ title, ...(most <= 8 && { dtick: 1 }) });

/** A member's number from the link, kept within an ensemble that may have shrunk. @type {(settings: Settings, key: string, size: number) => number} */
export const within = (settings, key, size) => Math.min(settings.number(key) ?? 1, size);

/** @type {(title: string, ...content: Child[]) => HTMLElement} */
export const section = (title, ...content) => h("section", {}, h("h3", {}, title), ...content);

/** Unlike a section, it is exported with its neighbours, whose key it shares. @type {typeof section} */
export const titled = (title, ...content) => h("div", { class: "titled" }, h("h3", {}, title), ...content);

/** @param {string} [text] */
export const hint = (text = "") => h("p", { class: "hint" }, text);

/** Which training sets a long measurement has used. @type {(t: Translate, frame: {done: number, rows: number}, data: Data) => string} */
export const runsText = (t, { done, rows }, { generated }) =>
  t(generated ? "view.fresh_runs" : "view.halved_runs", { runs: done, rows: count(rows) });

/** A bar from a zero line, for a signed value. @type {(value: number, largest: number, text: string) => HTMLElement} */
export function signedBar(value, largest, text) {
  const width = (50 * Math.abs(value)) / (largest || 1);
  const bar = h("i", {
    class: value < 0 ? "negative" : "",
    style: `width:${width}%;left:${value < 0 ? 50 - width : 50}%`,
  });
  return h("span", { class: "signed" }, h("span", {}, bar), h("b", {}, text));
}

/**
 * A menu for the class whose score a view shows, where there are more than two.
 * @param {App} app
 * @param {Data} data
 */
export function classPicker({ controls, state, t }, { classes }) {
  if (!classes || classes.length < 3) return null;
  const options = classes.map((name, index) => /** @type {[string, string]} */ ([String(index + 1), name]));
  const choose = (/** @type {string} */ value) => state.set({ score_class: value, node: null });
  return field(
    t("setting.score_class"),
    controls.bound(
      "score_class",
      select(options, String(within(state, "score_class", classes.length)), choose, { "data-key": "class" }),
    ),
  );
}

/** A heading whose meaning shows on pointing or focus. @type {(meaning: string, ...content: Child[]) => HTMLElement} */
export const explained = (meaning, ...content) => h("span", { tabindex: 0, "data-tip": meaning }, ...content);

/** What a caption gains when a map shows only some of its points. @type {(t: Translate, drawn: number, all: number) => string} */
export const thinnedText = (t, drawn, all) =>
  drawn < all ? ` (${t("map.thinned", { drawn: count(drawn), all: count(all) })})` : "";
