/** The panels' mean answers as one column varies, over the curves of single points. */

/** @import {Dependence} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
import { lineTrace, plain, SHARES } from "../../shared/charts.js";
import { field, fill, h, refill } from "../../shared/dom.js";
import { count, fixed } from "../../shared/format.js";
import { columnMenu } from "../slice_bar.js";
import { classPicker, hint, panelName, within } from "./parts.js";

const RUG_HEIGHT = 9; // pixels
const LONGEST_LABEL = 14; // letters; longer ones would leave no room for the curves

/** @param {string} name */
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("")}…` : name;
}

/** @type {(t: Translate, answer: Dependence) => HTMLElement[]} */
function notes(t, { name, rows, deciles, rare_categories, correlated, correlation, columns }) {
  const method = [
    t("dependence.method", { name, rows: count(rows) }),
    deciles.length > 0 && t("dependence.deciles"),
    rare_categories > 0 && t("dependence.rare", { count: rare_categories }),
  ];
  const caution = correlated
    ? t("dependence.correlated", { name, other: correlated, correlation: fixed(Number(correlation), 2) })
    : t(columns.length > 1 ? "dependence.caution" : "dependence.only_column");
  return [
    hint(method.filter(Boolean).join(" ")),
    h("p", { class: correlated ? "warning" : "hint" }, caution),
  ];
}

/** @type {import("./stage.js").View} */
export function dependence(stage) {
  const { charts, controls, look, state, t } = stage.app;
  const pick = stage.picker("focus");
  const menu = columnMenu("vary", (vary) => state.set({ vary }));
  const [classMenu, box, words] = [h("div"), charts.box(t("about.dependence")), h("div")];
  stage.bar.append(field(t("setting.vary"), controls.bound("vary", menu.element)), classMenu);
  stage.body.append(box, words);
  let focus = 0;
  const follow = stage.follow("dependence", (answer) => {
    const { categories, deciles, individual, means } = answer;
    const [{ result, settings }, { series, ink }] = [stage.shown, look.palette];
    const { classes, target } = result.data;
    const isText = categories.length > 0;
    const x = isText ? categories.map(plain) : answer.grid;
    const labelalias = Object.fromEntries(categories.map((name) => [plain(name), plain(shortened(name))]));
    const mode = isText || x.length === 1 ? "lines+markers" : "lines";
    const singles = lineTrace(
      t("dependence.individual"),
      individual.flatMap(() => [...x, null]),
      individual.flatMap((curve) => [...curve, null]),
      `${series[focus - 1]}2c`,
      { width: 1 },
    );
    const averages = result.panels.flatMap((panel, index) => {
      const [mean, place] = [means[index], index + 1];
      if (!mean) return [];
      const style = place === focus ? { width: 4 } : { width: 2, dash: "dot" };
      const trace = lineTrace(panelName(panel, place), x, mean, series[index], { mode, ...style });
      return { ...trace, zorder: Number(place === focus) };
    });
    const rug = deciles.map((at) => ({
      ...{ type: "line", x0: at, x1: at, line: { color: ink, width: 1.5 } },
      ...{ yref: "paper", ysizemode: "pixel", yanchor: 0, y0: 0, y1: RUG_HEIGHT },
    }));
    const y = classes
      ? {
          title: t("view.score_for", {
            name: shortened(classes[within(settings, "score_class", classes.length) - 1]),
          }),
          ...SHARES,
          autorangeoptions: { include: [-0.04, 1.02] },
        }
      : { title: t("dependence.predicted", { name: shortened(target.name) }), hoverformat: ".4~r" };
    charts.draw(box, [{ ...singles, hoverinfo: "skip", legendrank: 2000 }, ...averages], {
      x: { title: answer.name, type: isText ? "category" : "linear", labelalias },
      y,
      shapes: rug,
    });
    menu.show(
      answer.columns.map(({ column, name }) => ({ number: column, name })),
      answer.column,
    );
    fill(words, ...notes(t, answer));
  });
  return (result) => {
    focus = pick(result);
    refill(classMenu, classPicker(stage.app, result.data));
    follow({ focus: focus || null });
  };
}
