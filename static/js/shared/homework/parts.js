/** What the task bar, Hand in and the teacher's dialog all show. */

/** @import {GoalReport} from "../api.d.ts" */
/** @import {App} from "../app.js" */
import { button, h } from "../dom.js";
import { copy } from "../share.js";

/** @type {(app: App, met: boolean, otherwise?: string) => HTMLElement} */
export const tick = ({ t }, met, otherwise = "") =>
  h(
    "i",
    { class: met ? "tick met" : "tick", role: "img", "aria-label": t(met ? "tasks.met" : "tasks.not_met") },
    met ? "✓" : otherwise,
  );

/** @type {(app: App, goal: GoalReport) => HTMLElement} */
export const goalLine = (app, { words, numbers, met }) =>
  h("li", {}, tick(app, met), h("span", {}, words), numbers && h("b", {}, numbers));

/** A link with its Copy button, which waits for it. @param {App} app */
export function linkToCopy(app) {
  const input = h("input", { readonly: true, "aria-label": app.t("share.link") });
  input.addEventListener("focus", () => input.select());
  const status = h("p", { class: "hint", role: "status" });
  const copying = button(app.t("share.copy"), () => copy(app, input, status), { class: "primary" });
  /** @param {string} link @param {string} [waiting] */
  function show(link, waiting = "") {
    if (link !== input.value) status.textContent = "";
    Object.assign(input, { value: link, placeholder: waiting });
    copying.disabled = !link;
  }
  return { row: h("div", { class: "row" }, input, copying), status, show };
}
