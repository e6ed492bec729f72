/** The losses that boosting can minimise, against the margin and against the residual. */

import { lineTrace } from "../shared/charts.js";
import { setText } from "../shared/dom.js";

const SETTINGS = ["delta"];
const TOP = 8; // the exponential loss overtakes the log loss only above 4

/** @param {import("./demos.js").Demos} demos */
export function startLosses(demos) {
  const { charts, look, t } = demos.app;
  const [classes, numbers] = ["of_margin", "of_residual"].map((key) => demos.titledChart(t(`losses.${key}`)));
  setText(classes.note, t("losses.margin_note"));
  setText(numbers.note, t("losses.residual_note"));
  demos.setUpExact("losses", SETTINGS, numbers.element, classes.element);
  demos.follow("losses", SETTINGS, ({ margins, of_margin, residuals, of_residual }) => {
    const { ink, muted, series } = look.palette;
    /** @type {Record<string, [string, object?]>} */
    const styles = {
      mistake: [ink, { width: 2, shape: "hv" }],
      exponential: [series[2]],
      log: [series[1]],
      squared: [series[4], { width: 2, dash: "dash" }],
      hinge: [muted, { width: 1.5, dash: "dot" }],
      absolute: [series[3]],
      huber: [series[5]],
    };
    /** @type {(box: HTMLElement, x: number[], losses: Record<string, number[]>, title: string) => Promise<void>} */
    const draw = (box, x, losses, title) =>
      charts.draw(
        box,
        Object.entries(losses).map(([name, y]) => lineTrace(t(`losses.${name}`), x, y, ...styles[name])),
        {
          x: { title, zeroline: true, zerolinecolor: muted, hoverformat: ".2f" },
          y: { title: t("choice.view.loss"), range: [-0.02 * TOP, TOP], hoverformat: ".2f" },
        },
      );
    return Promise.all([
      draw(classes.box, margins, of_margin, t("losses.margin_axis")),
      draw(numbers.box, residuals, of_residual, t("losses.residual_axis")),
    ]);
  });
}
