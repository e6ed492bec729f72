/** The distribution of the training points' margins, as members are added. */

/** @import {PanelMargins} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
/** @import {Result} from "../../shared/types.js" */
import { lineTrace, SHARES } from "../../shared/charts.js";
import { fill, h, setText, table } from "../../shared/dom.js";
import { fixed, percent } from "../../shared/format.js";
import { FULL } from "../map/cells.js";
import { countAxis, hint, panelName, section } from "./parts.js";
import { player } from "./playback.js";
import { roundRule } from "./stopping.js";

/** A panel, with the number of its members that are shown. @typedef {PanelMargins & {title: string, colour: string, size: number}} Shown */

const MARGIN = { zeroline: true, zerolinewidth: 1.5, hoverformat: ".2f" };

/** The share of points at or below each margin. @param {Shown} panel */
function distribution({ percentiles, title, colour, size }) {
  const levels = percentiles.shape[1];
  const bytes = percentiles.values.subarray((size - 1) * levels, size * levels);
  const x = Array.from(bytes, (byte) => (2 * Number(byte)) / FULL - 1);
  const y = x.map((_, level) => level / (levels - 1));
  return lineTrace(title, x, y, colour, { width: 3 });
}

/** @type {(t: Translate, panels: Shown[]) => HTMLElement} */
function figures(t, panels) {
  const headings = ["margins.members", "margins.least", "margins.median", "margins.train", "margins.zero_at"];
  const rows = panels.map(({ title, colour, size, least, median, train, zero_at }) => [
    h("span", { class: "swatched", style: `--series:${colour}` }, title),
    String(size),
    fixed(least[size - 1], 3),
    fixed(median[size - 1], 3),
    percent(train[size - 1]),
    String(zero_at ?? "–"),
  ]);
  return table(t("choice.view.margins"), [t("setting.focus"), ...headings.map((key) => t(key))], rows);
}

/** @type {import("./stage.js").View} */
export function margins(stage) {
  const { charts, look, state, t } = stage.app;
  const playing = player(stage, { slowness: 1.5 });
  const [now, growth] = [charts.box(t("about.margins")), charts.box(t("margins.growth"))];
  const [first, numbers, note] = [section("", now), h("div"), hint()];
  stage.bar.append(playing.element);
  stage.body.append(
    h("div", { class: "spread curves" }, first, section(t("margins.growth"), growth)),
    numbers,
    note,
  );
  /** @type {Result} */
  let result;

  const follow = stage.follow("margins", (answer) => {
    const { series, muted, ink } = look.palette;
    const all = Math.max(...answer.panels.map((panel) => panel?.least.length ?? 1));
    const step = Math.min(state.number("step") ?? all, all);
    const panels = answer.panels.flatMap((panel, index) => {
      if (!panel) return [];
      const title = panelName(result.panels[index], index + 1);
      return { ...panel, title, colour: series[index], size: Math.min(step, panel.least.length) };
    });
    playing.update(all, { frames: [] });
    setText(first.children[0], t("margins.distribution", { size: step, all }));
    charts.draw(now, panels.map(distribution), {
      x: { title: t("margins.axis"), range: [-1.03, 1.03], ...MARGIN, zerolinecolor: muted },
      y: { title: t("margins.share"), range: [-0.02, 1.02], ...SHARES },
      hovermode: "closest",
      showlegend: false,
    });
    /** @type {(key: "least" | "train", style: object) => object[]} */
    const lines = (key, style) =>
      panels.map((panel, index) => ({
        ...lineTrace(
          t(`margins.${key}`),
          panel[key].map((_, at) => at + 1),
          panel[key],
          panel.colour,
          style,
        ),
        ...{ showlegend: !index, legendgroup: key, yaxis: key === "train" ? "y2" : "y" },
      }));
    const worst = Math.max(0.05, ...panels.map(({ train }) => Math.max(...train)));
    charts.draw(growth, [...lines("least", { width: 2.5 }), ...lines("train", { width: 1.5, dash: "dot" })], {
      x: countAxis(t("view.members_axis"), all),
      y: { title: t("margins.least"), range: [-1.05, 1.05], ...MARGIN, zerolinecolor: muted },
      // Both zeros lie on one line, which the least margin crosses as the error comes down to it.
      yaxis2: {
        ...{
          overlaying: "y",
          side: "right",
          showgrid: false,
          zeroline: false,
          fixedrange: true,
          automargin: true,
        },
        ...{ range: [-1.05 * worst, 1.05 * worst], tickvals: [0, worst / 2, worst], ...SHARES },
      },
      shapes: [roundRule(step, ink)],
    });
    fill(numbers, figures(t, panels));
    const unlike = panels.some(({ of_votes }) => !of_votes);
    setText(note, `${t("margins.key")} ${unlike ? t("margins.probabilities") : ""}`);
  });

  return (next) => {
    result = next;
    const lack = !next.data.classes ? "margins.needs_classes" : !next.focus.margins.length && "view.no_curve";
    stage.bar.hidden = Boolean(lack);
    if (lack) stage.say(t(lack));
    else follow({});
  };
}
