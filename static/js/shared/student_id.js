/** The dialog that asks who is doing the homework. */

/** @import {App} from "./app.js" */
import { field, h } from "./dom.js";

/** @param {App} app */
export function askForId({ boot, dialogs, state, t }) {
  const input = h("input", {
    required: true,
    pattern: ".*\\S.*",
    maxlength: boot.controls.student.high,
    value: state.get("student"),
    autofocus: true,
  });
  const form = h(
    "form",
    { method: "dialog", onsubmit: () => state.correct({ student: input.value.trim() }) },
    h("p", { class: "hint" }, t("homework.why")),
    field(t("setting.student"), input),
    h("button", { class: "primary" }, t("homework.start")),
  );
  dialogs.open(t("homework.title"), "narrow", form);
}
