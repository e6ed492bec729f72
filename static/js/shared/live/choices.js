/** A poll's options, which become its tally; and the lines that go with them on the projector and on a phone. */

/** @import {PollState} from "../api.d.ts" */
/** @import {App} from "../app.js" */
/** @import {Leader} from "./leader.js" */
/** @import {Showing} from "./polls.js" */
/** @import {Seat} from "./seat.js" */
import { button, h, refill, setText } from "../dom.js";
import { count } from "../format.js";

const LETTERS = "ABCDEFGH";

/** @type {(app: App, choose?: (answer: string) => void) => {element: HTMLElement, show: (poll: PollState, how?: {options?: string[], chosen?: string, typed?: boolean}) => void}} */
export function choices({ t }, choose) {
  const element = h("ol", { class: "class-choices" });
  let drawn = "";
  return {
    element,
    show({ counts, right, revealed, options: own }, { options = own, chosen, typed } = {}) {
      const now = JSON.stringify([counts, right, options, chosen]);
      if (now === drawn) return;
      drawn = now;
      const total = counts?.reduce((sum, each) => sum + each, 0) || 1;
      const items = options.map((words, index) => {
        const [answer, votes] = [String(index + 1), counts?.[index] ?? 0];
        const isRight = right === index + 1;
        const mark = isRight
          ? h("i", { role: "img", "aria-label": t("live.right") }, "✓")
          : !typed && h("i", {}, LETTERS[index]);
        // Only the commonest typed answers are sent, so their total is not the class's.
        const share = typed ? count(votes) : `${Math.round((100 * votes) / total)}%`;
        const parts = [
          mark,
          h("span", {}, words, revealed && chosen === answer && h("small", {}, t("live.yours"))),
          revealed && h("b", {}, share),
        ];
        const pressing = { type: "button", "data-key": answer, "aria-pressed": String(chosen === answer) };
        const box =
          choose && !revealed
            ? h("button", { ...pressing, onclick: () => choose(answer) }, ...parts)
            : h("div", {}, ...parts);
        return h("li", { class: isRight && "right", style: revealed && `--share: ${votes / total}` }, box);
      });
      element.classList.toggle("judged", right !== null);
      element.dataset.count = String(options.length);
      refill(element, ...items);
    },
  };
}

/** How many have answered, as a number and a ring. @type {(leader: Leader, showing: Showing, words?: string) => HTMLElement} */
export function turnout(leader, { watch }, words = "live.answered") {
  const [number, rest] = [h("b"), h("span")];
  const element = h("p", { class: "class-turnout" }, h("i"), number, " ", rest);
  watch(() => {
    const { answered, joined } = leader.state;
    setText(number, count(answered));
    setText(rest, leader.app.t(words, { joined: count(joined) }));
    element.style.setProperty("--share", String(answered / (joined || 1)));
  });
  return element;
}

/** One button closes the poll, and then opens it afresh. @type {(leader: Leader, showing: Showing, close: string, again: string) => HTMLElement} */
export function closeOrAgain(leader, { poll, watch }, close, again) {
  const act = () => leader.command(leader.state.poll?.revealed ? "again" : "reveal", { poll: poll.number });
  const element = button("", act, { "data-once": true });
  watch(({ revealed }) => {
    setText(element, leader.app.t(revealed ? again : close));
    element.classList.toggle("primary", !revealed);
  });
  return element;
}

/** What has become of this phone's answer. @type {(seat: Seat, showing: Showing, invitation: string) => HTMLElement} */
export function receipt(seat, { watch }, invitation) {
  const element = h("p", { class: "class-receipt", role: "status" });
  watch(({ number, revealed }) => {
    const { sent, unsent, refusal } = seat.own(number);
    const open = sent ? "live.sent" : invitation;
    const words = unsent ? "live.sending" : revealed ? "live.closed" : open;
    setText(element, refusal ?? seat.app.t(words));
    element.classList.toggle("good", words === "live.sent" && !refusal);
  });
  return element;
}
