/** A live round of trees on a phone: a sample to cut and then, once it is handed in, how it did. */

/** @import {PhoneRounds, SeatView} from "../../shared/api.d.ts" */
/** @import {Kind} from "../../shared/live/polls.js" */
/** @import {Data} from "../../shared/types.js" */
/** @import {Playground} from "../playground.js" */
import { button, fill, h, setText } from "../../shared/dom.js";
import { follower } from "../../shared/follow.js";
import { onRefusal } from "../../shared/server.js";
import { pause } from "../../shared/timing.js";
import { MapView } from "../map/map.js";
import { desk } from "./desk.js";
import { fetched, roundRoute, sampleKind } from "./live_round.js";
import { scorecard } from "./scorecard.js";

const ASK_EVERY = 4000; // milliseconds on average, as a phone's stream says nothing of others' answers

/** @type {Kind["attend"]} */
export function attendRound(student, showing) {
  const app = /** @type {Playground} */ (student.app);
  const { place, poll, watch, signal } = showing;
  const { memory, t } = app;
  const draft = `class cuts ${student.code} ${poll.number}`;
  /** @type {{data?: Data, seat?: SeatView, votes?: PhoneRounds}} */
  const known = {};
  const closing = new AbortController();
  const isClosed = () => closing.signal.aborted;
  let isFollowingVote = false;

  function handedIn() {
    const { sent, unsent } = student.own(poll.number);
    return unsent ?? sent;
  }
  /** @returns {string[]} */
  const cuts = () => handedIn()?.split(",").filter(Boolean) ?? memory.get(draft) ?? [];
  // Until then its error on unseen points is withheld, or it could be tuned to them.
  const isDone = () => isClosed() || handedIn() !== undefined;

  const map = new MapView(app, { linked: false });
  const mine = desk(app, map, {
    get: cuts,
    set(next) {
      memory.set(draft, next);
      update();
    },
  });
  const handIn = button(t("crowd.hand_in"), () => student.answer(poll.number, cuts().join()), {
    class: "primary",
  });
  const [heading, task] = [h("h2"), h("p", { class: "class-prompt" })];
  const [working, card] = [h("div", { hidden: true }, task, mine.element, handIn), scorecard(app)];
  const [receipt, trouble] = [
    h("p", { class: "class-receipt", role: "status" }),
    h("p", { class: "warning", hidden: true }),
  ];
  const seatName = h("span", { class: "class-size" }, t("crowd.seat", { seat: student.seat }));
  const head = h("div", { class: "class-head" }, heading, seatName);
  fill(place, h("div", { class: "own-round" }, head, trouble, working, receipt, card.element));

  const complain = (/** @type {Error} */ { message }) =>
    Object.assign(trouble, { textContent: message, hidden: false });

  /** @param {typeof known} news */
  function learn(news) {
    Object.assign(known, news);
    draw();
  }

  function draw() {
    if (signal.aborted) return;
    const [{ data, seat, votes }, { sent, unsent, refusal }] = [known, student.own(poll.number)];
    setText(heading, t(isDone() ? "crowd.headline_closed" : "crowd.your_turn"));
    const fate =
      unsent !== undefined ? "live.sending" : sent === undefined ? "crowd.missed" : "crowd.counted";
    setText(receipt, refusal ?? (isDone() ? t(fate) : ""));
    receipt.classList.toggle("good", fate === "crowd.counted" && !refusal);
    handIn.disabled = !cuts().length;
    [working.hidden, card.element.hidden] = [!data || !seat || isDone(), !data || !seat || !isDone()];
    if (!data || !seat) return;
    if (isDone()) return card.show(data, seat, votes, isClosed());
    const aim = t(data.classes ? "crowd.task_classes" : "crowd.task_numbers");
    setText(task, `${t(`crowd.sample_${sampleKind(poll.same_sample)}`)} ${aim}`);
    mine.show(data, seat, true);
  }

  const followSeat = follower(app, (seat, _, latest) => latest && learn({ seat }), complain);

  /** The jitter spreads a hall's requests out, and the last one follows the closing at once. */
  async function followVote() {
    for (let isFinal = false; !isFinal && !signal.aborted; ) {
      isFinal = isClosed();
      learn({ votes: await fetched(student, showing, "vote") });
      if (!isClosed()) await pause(ASK_EVERY * (0.5 + Math.random()), closing.signal);
    }
  }

  function update() {
    followSeat({
      route: roundRoute(student, showing, `seats/${student.seat}`),
      query: `cuts=${encodeURIComponent(cuts().join())}`,
    });
    draw();
  }

  signal.addEventListener("abort", () => {
    followSeat(null);
    map.dispose();
  });
  app.look.onChange(draw);
  fetched(student, showing, "data").then((data) => learn({ data }), onRefusal(complain));
  watch(({ revealed }) => {
    if (revealed) closing.abort();
    update();
    if (isFollowingVote || !(isClosed() || student.own(poll.number).sent !== undefined)) return;
    isFollowingVote = true;
    followVote().catch(onRefusal(complain));
  });
}
