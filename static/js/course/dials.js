/** The controls in a published lesson's card, which are all that it has: its own, and those of its challenge. */

/** @import {App} from "../shared/app.js" */
/** @import {Builder} from "../shared/widgets.js" */
/** @import {RecordedLesson} from "./places.js" */
import { labelOf } from "../shared/controls.js";
import { button, h, select, uniqueId } from "../shared/dom.js";
import { settingOf } from "../shared/settings.js";

/** @type {Record<string, string>} */
const SEED_BUTTONS = {
  seed: "page.new_data",
  split_seed: "page.new_split",
  model_seed: "page.new_bootstrap",
};

/** A value in words, where the page has some for it. @type {(app: App, key: string, value: string) => string} */
function worded({ texts }, key, value) {
  const name = settingOf(key);
  const kinds = [
    `choice.${name}`,
    name,
    ...(name === "panels" ? ["method"] : ["choice.learner", "learner"]),
    "page",
  ];
  const items = value.split(",").map((item) => {
    const [first, ...options] = item.split(":");
    const words = kinds.map((kind) => texts[`${kind}.${first}`]).find(Boolean) ?? first;
    return options.length ? `${words} (${options.join(", ")})` : words;
  });
  return items.join(" + ");
}

/** @type {Builder} */
function stopMenu(app, key, _, id) {
  const stops = app.state.limits?.stops.get(key) ?? [];
  const options = stops.map((stop) => /** @type {[string, string]} */ ([stop, worded(app, key, stop)]));
  const menu = select(options, "", (value) => app.state.set({ [key]: value }), { id, name: key });
  return { inputs: [], below: menu, show: (value) => Object.assign(menu, { value }) };
}

/** For the kinds of setting that the served page edits part by part. @type {Record<string, Builder>} */
export const LIST_BUILDERS = Object.fromEntries(
  ["members", "member", "columns", "data", "window", "slice", "spot", "pair"].map((kind) => [kind, stopMenu]),
);

/** @type {(app: App, key: string) => HTMLElement} */
function seedButton({ state, t }, key) {
  const next = () => state.set({ [key]: state.nextSeed(key) });
  return button(t(SEED_BUTTONS[key]), next, { name: key, "data-tip": t(`help.${key}`) });
}

/** @type {(app: App, lesson: RecordedLesson) => HTMLElement} */
function variantMenu(app, { variants }) {
  const { controls, state, t } = app;
  /** @param {RecordedLesson["variants"][number]} variant */
  function described(variant) {
    const settings = state.with(variant);
    const keys = Object.keys(variant).filter((key) => variant[key] !== variants[0][key]);
    return keys.map((key) => `${labelOf(app, key)}: ${worded(app, key, settings.get(key))}`).join(" · ");
  }
  const options = variants.map(
    (variant, number) =>
      /** @type {[string, string]} */ ([String(number), described(variant) || t("course.own_variant")]),
  );
  const id = uniqueId();
  const menu = select(options, "0", (number) => state.set(variants[Number(number)]), { id, name: "variant" });
  const label = h("div", { class: "control-row" }, h("label", { for: id }, t("course.variant")));
  return controls.bound("reset", h("fieldset", { class: "control" }, label, menu), () => {
    menu.selectedIndex = variants.findIndex((variant) => state.with(variant).query === state.query);
  });
}

/** @type {(lesson?: RecordedLesson) => (app: App, step: {stage: string, control: string}) => HTMLElement} */
export const lessonDials =
  (lesson) =>
  (app, { stage, control }) => {
    const more = stage === "challenge" && lesson ? lesson.dials.filter((key) => key !== control) : [];
    return h(
      "div",
      { class: "lesson-dials" },
      app.controls.build(control),
      ...more.map((key) => (key in SEED_BUTTONS ? seedButton(app, key) : app.controls.build(key))),
      stage === "challenge" && lesson && lesson.variants.length > 1 && variantMenu(app, lesson),
    );
  };
