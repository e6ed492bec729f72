/** Every member's vote at one spot, and the sum that gives the answer. */

/** @import {Data, Result} from "../../shared/types.js" */
import { t } from "../../shared/boot.js";
import { fill, h, table } from "../../shared/dom.js";
import { coordinate, decimal, percent, signed } from "../../shared/format.js";
import * as state from "../../shared/state.js";
import { ask } from "../asking.js";
import { classMark, classTag } from "../map/markers.js";
import { snapped } from "../map/pointer.js";
import { modelScene } from "../map/scene.js";
import { hint } from "./view.js";

/** One mark for each member, grouped by the class that it favours. @type {(members: any[], classes: string[]) => HTMLElement} */
function tally(members, classes) {
  const rows = classes.map((_, label) => {
    const marks = members.filter(({ answer }) => answer === label).map(() => classMark(label));
    return h(
      "div",
      {},
      classTag(classes, label),
      h("b", {}, String(marks.length)),
      h("span", { class: "marks" }, ...marks),
    );
  });
  return h("div", { class: "tally" }, ...rows);
}

/** @type {(votes: any, data: Data) => HTMLElement} */
function workings({ members, start, total, answer, log_odds }, { classes }) {
  // Two classes have one score, the second's. With more, the winner's is the one worth following.
  const label = classes?.length === 2 ? 1 : answer;
  const channel = members[0].score.length > 1 ? answer : 0;
  const show = (/** @type {number} */ value) => (classes ? signed(value, 3) : decimal(value, 4));
  const score = classes
    ? t(log_odds ? "view.log_odds_for" : "view.score_for", { name: classes[label] ?? "–" })
    : t("view.prediction");
  const weighted = members[0].weight !== null;
  const rows = members.map((/** @type {any} */ member) => [
    member.name,
    ...(classes ? [classTag(classes, member.answer)] : []),
    show(member.score[channel]),
    ...(weighted ? [`× ${decimal(member.weight)}`] : []),
    ...(total ? [`= ${show(member.weight * member.score[channel])}`] : []),
  ]);
  const headings = [
    t("view.member"),
    classes && t("view.favours"),
    score,
    weighted && t("view.weight"),
    total && t("view.part"),
  ].filter(Boolean);
  /** @type {(name: string, value: number) => HTMLElement[]} */
  const line = (name, value) =>
    [name, ...Array(headings.length - 2).fill(""), show(value)].map((text) => h("b", {}, text));
  const sums = total
    ? [
        line(t("view.sum"), total[channel]),
        ...(start[channel] ? [line(t("view.start"), start[channel])] : []),
      ]
    : [];
  return table(t("choice.view.votes"), headings, [...sums, ...rows]);
}

/** @type {import("./view.js").View} */
export function votes(stage) {
  const pick = stage.picker("focus");
  const map = stage.map({ onProbe: (probe) => state.set({ probe }) });
  const details = h("div");
  stage.body.classList.add("beside");
  stage.body.append(map.element, details);
  /** @type {Result} */
  let result;
  const follow = stage.follow((answer) => {
    const { data } = result;
    const [left, right, bottom, top] = data.frame;
    const spot = [coordinate(answer.spot[0], right - left), coordinate(answer.spot[1], top - bottom)].slice(
      0,
      data.features.length,
    );
    const share = data.classes && answer.shares[answer.answer];
    const verdict = data.classes
      ? [classTag(data.classes, answer.answer), ` ${share > 1 ? decimal(share) : percent(share)}`]
      : [decimal(answer.answer, 4)];
    fill(
      details,
      h("h3", { class: "verdict" }, t("view.answer_at", { spot: spot.join(", ") }), " ", ...verdict),
      hint(answer.rule),
      data.classes && answer.members.length > 1 && tally(answer.members, data.classes),
      workings(answer, data),
    );
  });
  return (next) => {
    result = next;
    const focus = pick(result);
    if (!focus) return stage.say(t("summary.nothing"));
    if (!state.has("probe")) {
      const [left, right, bottom, top] = result.data.frame;
      const middle = snapped([(left + right) / 2, (bottom + top) / 2], result.data);
      return state.set({ probe: middle.join() }, { replace: true });
    }
    const panel = result.panels[focus - 1];
    map.show(modelScene(result.data, panel.grid), t("map.description", { title: panel.title, outcome: "" }));
    follow(ask("votes", ["probe", "zoom"], { focus }));
  };
}
