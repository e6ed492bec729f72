/** A lesson's challenge, which each phone tries by itself. */

/** @import {Kind} from "./polls.js" */
import { fill, h, setText } from "../dom.js";
import { closeOrAgain, turnout } from "./choices.js";

/** @type {Kind["lead"]} */
function lead(leader, showing) {
  fill(
    showing.place,
    turnout(leader, showing, "live.have_met"),
    closeOrAgain(leader, showing, "live.close_challenge", "live.reopen_challenge"),
  );
}

/** @type {Kind["attend"]} */
function attend(student, { place, poll, watch, signal }) {
  const { app, following, page } = student;
  const line = h("p", { class: "class-receipt", role: "status" });
  fill(place, line);

  function report() {
    const { sent, unsent, refusal } = student.own(poll.number);
    if (sent || unsent || refusal || student.state.poll?.revealed) return;
    const step = page.lesson.current();
    if (step?.id === poll.lesson && step.met && following.isOwnWork) student.answer(poll.number, "met");
  }
  page.lesson.steps.addEventListener("step", report, { signal });
  report();
  watch(({ revealed }) => {
    const { sent, unsent } = student.own(poll.number);
    setText(line, app.t(sent ? "live.counted" : unsent ? "live.sending" : "live.try"));
    line.classList.toggle("good", Boolean(sent));
    place.hidden = !sent && (revealed || following.mode === "free");
  });
}

export const challenge = { lead, attend };
