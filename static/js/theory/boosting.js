/** Weak to strong: AdaBoost's training error under its bound. */

import { lineTrace, SHARES } from "../shared/charts.js";
import { fill, h } from "../shared/dom.js";
import { percent } from "../shared/format.js";
import { figure } from "../shared/tips.js";

const SETTINGS = ["rounds", "ring_noise"];

/** @param {import("./demos.js").Demos} demos */
export function startBoosting(demos) {
  const { charts, look, t } = demos.app;
  const [figures, chart] = [h("div", { class: "figures" }), demos.titledChart(t("boosting.chart"))];
  demos.setUp("boosting", SETTINGS, figures, chart.element);
  demos.follow("weak-to-strong", SETTINGS, (answer) => {
    const { accent, muted, ink, series } = look.palette;
    const last = (/** @type {string} */ key) =>
      figure(percent(answer[key].at(-1)), t(`boosting.${key}`), t(`boosting.${key}_meaning`));
    fill(figures, ...["train", "bound", "fresh"].map(last));
    fill(chart.note, demos.playgroundLink(answer.link));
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
    return charts.draw(chart.box, traces, {
      x: { title: t("boosting.round") },
      y: { title: t("view.error"), range: [0, 1], ...SHARES },
    });
  });
}
