/** The jury theorem, beside a real bagged ensemble. */

import { lineTrace, SHARES } from "../shared/charts.js";
/** @import {Translate} from "../shared/app.js" */
import { fill, h } from "../shared/dom.js";
import { count, decimal, percent } from "../shared/format.js";
import { figure } from "../shared/tips.js";

const SETTINGS = ["voters", "accuracy", "correlation"];
/** @param {Translate} t */
const axes = (t) => ({ x: { title: t("setting.voters") }, y: { title: t("jury.accuracy"), ...SHARES } });

/** @type {(t: Translate, jury: any) => HTMLElement[]} */
function figuresOf(t, { majority_accuracy, simulated_accuracy, trials, hoeffding_bound, limit }) {
  const bounded = hoeffding_bound !== null;
  return [
    figure(percent(majority_accuracy, 2), t("jury.exact"), t("jury.exact_meaning")),
    figure(
      percent(simulated_accuracy),
      t("jury.simulated", { trials: count(trials) }),
      t("jury.simulated_meaning"),
    ),
    figure(
      bounded ? percent(1 - hoeffding_bound) : "–",
      t("jury.bound"),
      bounded ? t("jury.bound_meaning", { cap: percent(hoeffding_bound) }) : t("jury.no_bound"),
    ),
    figure(percent(limit), t("jury.limit"), t("jury.limit_meaning")),
  ];
}

/** @param {import("./demos.js").Demos} demos */
export function startJury(demos) {
  const { charts, look, t } = demos.app;
  const figures = h("div", { class: "figures" });
  const juries = h("div", { class: "juries", role: "img", "aria-label": t("jury.trials") });
  const [ideal, real] = [demos.titledChart(t("jury.curve")), demos.titledChart(t("jury.real_title"))];
  real.element.dataset.reads = "seed"; // no slider moves it, so its saved picture names none
  const pictures = h("div", { class: "charts" }, ideal.element, real.element);
  const offFormula = h("p", { class: "hint", hidden: true }, t("jury.off_formula"));
  demos.setUp(
    "jury",
    SETTINGS,
    figures,
    offFormula,
    juries,
    h("p", { class: "hint" }, t("jury.trials")),
    pictures,
  );

  demos.follow("jury", SETTINGS, (jury, settings) => {
    const { accent, muted, series } = look.palette;
    const { voters, exact, independent, hoeffding_bound } = jury.curve;
    const size = Number(settings.get("voters"));
    fill(figures, ...figuresOf(t, jury));
    const columns = jury.examples.map((/** @type {any} */ { right, verdict }) =>
      h(
        "span",
        { class: verdict ? "right" : "wrong", style: `--share:${Math.min(1, right / size)}` },
        h("i"),
        verdict ? "✓" : "✗",
      ),
    );
    fill(juries, ...columns);
    const guarantee = hoeffding_bound.map((/** @type {number} */ bound) => 1 - bound);
    const correlated = settings.has("correlation");
    offFormula.hidden = !correlated;
    const traces = [
      lineTrace(
        t("jury.independent"),
        voters,
        independent,
        correlated ? muted : accent,
        correlated ? { dash: "dash" } : {},
      ),
      correlated && lineTrace(t("jury.correlated"), voters, exact, accent),
      hoeffding_bound[0] !== null &&
        lineTrace(t("jury.guarantee"), voters, guarantee, series[3], { dash: "dot" }),
      lineTrace(t("jury.this_jury"), [size], [jury.majority_accuracy], series[2]),
    ];
    return charts.draw(
      ideal.box,
      traces.flatMap((trace) => trace || []),
      axes(t),
    );
  });

  demos.follow("real-jury", [], ({ link, voters, measured, independent, member_accuracy, correlation }) => {
    const { accent, muted } = look.palette;
    const values = {
      voters: voters.at(-1),
      ideal: percent(independent.at(-1)),
      measured: percent(measured.at(-1)),
    };
    const text = t("jury.real_text", {
      ...values,
      accuracy: percent(member_accuracy),
      correlation: decimal(correlation, 2),
    });
    fill(real.note, text, " ", demos.playgroundLink(link));
    const traces = [
      lineTrace(t("jury.ideal"), voters, independent, muted, { dash: "dash" }),
      lineTrace(t("jury.real"), voters, measured, accent),
    ];
    return charts.draw(real.box, traces, axes(t));
  });
}
