/** The shared controls. A newcomer sees three sliders; the rest unfold where they apply. */

/** @import {Course} from "../shared/course.js" */
/** @import {Playground} from "./playground.js" */
import { button, h, setText } from "../shared/dom.js";
import { usedBy } from "./advice.js";
import { controlList } from "./control_list.js";
import { dataPicker } from "./data/picker.js";

const SLIDERS = ["noise", "trees", "n", "classes"];
/** These wait in More settings, unless there is a reason to bring them out. */
const FURTHER = ["depth", "test_size"];
const HARDER_DATA = ["useless", "label_noise", "outliers", "rotation"];

/** @param {Playground} app */
const generator = ({ boot, state }) =>
  state.has("data") ? undefined : boot.thumbnails[state.get("dataset")];

/** Whether a setting means anything for this data. @type {(app: Playground, name: string) => boolean} */
function applies(app, name) {
  if (name === "classes") return Boolean(generator(app)?.chooses_classes);
  if (HARDER_DATA.includes(name)) return Boolean(app.results.shown?.result.data_settings.includes(name));
  // A drawn point keeps the side of the split that it was given.
  if (name === "split_seed") return !app.results.shown?.result.data.is_drawing;
  return !["noise", "n", "seed"].includes(name) || Boolean(generator(app));
}

/** The other sliders that the link has moved, without which the screen would not say why it differs. @param {Playground} app */
function movedByLink({ boot, results, state }) {
  // A lesson has its own words for them, and what a teacher did to More settings holds for all that is in it.
  if (state.has("lesson") || state.isLocked("more") || !results.shown) return [];
  const isSlider = (/** @type {string} */ name) =>
    name !== "model_seed" && ["whole", "number"].includes(boot.controls[name].kind);
  return [...HARDER_DATA, ...boot.modelSettings].filter((name) => state.has(name) && isSlider(name));
}

/** Back to the defaults or, in an assignment or a lesson, to where that began. @type {(app: Playground, course: Course) => unknown} */
function reset({ state }, course) {
  if (course.tasks) return course.tasks.restart();
  const { handout } = state;
  const inHandout =
    handout.assignment && (!state.has("lesson") || handout.get("lesson") === state.get("lesson"));
  if (!inHandout) return state.has("lesson") ? course.restart() : state.open(state.home);
  state.reset(state.has("lesson") ? { stage: state.get("stage") } : {});
}

/** @param {Playground} app */
function seedButtons(app) {
  const { controls, state, t } = app;
  const dataSeed = () => (generator(app) ? "seed" : "split_seed");
  const newData = button("", () => state.set({ [dataSeed()]: state.nextSeed(dataSeed()) }), {
    "data-tip": t("help.seed"),
  });
  controls.bound("seed", newData, () => {
    setText(newData, t(generator(app) ? "page.new_data" : "page.new_split"));
    newData.hidden =
      (state.isOn("homework") && state.isLocked(dataSeed())) ||
      state.isHidden(dataSeed()) ||
      !applies(app, dataSeed());
    newData.disabled = state.isLocked(dataSeed());
  });

  const modelSeeds = () => ["model_seed", ...state.keys().filter((key) => key.endsWith(".model_seed"))];
  const newBootstrap = button(
    t("page.new_bootstrap"),
    () => state.set(Object.fromEntries(modelSeeds().map((key) => [key, state.nextSeed(key)]))),
    { "data-tip": t("help.model_seed") },
  );
  controls.bound("model_seed", newBootstrap, () => {
    newBootstrap.disabled ||= modelSeeds().every(controls.advice.isIdle);
  });
  return h("div", { class: "pairs" }, newData, newBootstrap);
}

/** The rest of what the panels use. @type {(app: Playground, outside: Map<string, unknown>, onOpen: () => void) => HTMLElement} */
function moreSettings(app, outside, onOpen) {
  const others = controlList(app);
  const more = h("details", {}, h("summary", {}, app.t("group.more")), others.element);
  function show() {
    const { shown } = app.results;
    if (!more.open || !shown) return;
    onOpen();
    const used = shown.result.panels.flatMap((_, index) => usedBy(app, shown, index + 1));
    const names = [
      ...new Set([...FURTHER, ...shown.result.data_settings, ...used, "seed", "split_seed", "resolution"]),
    ];
    others.update(names.filter((name) => !outside.has(name) && applies(app, name)));
  }
  more.addEventListener("toggle", show);
  app.results.onDraw(show);
  return app.controls.bound("more", h("fieldset", {}, more));
}

/**
 * @param {Playground} app
 * @param {Course} course
 * @param {() => unknown} startDrawing
 */
export function sidebar(app, course, startDrawing) {
  const { controls, state, t } = app;
  const sliders = h("div", { class: "sliders" });
  /** A slider that has come out stays out, so that none vanishes from under the pointer. @type {Map<string, HTMLElement>} */
  const outside = new Map();
  let hasOpenedMore = false;
  const isCalledFor = (/** @type {string} */ name) =>
    state.has("lesson") || !!state.assignment || (!hasOpenedMore && (state.has(name) || state.has("data")));
  function showSliders() {
    const moved = hasOpenedMore ? [] : movedByLink(app);
    const recorded = [...(state.limits?.stops.keys() ?? [])].filter(
      (key) => state.isExperiment(key) && key !== "dataset",
    );
    for (const name of [...recorded, ...SLIDERS, ...FURTHER.filter(isCalledFor), ...moved])
      if (!outside.has(name)) outside.set(name, sliders.appendChild(controls.build(name)));
    const isOutOfUse = (/** @type {string} */ name) =>
      !SLIDERS.includes(name) &&
      !FURTHER.includes(name) &&
      !recorded.includes(name) &&
      controls.advice.isIdle(name);
    for (const [name, slider] of outside) slider.hidden = !applies(app, name) || isOutOfUse(name);
  }
  app.watch(({ dragged }) => dragged || showSliders());
  app.results.onDraw(() => state.isDragging || showSliders());
  const more = moreSettings(app, outside, () => {
    hasOpenedMore = true;
  });

  const unfold = (/** @type {boolean} */ on) => Object.assign(toggle, { ariaExpanded: String(on) });
  /** @type {HTMLButtonElement} */
  const toggle = button(t("page.all_controls"), () => unfold(toggle.ariaExpanded !== "true"), {
    class: "sheet-toggle",
    "aria-expanded": "false",
  });
  const draw = () => unfold(false) && startDrawing();
  const restart = button(t("page.reset"), () => reset(app, course), { class: "quiet" });
  const last = h("div", { class: "last-row" }, more, controls.bound("reset", restart));
  const parts = [sliders, dataPicker(app, draw), seedButtons(app), last];
  return [toggle, h("div", { class: "sheet" }, ...parts)];
}
