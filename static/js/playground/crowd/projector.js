/** A live round of trees on the projector. */

/** @import {ProjectedRounds} from "../../shared/api.d.ts" */
/** @import {Leader} from "../../shared/live/leader.js" */
/** @import {Kind} from "../../shared/live/polls.js" */
/** @import {Data} from "../../shared/types.js" */
/** @import {Playground} from "../playground.js" */
import { button, fill, h, setText } from "../../shared/dom.js";
import { turnout } from "../../shared/live/choices.js";
import { onRefusal } from "../../shared/server.js";
import { valuesIn } from "../../shared/settings.js";
import { pause } from "../../shared/timing.js";
import { unpacker } from "../../shared/unpack.js";
import { askToStoreTrees } from "../data/consent.js";
import { fetched, sampleKind } from "./live_round.js";
import { classRounds } from "./rounds.js";

const BETWEEN_DRAWINGS = 250; // milliseconds

/** A first round, on the data that is on screen. @param {Leader} leader */
export function start(leader) {
  const { notices, results, t } = /** @type {Playground} */ (leader.app);
  if (results.shown?.result.data.features.some(({ categories }) => categories))
    return notices.show("class", t("grow.needs_numbers"));
  leader.withLink((link) => leader.command("trees", { link }));
}

/** @type {(leader: Leader, showing: Parameters<Kind["lead"]>[1]) => HTMLElement} */
function commands(leader, showing) {
  const { state, t } = leader.app;
  const { number, link, same_sample } = showing.poll;
  const close = () => leader.command("reveal", { poll: number });

  function otherRound() {
    close();
    leader.command("trees", { link, same_sample: !same_sample });
  }

  function openAsPanel() {
    const asking = askToStoreTrees(leader.app, async (dialog) => {
      close();
      const saved = await leader.request(`rounds/${number}/save`);
      if (dialog.signal.aborted) return;
      dialog.close();
      state.open(valuesIn(saved.link));
      leader.command("dismiss");
    });
    showing.signal.addEventListener("abort", () => asking.close(), { signal: asking.signal });
  }

  const once = { "data-once": true };
  const closer = button(t("crowd.close"), close, once);
  const other = button(t(`crowd.again_${sampleKind(!same_sample)}`), otherRound, once);
  const opener = button(t("crowd.open"), openAsPanel, { "data-tip": t("crowd.open_why") });
  showing.watch(({ revealed }) => {
    closer.disabled = revealed;
    setText(closer, t(revealed ? "crowd.closed" : "crowd.close"));
    opener.disabled = !leader.state.answered;
    (revealed ? (same_sample ? opener : other) : closer).classList.add("primary");
    if (revealed) closer.classList.remove("primary");
  });
  const away = button(t("live.dismiss"), () => leader.command("dismiss"));
  return h(
    "div",
    { class: "class-foot" },
    turnout(leader, showing, "crowd.handed_in"),
    closer,
    other,
    opener,
    away,
  );
}

/** @type {Kind["lead"]} */
export function leadRound(leader, showing) {
  const { app } = leader;
  const { place, poll, watch, signal } = showing;
  const { t } = app;
  const [heading, trouble, board] = [h("h2"), h("p", { class: "warning", hidden: true }), classRounds(app)];
  const moral = h("p", { class: "class-moral", hidden: true });
  fill(place, h("div", {}, heading, trouble, moral, board.element), commands(leader, showing));
  const unpack = unpacker();
  /** @type {{data: Data, answer: ProjectedRounds} | null} */
  let shown = null;
  let [wanted, drawn, isAsking] = ["", "", false];

  function draw() {
    if (!shown || signal.aborted) return;
    const titled = shown.answer.rounds.map(({ same_sample, result }) => ({
      title: t(`crowd.round_${sampleKind(same_sample)}`),
      round: result,
      hidesPoints: !leader.state.poll?.revealed,
    }));
    board.show(shown.data, titled, shown.answer.notes);
    trouble.hidden = true;
    // A class that has learnt the shape may well do better in its second round, whatever its samples.
    const { rounds } = shown.answer;
    const [own, same] = [false, true].map(
      (isSame) => rounds.find(({ same_sample }) => same_sample === isSame)?.result?.machine.text,
    );
    moral.hidden = !(own && same && leader.state.poll?.revealed);
    if (own && same) setText(moral, t("crowd.fair_test", { own, same }));
  }

  /** One request at a time, however fast the trees come. */
  async function catchUp() {
    isAsking = true;
    while (drawn !== wanted && !signal.aborted) {
      drawn = wanted;
      const [data, answer] = await Promise.all([
        shown?.data ?? fetched(leader, showing, "data"),
        leader.request(`rounds/${poll.number}/board`).then(unpack),
      ]);
      shown = { data, answer };
      draw();
      await pause(BETWEEN_DRAWINGS, signal);
    }
  }

  app.look.onChange(draw);
  watch(({ revealed }) => {
    setText(
      heading,
      t(revealed ? "crowd.headline_closed" : `crowd.headline_${sampleKind(poll.same_sample)}`),
    );
    wanted = `${leader.state.answered} ${revealed}`;
    if (isAsking) return;
    catchUp()
      .catch(onRefusal(({ message }) => Object.assign(trouble, { textContent: message, hidden: false })))
      .finally(() => {
        isAsking = false;
      });
  });
}
