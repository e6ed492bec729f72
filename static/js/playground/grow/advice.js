/** The algorithm's cut for one rectangle beside the reader's, over the impurity of every cut. */

/** @import {Advice, JudgedCut} from "../../shared/api.d.ts" */
/** @import {App} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
import { lineTrace } from "../../shared/charts.js";
import { button, fill, h, setText } from "../../shared/dom.js";
import { decimal, fixed } from "../../shared/format.js";
import { hint } from "../views/parts.js";
import { questionText } from "./parts.js";

/** The key to the charts. @type {Record<string, string>} */
const MARKERS = { yours: "●\u00a0", its: "◆\u00a0" };

/** @param {Advice} advice */
function verdictOn({ yours, best, is_best }) {
  if (!best) return "would_stop";
  if (!yours) return "would_start";
  return is_best ? "as_good" : "would_rather";
}

/**
 * @param {App} app
 * @param {(advice: Advice) => void} take Makes the algorithm's cut in place of the reader's.
 */
export function advicePane({ charts, look, t }, take) {
  /** @type {Advice} */
  let shown;
  const verdict = h("p", { role: "status", tabindex: -1 });
  const taker = button(
    t("grow.take"),
    () => {
      verdict.focus({ preventScroll: true }); // the button is about to go
      take(shown);
    },
    { class: "primary", "data-on-screen": true },
  );
  const [scores, about, plots] = [
    h("div", { class: "cut-scores" }),
    hint(),
    [charts.box(""), charts.box("")],
  ];
  const element = h(
    "div",
    { class: "cut-advice" },
    h("div", { class: "cut-verdict" }, verdict, taker),
    scores,
    h("div", { class: "cut-charts" }, ...plots),
    about,
  );

  /** @type {(data: Data, advice: Advice, axis: number, measure: string) => void} */
  function plot({ features }, { curves, before, yours, best, box }, axis, measure) {
    const { muted, ink, accent, paper } = look.palette;
    const [{ at, impurity }, { name }] = [curves[axis], features[axis]];
    /** @type {(cut: JudgedCut | null, marker: object) => object[]} */
    const dot = (cut, marker) =>
      cut?.axis === axis
        ? [
            {
              x: [cut.threshold],
              y: [cut.impurity],
              mode: "markers",
              marker,
              hoverinfo: "skip",
              cliponaxis: false,
            },
          ]
        : [];
    const top = before || 1;
    const lowest = Math.max(0, (best?.impurity ?? 0) - 0.3 * (top - (best?.impurity ?? 0)) - 0.01 * top);
    plots[axis].ariaLabel = t("grow.curve", { name });
    charts.draw(
      plots[axis],
      [
        lineTrace(measure, at, impurity, muted, { width: 1.75 }),
        ...dot(best, { color: accent, size: 15, symbol: "diamond", line: { color: paper, width: 1 } }),
        ...dot(yours, { color: ink, size: 9, line: { color: paper, width: 1 } }),
      ],
      {
        x: { title: t("grow.cut_at", { name }), range: box.slice(2 * axis, 2 * axis + 2), nticks: 5 },
        y: {
          title: axis ? "" : measure,
          range: [lowest, top + 0.08 * (top - lowest)],
          hoverformat: ".3~r",
          nticks: 4,
        },
        showlegend: false,
      },
    );
  }

  /** @type {(data: Data, advice: Advice, canTake: boolean) => void} */
  function show(data, advice, canTake) {
    shown = advice;
    const { before, yours, best, is_best, curves } = advice;
    const measure = data.classes ? "gini" : "variance";
    /** @type {(who: string, impurity: number, words: string) => HTMLElement} */
    const score = (who, impurity, words) =>
      h(
        "div",
        { class: who },
        h("span", {}, MARKERS[who], t(`grow.${who}`)),
        h("b", {}, data.classes ? fixed(impurity, 3) : decimal(impurity)),
        h("small", {}, words),
      );
    setText(verdict, t(`grow.${verdictOn(advice)}`));
    taker.hidden = !best || is_best || !canTake;
    fill(
      scores,
      score("uncut", before, t(`grow.${measure}`)),
      yours && score("yours", yours.impurity, questionText(t, data, yours)),
      best && score("its", best.impurity, questionText(t, data, best)),
    );
    setText(about, t(`grow.about_${measure}`));
    plots[1].hidden = curves.length < 2;
    for (const axis of curves.keys()) plot(data, advice, axis, t(`grow.${measure}`));
  }
  return { element, show };
}
