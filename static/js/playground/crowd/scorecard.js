/** One student's tree and its error, beside the class's. */

/** @import {PhoneRounds, SeatView} from "../../shared/api.d.ts" */
/** @import {Data} from "../../shared/types.js" */
import { fill, h, setText } from "../../shared/dom.js";
import { cutLines, treeScene } from "../grow/parts.js";
import { hint } from "../views/parts.js";
import { headlineCaption } from "../wording.js";
import { samplePoints } from "./desk.js";
import { sampleKind } from "./live_round.js";
import { plainMap, voteScene } from "./rounds.js";
import { longestBar, standings, verdict } from "./standings.js";

/** @param {import("../../shared/app.js").App} app */
export function scorecard(app) {
  const { t } = app;
  const [own, vote] = ["your_tree", "vote"].map((name) => {
    const [map, error] = [plainMap(app, t(`crowd.${name}`)), h("b")];
    const element = h("div", { class: name }, h("h3", {}, t(`crowd.${name}`)), map.element, error);
    return { map, error, element };
  });
  const [lines, measure, bars] = [h("div", { class: "cuts" }), hint(), standings(t)];
  const [outcome, earlier] = [h("p", { class: "class-verdict" }), h("p")];
  own.map.element.append(lines);
  const pair = h("div", { class: "own-pair" }, own.element, vote.element, measure);
  return {
    element: h("div", { class: "scorecard", hidden: true }, pair, bars.element, outcome, earlier),
    /** @type {(data: Data, seat: SeatView, votes: PhoneRounds | undefined, isClosed: boolean) => void} */
    show(data, seat, votes, isClosed) {
      const [result, rival] = [votes?.rounds.at(-1)?.result ?? null, votes?.rounds.at(-2)];
      own.map.show({ ...treeScene(data, seat.tree), ...samplePoints(seat) });
      fill(lines, ...cutLines(seat.tree.root, data.frame));
      setText(own.error, seat.cuts.length ? seat.tree.error_text[data.headline] : "–");
      vote.map.show(voteScene(data, result, !isClosed));
      setText(vote.error, result?.vote.text ?? "–");
      setText(measure, headlineCaption(t, data));
      bars.show(result, longestBar([result]));
      setText(outcome, result ? verdict(t, result) : "");
      const error = rival?.result?.vote.text;
      setText(earlier, error ? t(`crowd.earlier_${sampleKind(rival.same_sample)}`, { error }) : "");
    },
  };
}
