/** Which columns a panel relies on: a row for each, and a bar for each way of measuring it. */

/** @import {ColumnImportance, Importance, Rise} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
import { button, fill, h, refill, setText, table } from "../../shared/dom.js";
import { coordinate, count, decimal, fixed, percent } from "../../shared/format.js";
import { figure } from "../../shared/tips.js";
import { explained, hint } from "./parts.js";

const AT_FIRST = 10; // as many as a saved picture holds
const FEW_ROWS = 500;
const MEASURES = /** @type {const} */ (["permutation", "out_of_bag", "impurity"]);

/** @typedef {(typeof MEASURES)[number]} Measure */
/** @typedef {{low: number, high: number, power: number, write: (value: number) => string}} Scale */

/** @type {(column: ColumnImportance, measure: Measure) => Rise | null} */
function valueIn(column, measure) {
  const value = column[measure];
  return typeof value === "number" ? { mean: value, spread: 0 } : value;
}

/** The two rises share one scale, so that their bars can be compared. @type {(answer: Importance, measure: Measure, classes: boolean) => Scale} */
function scaleOf({ columns }, measure, classes) {
  const isShare = measure === "impurity";
  const alike = MEASURES.filter((each) => (each === "impurity") === isShare);
  const values = columns.flatMap((column) => alike.flatMap((each) => valueIn(column, each) ?? []));
  const low = Math.min(0, ...values.map(({ mean, spread }) => mean - spread));
  const high = Math.max(0, ...values.map(({ mean, spread }) => mean + spread)) || Math.abs(low) || 1;
  // Squared prices have too many digits for a column, so their power of ten goes in the heading.
  const power = isShare || classes || (high >= 0.1 && high < 1e4) ? 0 : 3 * Math.floor(Math.log10(high) / 3);
  const unit = 10 ** power;
  /** @param {number} value */
  const write = (value) =>
    isShare ? percent(value) : classes ? fixed(100 * value, 1) : coordinate(value / unit, high / unit);
  return { low, high, power, write };
}

