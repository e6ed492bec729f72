/** A lesson's prediction, put to the class. */

/** @import {Kind, Showing} from "./polls.js" */
/** @import {Session} from "./session.js" */
import { fill, h } from "../dom.js";
import { onRefusal } from "../server.js";
import { valuesIn } from "../settings.js";
import { choices, closeOrAgain, receipt, turnout } from "./choices.js";

/** The question in this reader's language, from the step that holds no answer. @type {(session: Session<any>, showing: Showing) => Promise<any>} */
function wordsOf({ app }, { poll, signal }) {
  const step = (/** @type {string} */ link) => {
    const query = String(new URLSearchParams({ ...valuesIn(link), stage: "1" }));
    return app.server.json({ route: "lesson", query }, signal);
  };
  return step(poll.link)
    .then((words) => (words.off_track ? step(words.link) : words))
    .catch(onRefusal(({ message }) => app.notices.show("class", message)));
}

/** @type {Kind["lead"]} */
async function lead(leader, showing) {
  const { place, poll, watch } = showing;
  leader.app.memory.set(`guess ${poll.lesson}`, 0); // a rehearsal's, which is not the class's
  const words = await wordsOf(leader, showing);
  if (!words) return;
  const list = choices(leader.app);
  const act = closeOrAgain(leader, showing, "live.reveal", "live.again");
  fill(place, list.element, h("div", { class: "class-side" }, turnout(leader, showing), act));
  watch((now) => {
    list.show(now, { options: words.options });
    act.hidden = now.right !== null;
    place.hidden = now.right !== null && !leader.state.answered;
  });
}

/** @type {Kind["attend"]} */
async function attend(student, showing) {
  const { app } = student;
  const { place, poll, watch, signal } = showing;
  // The lesson's card says whether this guess was right.
  watch(() => app.memory.set(`guess ${poll.lesson}`, Number(student.own(poll.number).sent ?? 0)));
  const words = await wordsOf(student, showing);
  if (!words) return;
  const list = choices(app, (answer) => student.answer(poll.number, answer));
  const question = h("h2", {}, words.text);
  const line = receipt(student, showing, "live.choose");
  fill(place, question, list.element, line);
  watch((now) => {
    const { sent, unsent, refusal } = student.own(poll.number);
    list.show(now, { options: words.options, chosen: now.revealed ? sent : (unsent ?? sent) });
    line.hidden = now.right !== null && !refusal;
  });
  app.state.watch(() => {
    question.hidden = !place.classList.toggle("elsewhere", app.state.get("lesson") !== poll.lesson);
  }, signal);
}

export const prediction = { lead, attend };
