/** What the teacher can do with a class, in the header and on a clicker. */

/** @import {Leader} from "./leader.js" */
import { button, h, setText } from "../dom.js";
import { directionOf } from "../present.js";
import { invitation } from "./invitation.js";
import { isUnshared } from "./leader.js";
import { showBar } from "./places.js";
import { fillsScreen } from "./polls.js";
import { openQuestionForm } from "./question_form.js";

/** @type {(leader: Leader, saveTallies: () => unknown) => void} */
function confirmEnd(leader, saveTallies) {
  const { dialogs, t } = leader.app;
  function end() {
    dialog.close();
    leader.command("end");
  }
  const dialog = dialogs.open(
    t("live.end_title"),
    "narrow",
    h("p", {}, t("live.end_terms")),
    h(
      "div",
      { class: "row" },
      button(t("live.end_confirm"), end, { class: "primary" }),
      button(t("live.tallies_long"), saveTallies),
      button(t("share.cancel"), () => dialog.close()),
    ),
  );
}

/** A clicker first folds the invitation, shows a tally, or puts a question away. @type {(leader: Leader, invited: ReturnType<typeof invitation>) => void} */
function takeClicks(leader, invited) {
  const { dialogs, root, state } = leader.app;
  let revealing = 0; // a second press must not wait for the server to hear of the first

  /** Whether the class has used the press. @param {number} direction */
  function click(direction) {
    if (invited.isOpen()) {
      invited.unfold(false);
      return true;
    }
    const { poll, answered } = leader.state ?? {};
    if (!poll) return false;
    const covers = fillsScreen(poll);
    const hasTally = poll.kind === "prediction" && answered > 0 && state.isVeiled && state.isOn("present");
    if (direction < 0 || !(covers || hasTally)) return covers;
    if (!poll.revealed && revealing !== poll.number) {
      revealing = poll.number;
      leader.command("reveal", { poll: poll.number });
      return true;
    }
    if (covers) leader.command("dismiss");
    return covers;
  }

  /** @param {KeyboardEvent} event */
  function press(event) {
    if (dialogs.current || event.altKey || event.metaKey) return;
    if (event.key === "Escape" && invited.isOpen()) {
      event.stopPropagation();
      invited.unfold(false);
    }
    const direction = directionOf(event);
    if (!direction) return;
    // A held key would run through a question and its tally.
    if (event.repeat ? root.querySelector(".class-screen") : click(direction)) event.preventDefault();
  }
  root.addEventListener("keydown", press, { capture: true, signal: leader.signal });
}

/** @type {(leader: Leader, saveTallies: () => unknown) => ReturnType<typeof invitation>} */
export function teacherBar(leader, saveTallies) {
  const { state, t } = leader.app;
  const invited = invitation(leader);
  const free = button(t("live.set_free"), () => leader.command("free", { free: !leader.state?.free }), {
    class: "quiet",
    "data-once": true,
  });
  leader.watch((now) => {
    setText(free, t(now.free ? "live.call_back" : "live.set_free"));
    free.dataset.tip = t(now.free ? "live.call_back_why" : "live.set_free_why");
    free.className = now.free ? "primary" : "quiet";
  });
  const share = button(t("live.share_data"), () => leader.withLink(() => {}), {
    class: "class-alert",
    "data-tip": t("classes.unshared"),
  });
  state.watch(() => Object.assign(share, { hidden: !isUnshared(state) }), leader.signal);
  const growTrees = async () => (await import("../../playground/crowd/projector.js")).start(leader);
  const quiet = { class: "quiet" };
  const bar = h(
    "div",
    { class: "class-bar leading", role: "group", "aria-label": t("live.open") },
    invited.element,
    free,
    button(t("live.question"), () => openQuestionForm(leader), quiet),
    leader.app.boot.page === "playground" &&
      button(t("crowd.start"), growTrees, { ...quiet, "data-once": true, "data-tip": t("crowd.start_why") }),
    button(t("live.tallies"), saveTallies, { ...quiet, "data-tip": t("live.tallies_long") }),
    button(t("live.end"), () => confirmEnd(leader, saveTallies), quiet),
    share,
  );
  showBar(leader.app, bar, leader.signal);
  takeClicks(leader, invited);
  return invited;
}
