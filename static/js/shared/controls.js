/** A control for any setting, built from the server's description of it. */

/** @import {Control} from "./types.js" */
import { boot, t } from "./boot.js";
import { button, h, select } from "./dom.js";
import { iconButton } from "./icons.js";
import { dismiss, notify } from "./notices.js";
import * as state from "./state.js";

/** @typedef {{inputs: HTMLElement[], below?: HTMLElement, show: (value: string) => void}} Widget */
/** @typedef {(key: string, spec: Control, id: string) => Widget} Builder */

const LOG_STEPS = 10; // for each power of ten
const SMALLEST_LOG = 1e-6;
/** @type {WeakMap<Element, () => void>} */
const refreshers = new WeakMap();
let made = 0;

/** @param {string} name A setting, or a group of controls, that a link may hide or lock. */
export const isRestricted = (name) => [...state.list("hide"), ...state.list("lock")].includes(name);

/** @param {Element} element */
function refresh(element) {
  const name = element.getAttribute("data-control") ?? "";
  element.classList.toggle("withheld", state.list("hide").includes(name));
  element.toggleAttribute("disabled", state.list("lock").includes(name));
  refreshers.get(element)?.();
}

/**
 * Let a link hide or lock this button or fieldset by name, and keep it in step with the state.
 * @template {HTMLElement} E
 * @param {string} name
 * @param {E} element
 * @param {() => void} [update]
 */
export function bound(name, element, update) {
  element.dataset.control = name;
  if (update) refreshers.set(element, update);
  refresh(element);
  return element;
}

/**
 * A box for typing a number, which names the range when given something outside it.
 * @param {string} name
 * @param {(value: number | null) => void} accept
 * @param {Record<string, any>} attributes
 */
export function numberBox(name, accept, attributes) {
  const spec = boot.controls[name];
  const box = h("input", { class: "amount", inputmode: "decimal", autocomplete: "off", ...attributes });
  box.addEventListener("change", () => {
    const text = box.value.normalize("NFKC").trim();
    const plain =
      spec.kind === "whole"
        ? text.replace(/[, ](?=\d{3}\b)/g, "")
        : text.replace(/^(0?|\d+(?=,\d\d?$)),/, "$1.");
    const value = Number(plain);
    const fits =
      value >= spec.low && value <= spec.high && (spec.kind !== "whole" || Number.isInteger(value));
    if (!text || fits) {
      dismiss("value");
      accept(text ? value : null);
    } else {
      const accepts = t(`accepts.${spec.kind}`, { low: spec.low, high: spec.high });
      notify("value", t("refusal.value", { setting: t(`setting.${name}`), value: text, accepts }));
      box.value = box.defaultValue;
    }
  });
  return box;
}

/** @type {Builder} */
function slider(key, spec, id) {
  const name = state.settingOf(key);
  const label = t(`setting.${name}`);
  const toPlace = (/** @type {number} */ value) =>
    spec.log ? Math.round(LOG_STEPS * Math.log10(Math.max(value, SMALLEST_LOG))) : value;
  const toValue = (/** @type {number} */ place) =>
    spec.log ? Math.min(spec.high, Number((10 ** (place / LOG_STEPS)).toPrecision(2))) : place;
  const [min, max] = [toPlace(spec.low), toPlace(spec.slider_high ?? spec.high)];
  const step = spec.kind === "whole" ? 1 : (spec.step ?? 1);
  const range = h("input", { id, type: "range", name: !spec.log && key, min, max, step });
  range.addEventListener("input", () => state.set({ [key]: toValue(range.valueAsNumber) }, { drag: key }));
  range.addEventListener("change", state.endDrag);
  const empty = spec.optional ? "auto" : null;
  const box = numberBox(name, (value) => state.set({ [key]: value ?? empty }), {
    id: spec.typed && id,
    "aria-label": t("page.exact", { setting: label }),
    placeholder: spec.optional && t("page.auto"),
  });
  const auto = iconButton("close", t("page.make_auto", { setting: label }), () =>
    state.set({ [key]: "auto" }),
  );
  return {
    inputs: spec.optional ? [auto, box] : [box],
    below: spec.typed ? undefined : range,
    show(value) {
      const unset = value === "auto";
      const place = unset ? max : toPlace(Number(value));
      box.value = box.defaultValue = unset ? "" : value;
      range.value = String(place);
      range.style.setProperty("--filled", unset ? "0" : String(Math.min(1, (place - min) / (max - min))));
      range.setAttribute("aria-valuetext", unset ? t("page.auto") : value);
      range.classList.toggle("unset", unset);
      auto.hidden = unset;
    },
  };
}

