/** The dialog in which a teacher types a question. */

/** @import {Leader} from "./leader.js" */
import { button, h } from "../dom.js";
import { onRefusal } from "../server.js";
import { LONGEST_WORDS } from "./question.js";

const [LONGEST_QUESTION, MOST_OPTIONS] = [300, 8]; // as in web/class_bodies.py

/** There is no right answer to mark: the hall can see this screen. @param {Leader} leader */
export function openQuestionForm(leader) {
  const { dialogs, t } = leader.app;
  const text = h("input", {
    maxlength: LONGEST_QUESTION,
    placeholder: t("live.spoken"),
    autocomplete: "off",
  });
  const lines = h("textarea", { rows: 4, placeholder: t("live.no_options") });
  const problem = h("p", { class: "warning", role: "alert", hidden: true });
  const ask = h("button", { class: "primary" }, t("live.ask"));
  const complain = (/** @type {string} */ textContent) =>
    Object.assign(problem, { hidden: false, textContent });

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const options = lines.value.split("\n").flatMap((line) => line.trim() || []);
    if (
      options.length === 1 ||
      options.length > MOST_OPTIONS ||
      options.some((each) => each.length > LONGEST_WORDS)
    )
      return complain(t("live.bad_options", { most: MOST_OPTIONS, longest: LONGEST_WORDS }));
    if (ask.ariaBusy === "true") return;
    ask.ariaBusy = "true";
    await leader.request("ask", { text: text.value.trim() || t("live.spoken"), options }).then(
      dialog.close,
      onRefusal(({ message }) => complain(message)),
    );
    ask.ariaBusy = "false";
  }

  const presets = ["yes_no", "up_down", "letters"].map((name) => {
    const options = t(`live.preset_${name}`);
    return button(options, () => Object.assign(lines, { value: options.replaceAll(" / ", "\n") }));
  });
  const dialog = dialogs.open(
    t("live.question_title"),
    "class-question",
    h(
      "form",
      { onsubmit: submit },
      h("label", {}, t("live.question_text"), text),
      h("label", {}, t("live.options"), lines),
      h("div", { class: "row" }, ...presets),
      problem,
      ask,
    ),
  );
  text.focus();
  leader.onClose(dialog.close);
}
