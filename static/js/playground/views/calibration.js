/** A reliability plot of every panel, with the counts behind its bins and the Brier scores. */

/** @import {App, Translate} from "../../shared/app.js" */
/** @import {Bin, Calibration} from "../../shared/api.d.ts" */
/** @import {Result} from "../../shared/types.js" */
import { lineTrace, plain, SHARES } from "../../shared/charts.js";
import { fill, h, refill, table } from "../../shared/dom.js";
import { count, fixed, percent } from "../../shared/format.js";
import { classPicker, explained, hint, panelName, titled } from "./parts.js";

const ENOUGH = 10; // points in a bin, for the line to pass through it
const SHARE_AXIS = { range: [-0.03, 1.03], ...SHARES, dtick: 0.2 };

/** @type {(app: App, bins: Bin[], place: number, name: string) => object[]} */
function reliabilityTraces({ look, t }, bins, place, name) {
  const { series, paper } = look.palette;
  const colour = series[place - 1];
  const through = (/** @type {Bin[]} */ some) => [
    some.map(({ predicted }) => predicted),
    some.map(({ observed }) => observed),
  ];
  // A line from one end to the other would claim what was never measured.
  const solid = bins.filter((bin) => bin.count >= ENOUGH);
  const [x, y] = through(solid.length > 2 ? solid : []);
  const [predicted, observed] = through(bins);
  const whiskers = {
    ...{ x: bins.flatMap((bin) => [bin.predicted, bin.predicted, null]), mode: "lines", hoverinfo: "skip" },
    ...{
      y: bins.flatMap(({ low, high }) => [low, high, null]),
      opacity: 0.4,
      line: { color: colour, width: 2 },
    },
  };
  const words = bins.map((bin) =>
    t("calibration.bin", {
      ...{ name, count: count(bin.count) },
      ...{ predicted: percent(bin.predicted), observed: percent(bin.observed) },
    }),
  );
  const fills = bins.map((bin) => (solid.includes(bin) ? colour : paper));
  const dots = {
    ...{ x: predicted, y: observed, mode: "markers", text: words.map(plain), hoverinfo: "text" },
    marker: { color: fills, size: 8, line: { color: colour, width: 1.5 } },
  };
  return [whiskers, { ...lineTrace("", x, y, colour), hoverinfo: "skip" }, dots];
}

/** It is the key to both charts as well. @type {(t: Translate, answer: Calibration, result: Result, colours: string[]) => HTMLElement} */
function scoreTable(t, { panels, best_brier }, result, colours) {
  const rows = panels.map(({ place, brier, gap }) => [
    h(
      "span",
      { class: "tag" },
      h("i", { class: "swatch series", style: `background:${colours[place - 1]}` }),
      panelName(result.panels[place - 1], place),
    ),
    fixed(brier, 3),
    percent(gap),
  ]);
  const headings = ["brier", "gap"].map((key) =>
    explained(t(`calibration.about_${key}`), t(`calibration.${key}`)),
  );
  const best = best_brier === null ? [] : [[t("setting.bayes"), fixed(best_brier, 3), "–"]];
  return table(t("calibration.brier"), [t("setting.focus"), ...headings], [...rows, ...best]);
}

/** @type {import("./stage.js").View} */
export function calibration(stage) {
  const { charts, look, t } = stage.app;
  const [plot, counts] = [charts.box(t("about.calibration")), charts.box(t("calibration.counts"))];
  const [picker, scores, notes] = [h("div"), h("div"), h("div")];
  stage.bar.append(picker);
  stage.body.classList.add("spread", "calibration");
  stage.body.append(
    titled(t("calibration.plot"), plot),
    titled(t("calibration.counts"), counts, scores),
    notes,
  );

  const follow = stage.follow("calibration", (answer) => {
    const { result } = stage.shown;
    const { classes, headline } = result.data;
    const { series, muted } = look.palette;
    const name = classes?.[answer.label] ?? "–";
    const x = { title: t("calibration.predicted", { name }), ...SHARE_AXIS };
    const titleOf = (/** @type {number} */ place) => panelName(result.panels[place - 1], place);
    const curves = answer.panels.flatMap(({ place, bins }) =>
      reliabilityTraces(stage.app, bins, place, name),
    );
    const diagonal = {
      ...lineTrace("", [0, 1], [0, 1], muted, { width: 1, dash: "dash" }),
      hoverinfo: "skip",
    };
    charts.draw(plot, [diagonal, ...curves], {
      ...{ x, showlegend: false, hovermode: "closest" },
      y: { title: t("calibration.observed", { name }), ...SHARE_AXIS },
    });
    const bars = answer.panels.map(({ place, bins }) => ({
      ...{ type: "bar", name: plain(titleOf(place)), marker: { color: series[place - 1] } },
      x: bins.map(({ number }) => (number + 0.5) / answer.bin_count),
      y: bins.map((bin) => bin.count),
      width: 0.8 / answer.bin_count / answer.panels.length,
    }));
    charts.draw(counts, bars, {
      x,
      y: { title: t(`points.${headline}`), tickformat: ",d" },
      showlegend: false,
    });
    fill(scores, scoreTable(t, answer, result, series));
    const method = t("calibration.method", {
      count: count(answer.count),
      bins: answer.bin_count,
      points: t(`points.${headline}`),
    });
    const many = Number(classes?.length) > 2 ? t("calibration.many", { name }) : "";
    const sparse = answer.panels.some(({ bins }) => bins.some((bin) => bin.count < ENOUGH));
    const remarks = [...answer.left_out, ...answer.panels.flatMap(({ caveats }) => caveats)];
    fill(
      notes,
      hint(`${method} ${sparse ? t("calibration.sparse", { least: ENOUGH }) : ""} ${many}`),
      ...[...new Set(remarks)].map((text) => hint(text)),
    );
  });
  return ({ data }) => {
    refill(picker, classPicker(stage.app, data));
    if (data.classes) follow({});
    else stage.say(t("calibration.needs_classes"));
  };
}