/** @type {Builder} */
function menu(key, spec, id) {
  const name = state.settingOf(key);
  const label = (/** @type {string} */ choice) =>
    boot.texts[`choice.${name}.${choice}`] ?? t(`${name}.${choice}`);
  /** @type {[string, string][]} */
  const options = spec.choices.map((choice) => [choice, label(choice)]);
  const input = select(options, "", (value) => state.set({ [key]: value }), { id, name: key });
  return { inputs: [input], show: (value) => Object.assign(input, { value }) };
}

/** @type {Builder} */
function checkbox(key, _, id) {
  const input = h("input", {
    id,
    type: "checkbox",
    name: key,
    onchange: () => state.set({ [key]: input.checked }),
  });
  return { inputs: [input], show: (value) => Object.assign(input, { checked: value === "true" }) };
}

/** By the kind of setting. @type {Record<string, Builder>} */
export const builders = { whole: slider, number: slider, choice: menu, flag: checkbox };

/** "Trees", or for `p2.trees`, "Trees (panel 2)". @param {string} key */
export function labelOf(key) {
  const setting = t(`setting.${state.settingOf(key)}`);
  return key.includes(".") ? t("page.of_panel", { setting, place: key.slice(1, key.indexOf(".")) }) : setting;
}

/** @param {string} key A setting, or one panel's own value of it: `p2.trees`. */
export function control(key, caption = labelOf(key)) {
  const name = state.settingOf(key);
  const spec = boot.controls[name];
  const id = `control-${made++}`;
  const { inputs, below, show } = builders[spec.kind](key, spec, id);
  const label = h("label", { for: id, "data-tip": t(`help.${name}`) }, caption);
  const inherit = key !== name && iconButton("undo", t("page.use_shared"), () => state.set({ [key]: null }));
  const row = h("div", { class: "control-row" }, label, inherit, ...inputs);
  let shown = "";
  return bound(name, h("fieldset", { class: `control ${spec.kind}` }, row, below), () => {
    if (inherit) inherit.hidden = !state.has(key);
    if (shown !== state.get(key)) show(state.get(key));
    shown = state.get(key);
  });
}

/**
 * A row of buttons, one for each choice.
 * @param {string} key
 * @param {string[]} [choices]
 */
export function segmented(key, choices = boot.controls[key].choices) {
  const buttons = choices.map((choice) =>
    button(t(`choice.${key}.${choice}`), () => state.set({ [key]: choice })),
  );
  return bound(
    key,
    h("fieldset", { class: "segmented", "aria-label": t(`setting.${key}`) }, ...buttons),
    () => {
      for (const [index, each] of buttons.entries())
        each.ariaPressed = String(choices[index] === state.get(key));
    },
  );
}

/** The seed after this one, so that everyone who presses a button sees the same thing. @param {string} key */
export const nextSeed = (key) =>
  (Number(state.get(key)) + 1) % (boot.controls[state.settingOf(key)].high + 1);

state.watch((dragged) => {
  document
    .querySelectorAll(dragged ? `[data-control="${state.settingOf(dragged)}"]` : "[data-control]")
    .forEach(refresh);
});
