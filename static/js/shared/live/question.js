/** The teacher's own quick question, with options or typed answers. */

/** @import {Kind} from "./polls.js" */
import { button, fill, h } from "../dom.js";
import { choices, closeOrAgain, receipt, turnout } from "./choices.js";

export const LONGEST_WORDS = 80; // as in classes/polls.py

/** @param {string} text */
const heading = (text) => h("h2", { class: text.length > 100 && "long" }, text);

/** @type {Kind["lead"]} */
function lead(leader, showing) {
  const { t } = leader.app;
  const { place, poll, watch } = showing;
  const list = choices(leader.app);
  const hint = h("p", { class: "class-prompt" }, t("live.type_on_phone"));
  const foot = h(
    "div",
    { class: "class-foot" },
    turnout(leader, showing),
    closeOrAgain(leader, showing, "live.reveal", "live.again"),
    button(t("live.dismiss"), () => leader.command("dismiss")),
  );
  fill(place, h("div", {}, heading(poll.text), list.element, hint), foot);
  watch((now) => {
    list.show(now, { typed: now.typed });
    hint.hidden = !now.typed || now.revealed;
  });
}

/** @type {Kind["attend"]} */
function attend(student, showing) {
  const { t } = student.app;
  const { place, poll, watch } = showing;
  const own = () => student.own(poll.number);
  const list = choices(student.app, (answer) => student.answer(poll.number, answer));
  const box = h("input", {
    value: own().unsent ?? own().sent,
    required: true,
    pattern: ".*\\S.*",
    maxlength: LONGEST_WORDS,
    autocomplete: "off",
    enterkeyhint: "send",
    "aria-label": t("live.your_answer"),
  });
  /** @param {Event} event */
  function send(event) {
    event.preventDefault();
    student.answer(poll.number, box.value.trim());
  }
  const form = h(
    "form",
    { class: "row", onsubmit: send },
    box,
    h("button", { class: "primary" }, t("live.send")),
  );
  const line = receipt(student, showing, poll.typed ? "live.type" : "live.choose");
  // "Sent" would be untrue of words that are still being changed.
  const markEdited = () =>
    line.classList.toggle(
      "stale",
      !form.hidden && box.value.trim() !== (own().unsent ?? own().sent ?? box.value.trim()),
    );
  box.addEventListener("input", markEdited);
  fill(place, h("div", {}, heading(poll.text), list.element, form, line));
  watch((now) => {
    const { sent, unsent } = own();
    list.show(now, {
      typed: now.typed,
      chosen: now.typed ? undefined : now.revealed ? sent : (unsent ?? sent),
    });
    form.hidden = !now.typed || now.revealed;
    markEdited();
  });
}

export const question = { lead, attend };
