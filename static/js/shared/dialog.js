import { t } from "./boot.js";
import { h } from "./dom.js";
import { iconButton } from "./icons.js";

/**
 * A modal dialog that removes itself when it closes.
 * @param {string} title
 * @param {string} className
 * @param {import("./dom.js").Child[]} content
 */
export function openDialog(title, className, ...content) {
  const close = iconButton("close", t("page.close"), () => dialog.close(), { "data-tip": null });
  const heading = h("div", { class: "dialog-head" }, h("h2", {}, title), close);
  const dialog = h("dialog", { class: className, "aria-label": title }, h("div", {}, heading, ...content));
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("pointerdown", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}
