/** The errors of the students, their vote and the machine, as bars. */

/** @import {ClassResult} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
import { h, setText } from "../../shared/dom.js";
import { count, fixed } from "../../shared/format.js";

/** @typedef {"average" | "best" | "vote" | "machine"} Contender */
/** @type {Contender[]} */
const CONTENDERS = ["average", "best", "vote", "machine"];

/** The error that fills a bar. Rounds that stand side by side share one. @param {(ClassResult | null)[]} rounds */
export const longestBar = (rounds) =>
  Math.max(0, ...rounds.flatMap((round) => CONTENDERS.map((who) => round?.[who].error ?? 0)));

/** @type {(t: Translate, standings: ClassResult) => string} */
export function verdict(t, { trees, ahead_of_vote: ahead }) {
  if (trees === 1) return t("crowd.one_tree");
  return t(ahead ? "crowd.some_ahead" : "crowd.none_ahead", { ahead: count(ahead), count: count(trees) });
}

/** The rows stay in place, so that their bars slide. @param {Translate} t */
export function standings(t) {
  const rows = CONTENDERS.map((who) => {
    const [about, value, bar] = [h("small"), h("b"), h("i")];
    const name = h("span", {}, h("span", {}, t(`crowd.${who}`)), about);
    return { who, about, value, bar, element: h("li", { class: who }, name, value, bar) };
  });
  return {
    element: h("ul", { class: "standings" }, ...rows.map(({ element }) => element)),
    /** @type {(round: ClassResult | null, longest: number) => void} */
    show(round, longest) {
      for (const { who, about, value, bar } of rows) {
        const cuts = round && fixed(who === "machine" ? round.machine_cuts : round.cuts, 1);
        setText(about, cuts ? t(`crowd.${who}_is`, { cuts }) : "");
        setText(value, round?.[who].text ?? "–");
        bar.style.width = `${(100 * (round?.[who].error ?? 0)) / (longest || 1)}%`;
      }
    },
  };
}
