/** Attending a class: the seat, the screen that follows, the polls, and a line that says which is which. */

/** @import {Page} from "./entry.js" */
import { button, h, setText } from "../dom.js";
import { spacedCode } from "./codes.js";
import { ATTENDED } from "./entry.js";
import { Following } from "./following.js";
import { showBar } from "./places.js";
import { showPolls } from "./polls.js";
import { Seat } from "./seat.js";

/** @typedef {Seat & {following: Following}} Student */

/** Done once there is a seat; refused if there is none. @type {(page: Page, code: string, signal?: AbortSignal) => Promise<void>} */
export async function attend(page, code, signal) {
  const { memory, notices, root, t } = page.app;
  const seat = new Seat(page, code);
  await seat.join(signal).catch((error) => {
    seat.close();
    throw error;
  });
  memory.set(ATTENDED, code);
  notices.dismiss("class");
  const student = Object.assign(seat, { following: new Following(seat) });
  showPolls(student, (kind, ...rest) => kind.attend(student, ...rest));

  /** @param {string} why */
  function letGo(why) {
    memory.set(ATTENDED, false);
    seat.close();
    memory.set(`class notes ${code}`, {});
    root.classList.remove("class-joining");
    notices.show("class", t(`live.student_${why}`, { code: spacedCode(code) }), { tone: "note" });
  }
  const mode = h("b", { role: "status" }, t("live.mode_joining"));
  const leave = button(t("live.leave"), () => letGo("left"), { class: "quiet" });
  showBar(page.app, h("div", { class: "class-bar attending" }, h("i"), mode, leave), seat.signal);
  seat.watch(() => setText(mode, t(`live.mode_${student.following.mode}`)));
  seat.listen().then((how) => how === "closed" || letGo(how));
}
