/** The bootstrap: draws one by one, and what resampling can tell. */

import { lineTrace, SHARES } from "../shared/charts.js";
import { button, fill, h, setText } from "../shared/dom.js";
import { count, decimal, percent } from "../shared/format.js";
import { figure } from "../shared/tips.js";

const WHOLE_RUN = 7000; // milliseconds

/** @param {import("../shared/app.js").Translate} t */
function bagOfDraws(t) {
  const [stacks, figures] = [
    h("div", { class: "bag", role: "img", "aria-label": t("bootstrap.bag") }),
    h("div", { class: "figures" }),
  ];
  /** @type {any} */
  let answer;
  let [made, timer] = [0, 0];

  function show() {
    const counts = answer.sample.map(() => 0);
    for (const point of answer.draws.slice(0, made)) counts[point]++;
    const latest = timer ? answer.draws[made - 1] : -1;
    const stack = (/** @type {number} */ height, /** @type {number} */ point) =>
      h("span", { class: point === latest ? "latest" : height ? "" : "out", style: `--count:${height}` });
    const distinct = counts.filter(Boolean).length;
    fill(stacks, ...counts.map(stack));
    stacks.style.setProperty("--points", counts.length);
    fill(
      figures,
      figure(percent(1 - distinct / counts.length), t("bootstrap.left_out"), t("bootstrap.left_out_meaning")),
      figure(percent(answer.left_out), t("bootstrap.expected"), t("bootstrap.expected_meaning")),
      figure(count(made), t("sample.draws"), t("bootstrap.draws_meaning")),
      figure(count(distinct), t("sample.distinct"), t("bootstrap.distinct_meaning")),
    );
    setText(toggle, t(timer ? "bootstrap.pause" : "bootstrap.play"));
  }

  function stop() {
    clearInterval(timer);
    timer = 0;
  }

  function drawNext() {
    if (made < answer.draws.length) made++;
    else stop();
    show();
  }

  const toggle = button(
    t("bootstrap.play"),
    () => {
      if (!answer) return;
      if (timer) stop();
      else {
        made %= answer.draws.length;
        timer = setInterval(drawNext, Math.min(500, WHOLE_RUN / answer.draws.length));
      }
      show();
    },
    { class: "primary" },
  );

  return {
    elements: [h("div", { class: "row" }, toggle, figures), stacks],
    /** @param {any} next */
    update(next) {
      stop();
      [answer, made] = [next, next.draws.length];
      show();
    },
  };
}

/** @param {import("./demos.js").Demos} demos */
export function startBootstrap(demos) {
  const { charts, look, t } = demos.app;
  const bag = bagOfDraws(t);
  const pictures = ["limit", "function", "mean"].map((name) =>
    demos.titledChart(t(`bootstrap.${name}_title`)),
  );
  const [limit, distribution, mean] = pictures;
  demos.setUp(
    "bootstrap",
    ["size"],
    ...bag.elements,
    h("div", { class: "charts" }, ...pictures.map(({ element }) => element)),
  );

  demos.follow("bootstrap", ["size"], (answer, settings) => {
    const { accent, muted, ink, series } = look.palette;
    const { sample, left_out_curve: curve, true_distribution: truth, means } = answer;
    bag.update(answer);
    const errors = { bootstrap: decimal(answer.bootstrap_error), truth: decimal(answer.true_error) };
    setText(mean.note, t("bootstrap.errors", { resamples: count(answer.resamples), ...errors }));
    const shares = [
      lineTrace(t("bootstrap.formula"), curve.sizes, curve.shares, accent),
      lineTrace("1/e", [curve.sizes[0], curve.sizes.at(-1)], [1 / Math.E, 1 / Math.E], muted, {
        dash: "dash",
        width: 1.5,
      }),
      lineTrace(
        t("bootstrap.measured"),
        [Number(settings.get("size"))],
        [answer.measured_left_out],
        series[2],
      ),
    ];
    const steps = [
      0,
      ...sample.map((/** @type {number} */ _, /** @type {number} */ index) => (index + 1) / sample.length),
      1,
    ];
    const functions = [
      lineTrace(t("bootstrap.truth"), truth.x, truth.below, ink, { width: 1.5 }),
      lineTrace(t("bootstrap.empirical"), [truth.x[0], ...sample, truth.x.at(-1)], steps, accent, {
        shape: "hv",
      }),
    ];
    const densities = [
      {
        type: "bar",
        name: t("bootstrap.resampled"),
        x: means.shifts,
        y: means.density,
        marker: { color: accent },
        opacity: 0.65,
      },
      lineTrace(t("bootstrap.truth"), means.shifts, means.true_density, ink, { width: 1.5, shape: "spline" }),
    ];
    const numbers = { hoverformat: ".3~r" };
    return Promise.all([
      charts.draw(limit.box, shares, {
        x: { title: t("setting.size"), type: "log", dtick: 1 },
        y: { title: t("bootstrap.share"), ...SHARES },
      }),
      charts.draw(distribution.box, functions, {
        x: { title: t("bootstrap.value"), ...numbers },
        y: { title: t("bootstrap.below"), ...SHARES },
      }),
      charts.draw(mean.box, densities, {
        x: { title: t("bootstrap.shift"), ...numbers },
        y: { title: t("bootstrap.density"), ...numbers },
        bargap: 0.08,
      }),
    ]);
  });
}