/** @type {(t: Translate, scale: Scale, classes: boolean) => string} */
function unitOf(t, { power }, classes) {
  const raised = [...String(power)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("");
  return t(classes ? "importance.points" : power ? "importance.scaled" : "importance.squared", { raised });
}

/** Those with a long bar by any measure, in their order: where the measures disagree is what there is to see. @type {(columns: ColumnImportance[], measures: Measure[], scales: Scale[]) => ColumnImportance[]} */
function shortlist(columns, measures, scales) {
  /** @param {ColumnImportance} column */
  const longest = (column) =>
    Math.max(...measures.map((each, index) => Number(valueIn(column, each)?.mean) / scales[index].high));
  const chosen = columns.toSorted((one, other) => longest(other) - longest(one)).slice(0, AT_FIRST);
  return columns.filter((column) => chosen.includes(column));
}

const withPlus = (/** @type {string} */ text) => (/^[\d.]*[1-9]/.test(text) ? `+${text}` : text);

/** @type {(value: Rise, scale: Scale, isRise: boolean) => HTMLElement} */
function gauge({ mean, spread }, { low, high, write }, isRise) {
  /** @type {(name: string, from: number, to: number) => HTMLElement} */
  const stretch = (name, from, to) => {
    const [left, width] = [from - low, to - from].map((length) => (100 * length) / (high - low));
    return h("i", { class: name, style: `left:${left}%;width:${width}%` });
  };
  const marks = [
    stretch("zero", 0, 0),
    stretch("amount", Math.min(mean, 0), Math.max(mean, 0)),
    spread > 0 && stretch("whisker", mean - spread, mean + spread),
  ];
  return h(
    "span",
    { class: "gauge" },
    h("b", {}, isRise ? withPlus(write(mean)) : write(mean)),
    isRise && " ",
    isRise && h("small", {}, `± ${write(spread)}`),
    h("span", {}, ...marks),
  );
}

/** What the useless features get by each measure, beside what the real ones get. @type {(t: Translate, answer: Importance, classes: boolean) => HTMLElement[]} */
function uselessFigures(t, answer, classes) {
  const { useless, real } = answer;
  if (!useless || !real) return [];
  const scale = scaleOf(answer, "permutation", classes);
  const [{ write }, unit] = [scale, unitOf(t, scale, classes)];
  const shuffled = Object.entries({ useless, real }).map(([kind, { permutation }]) =>
    figure(
      withPlus(write(permutation.mean)),
      t(`importance.${kind}_shuffled`, { unit }),
      t("importance.together_means"),
    ),
  );
  if (useless.impurity === null) return shuffled;
  const share = percent(useless.impurity, 0);
  return [figure(share, t("importance.useless_share"), t("importance.impurity_means")), ...shuffled];
}

/** @type {(t: Translate, answer: Importance, measures: Measure[], classes: boolean) => HTMLElement[]} */
function notes(t, { part, rows, repeats, error, bagged_members, bagged_rows }, measures, classes) {
  const [points, usual] = [t(`points.${part}`), classes ? percent(error) : decimal(error)];
  const method = [
    t("importance.method", { repeats, rows: count(rows), points, error: usual }),
    bagged_members > 0 && t("importance.bagged_method", { members: bagged_members }),
    bagged_rows && t("importance.bagged_rows", { rows: count(bagged_rows) }),
    ...MEASURES.filter((each) => !measures.includes(each)).map((each) => t(`importance.no_${each}`)),
  ];
  const cautions = [
    rows < FEW_ROWS && t("importance.few_rows"),
    t("importance.correlated"),
    measures.includes("impurity") && t("importance.flatters"),
  ];
  return [method, cautions].map((sentences) => hint(sentences.filter(Boolean).join(" ")));
}

/** @type {import("./stage.js").View} */
export function importance(stage) {
  const { state, t } = stage.app;
  const pick = stage.picker("focus");
  const [figures, ranking, words] = [
    h("div", { class: "equation" }),
    h("div", { class: "ranking" }),
    h("div"),
  ];
  /** @type {Importance | undefined} */
  let drawn;
  let whole = false;
  const more = button(
    "",
    () => {
      whole = !whole;
      if (drawn) draw(drawn);
    },
    { class: "quiet", "data-on-screen": true },
  );
  const counted = h("span", { class: "hint" });
  const foot = h("p", { class: "ranking-foot" }, counted, more);
  stage.body.append(figures, ranking, foot, words);

  /** @param {Importance} answer */
  function draw(answer) {
    drawn = answer;
    const [{ columns }, classes] = [answer, Boolean(stage.shown.result.data.classes)];
    const measures = MEASURES.filter((measure) => columns[0][measure] !== null);
    const scales = measures.map((measure) => scaleOf(answer, measure, classes));
    const unit = unitOf(t, scales[0], classes);
    const headings = measures.map((measure) =>
      explained(
        t(`importance.${measure}_means`),
        h("b", {}, t(`importance.${measure}`)),
        h("small", {}, t(`importance.${measure}_unit`, { unit })),
      ),
    );
    const listed = whole ? columns : shortlist(columns, measures, scales);
    const rows = listed.map((column) => [
      !state.offers("vary", String(column.column))
        ? h("span", { class: column.useless ? "useless" : null }, column.name)
        : button(column.name, () => state.set({ view: "dependence", vary: String(column.column) }), {
            class: column.useless ? "useless" : null,
            "data-key": `column-${column.column}`,
          }),
      ...measures.map((measure, index) =>
        gauge(/** @type {Rise} */ (valueIn(column, measure)), scales[index], measure !== "impurity"),
      ),
    ]);
    refill(ranking, table(t("choice.view.importance"), [t("importance.column"), ...headings], rows));
    fill(figures, ...uselessFigures(t, answer, classes));
    fill(words, ...notes(t, answer, measures, classes));
    ranking.classList.toggle("whole", whole);
    figures.hidden = !answer.useless;
    foot.hidden = columns.length <= AT_FIRST;
    const sizes = { listed: listed.length, all: columns.length };
    setText(counted, t(whole ? "importance.all_listed" : "importance.listed", sizes));
    setText(more, t(whole ? "importance.fewer" : "importance.all"));
  }

  // Its colours are the stylesheet's, so the same answer needs no drawing, and keeps its scrolled place.
  const follow = stage.follow("importance", (answer) => answer !== drawn && draw(answer));
  return (result) => follow({ focus: pick(result) || null });
}
