/** A homework link asks for an id, from which the server derives the student's own data. */

import { boot, t } from "../shared/boot.js";
import { openDialog } from "../shared/dialog.js";
import { button, byId, field, fill, h } from "../shared/dom.js";
import * as state from "../shared/state.js";

function askForId() {
  const input = h("input", {
    required: true,
    pattern: ".*\\S.*",
    maxlength: boot.controls.student.high,
    value: state.get("student"),
    autofocus: true,
  });
  const form = h(
    "form",
    {
      method: "dialog",
      onsubmit: () => state.set({ student: input.value.trim() }, { replace: !state.has("student") }),
    },
    h("p", { class: "hint" }, t("homework.why")),
    field(t("setting.student"), input),
    h("button", { class: "primary" }, t("homework.start")),
  );
  openDialog(t("homework.title"), "narrow", form);
}

export function startHomework() {
  const banner = byId("homework");
  let shown = "";
  state.watch(() => {
    const waiting = state.isOn("homework") && !state.has("student");
    const text = waiting
      ? t("homework.waiting")
      : state.has("student")
        ? t("homework.for", { student: state.get("student") })
        : "";
    // Numbers for nobody's id would be handed in by mistake.
    document.body.classList.toggle("unnamed", waiting);
    banner.hidden = !text;
    if (text === shown) return;
    shown = text;
    fill(banner, h("span", {}, text), button(t(waiting ? "homework.enter" : "homework.change"), askForId));
    if (waiting) askForId();
  });
}
