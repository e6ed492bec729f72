/** Weak to strong: AdaBoost's training error under its bound. */

import { t } from "../shared/boot.js";
import { fill, h } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { drawChart, lineTrace } from "../shared/plotly.js";
import { palette } from "../shared/theme.js";
import { figure } from "../shared/tips.js";
import { followRoute, playgroundLink, SHARES, setUpBench, titledChart } from "./bench.js";

const SETTINGS = ["rounds", "ring_noise"];

export function startBoosting() {
  const [figures, chart] = [h("div", { class: "figures" }), titledChart(t("boosting.chart"))];
  setUpBench("boosting", SETTINGS, figures, chart.element);
  followRoute("weak-to-strong", SETTINGS, (answer) => {
    const { accent, muted, ink, series } = palette();
    const last = (/** @type {string} */ key) =>
      figure(percent(answer[key].at(-1)), t(`boosting.${key}`), t(`boosting.${key}_meaning`));
    fill(figures, ...["train", "bound", "fresh"].map(last));
    fill(chart.note, playgroundLink(answer.link));
    /** @type {(key: string, colour: string, style?: object) => object} */
    const line = (key, colour, style) =>
      lineTrace(t(`boosting.${key}`), answer.rounds, answer[key], colour, style);
    const traces = [
      line("train", accent, { width: 3.5 }),
      line("bound", ink, { width: 2 }),
      line("loose_bound", muted, { width: 1.5, dash: "dash" }),
      line("fresh", series[3], { width: 1.5 }),
      line("weak_error", series[2], { width: 1.5, dash: "dot" }),
    ];
    return drawChart(chart.box, traces, {
      x: { title: t("boosting.round") },
      y: { title: t("view.error"), range: [0, 1], ...SHARES },
    });
  });
}
