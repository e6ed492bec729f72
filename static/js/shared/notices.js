/** Messages above the page. Each topic has at most one. */

import { t } from "./boot.js";
import { byId, h } from "./dom.js";
import { iconButton } from "./icons.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/** @param {string} topic */
export function dismiss(topic) {
  shown.get(topic)?.remove();
  shown.delete(topic);
}

/**
 * @param {string} topic
 * @param {string} text
 * @param {"problem" | "note"} [tone]
 */
export function notify(topic, text, tone = "problem") {
  if (shown.get(topic)?.textContent === text) return;
  dismiss(topic);
  const close = iconButton("close", t("page.dismiss"), () => dismiss(topic));
  const role = tone === "problem" ? "alert" : "status";
  const notice = h("div", { class: `notice ${tone}`, role }, h("p", {}, text), close);
  shown.set(topic, notice);
  byId("notices").append(notice);
}
