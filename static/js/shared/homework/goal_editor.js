/** A written challenge's goal, built from menus. Its grammar is in `homework/goals.py`. */

/** @import {App} from "../app.js" */
/** @import {Result} from "../types.js" */
import { button, fill, h, refill, select } from "../dom.js";
import { iconButton } from "../icons.js";

/** @typedef {{quantity: string, sign: string, rival: string, amount: string}} Condition As the menus have it. */

const SIGNS = { "<": "lt", "<=": "le", ">": "gt", ">=": "ge" };
const PARTS = ["fresh", "test", "train", "oob"];
const MOST_CONDITIONS = 6;

/** @param {string} quantity */
const isCount = (quantity) => /size|cuts/.test(quantity);

/** Those that this result has, with their names. @type {(app: App, result: Result) => [string, string][]} */
export function quantitiesOf({ t }, { panels, data }) {
  const named = (/** @type {string} */ part, place = 0) => ({ place, part: t(`error.${part}`) });
  /** @type {[string, string][]} */
  const found = [];
  for (const [index, { error, size }] of panels.entries()) {
    for (const part of PARTS.filter((each) => typeof error[each] === "number"))
      found.push([`p${index + 1}.${part}`, t("goal.panel_error", named(part, index + 1))]);
    if (size > 1) found.push([`p${index + 1}.size`, t("goal.size", { place: index + 1 })]);
  }
  for (const part of PARTS.filter((each) => data.sizes[each]))
    found.push([`hand.${part}`, t("goal.hand_error", named(part))]);
  return [...found, ["hand.cuts", t("goal.cuts")]];
}

/** As a link spells it; empty while a number is missing. @type {(conditions: Condition[], result: Result) => string} */
export function goalOf(conditions, { data }) {
  const written = conditions.map(({ quantity, sign, rival, amount }) => {
    const value = Number(amount);
    if (!Number.isFinite(value) || (!rival && (!amount || value < 0))) return "";
    const digits = Math.abs(value).toLocaleString("en", { useGrouping: false, maximumFractionDigits: 12 });
    const number = data.classes && !isCount(quantity) ? `${digits}%` : digits;
    return quantity + sign + (rival ? rival + (value ? (value < 0 ? "-" : "+") + number : "") : number);
  });
  return written.every(Boolean) ? written.join() : "";
}

/**
 * @param {App} app
 * @param {Result} result
 * @param {Condition[]} conditions Edited in place.
 * @param {() => void} onChange
 */
export function goalEditor(app, result, conditions, onChange) {
  const { t } = app;
  const [element, quantities] = [h("div", { class: "goal-editor" }), quantitiesOf(app, result)];
  /** @type {[string, string][]} */
  const signs = Object.entries(SIGNS).map(([sign, name]) => [sign, t(`compose.${name}`)]);

  /** @param {() => unknown} edit */
  function redraw(edit) {
    edit();
    show();
    onChange();
  }

  /** @type {(condition: Condition, index: number) => HTMLElement} */
  function row(condition, index) {
    const { quantity, sign, rival, amount } = condition;
    const labelled = (/** @type {string} */ label) => ({
      "aria-label": label,
      "data-key": `${label} ${index}`,
    });
    const rivals = quantities.filter(([each]) => each !== quantity && isCount(each) === isCount(quantity));
    /** @param {string} chosen */
    function measure(chosen) {
      const isLike = isCount(chosen) === isCount(quantity) && chosen !== rival;
      redraw(() => Object.assign(condition, { quantity: chosen }, isLike ? {} : { rival: "", amount: "" }));
    }
    const compare = (/** @type {string} */ chosen) =>
      redraw(() => Object.assign(condition, { sign: chosen }));
    const oppose = (/** @type {string} */ chosen) =>
      redraw(() => Object.assign(condition, { rival: chosen, amount: chosen && "0" }));
    const box = h("input", {
      type: "number",
      step: "any",
      min: !rival && "0",
      value: amount,
      ...labelled(t(rival ? "compose.margin" : "compose.amount")),
    });
    box.addEventListener("input", () => {
      condition.amount = box.value;
      onChange();
    });
    const unit = result.data.classes && !isCount(quantity) && (rival ? t("compose.points") : "%");
    return h(
      "div",
      { class: "condition" },
      select(quantities, quantity, measure, labelled(t("compose.quantity"))),
      select(signs, sign, compare, labelled(t("compose.sign"))),
      select([["", t("compose.a_number")], ...rivals], rival, oppose, labelled(t("compose.bound"))),
      h("span", {}, rival && "+", box, unit),
      conditions.length > 1 &&
        iconButton("close", t("compose.remove"), () => redraw(() => conditions.splice(index, 1)), {
          "data-once": true,
        }),
    );
  }

  function show() {
    const more = () => redraw(() => conditions.push({ ...conditions[0], rival: "", amount: "" }));
    const adding = button("", more, { class: "quiet", "data-key": "add" });
    refill(
      element,
      ...conditions.map(row),
      conditions.length < MOST_CONDITIONS && fill(adding, `+ ${t("compose.add")}`),
    );
  }
  show();
  return element;
}
