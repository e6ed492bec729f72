/** The views under the maps. One is open at a time, and only that one loads anything. */

/** @import {Playground} from "../playground.js" */
/** @import {View} from "./stage.js" */
import { button, fill, h } from "../../shared/dom.js";
import { bringIntoSight, isAtTop, scrollToTop } from "../../shared/scrolling.js";
import { debounced, throttled } from "../../shared/timing.js";
import { Stage } from "./stage.js";

/** Each module exports a view of its own name. @type {Record<string, Record<string, () => Promise<Record<string, any>>>>} */
const GROUPS = {
  curve: {
    curve: () => import("./curve.js"),
    loss: () => import("./loss.js"),
    margins: () => import("./margins.js"),
  },
  weights: {
    weights: () => import("./weights.js"),
  },
  inside: {
    members: () => import("./members.js"),
    rounds: () => import("./rounds.js"),
    votes: () => import("./votes.js"),
    tree: () => import("./tree.js"),
    grow: () => import("./grow.js"),
    crowd: () => import("./crowd.js"),
    combiner: () => import("./combiner.js"),
  },
  features: {
    importance: () => import("./importance.js"),
    dependence: () => import("./dependence.js"),
  },
  compare: {
    disagreement: () => import("./disagreement.js"),
    confusion: () => import("./confusion.js"),
    calibration: () => import("./calibration.js"),
  },
  why: {
    stability: () => import("./stability.js"),
    variance: () => import("./variance.js"),
    ambiguity: () => import("./ambiguity.js"),
    sweep: () => import("./sweep.js"),
  },
};
const VIEWS = Object.assign({}, ...Object.values(GROUPS));
/** @typedef {import("../../shared/types.js").Result} Result */
const hasClasses = (/** @type {Result} */ { data }) => data.classes !== null;
/** What a view needs of a result, where the result's own `focus` does not say. @type {Record<string, (result: Result) => boolean>} */
const NEEDS = {
  weights: ({ panels }) => panels.some(({ members }) => members),
  disagreement: ({ versus }) => versus.every(Boolean),
  confusion: hasClasses,
  calibration: hasClasses,
  margins: hasClasses,
};
/** @type {(name: string) => Promise<View>} */
const viewCalled = async (name) => (await VIEWS[name]())[name];
const REDRAW_EVERY = 300; // milliseconds; a chart costs several frames, and the maps come first

/** @param {Playground} app */
export function viewTabs(app) {
  const { controls, results, state, t } = app;
  const groupNow = () => Object.keys(GROUPS).find((group) => state.get("view") in GROUPS[group]) ?? "curve";
  /** Whether it has something to show for some panel. @param {string} name */
  function applies(name) {
    const result = results.shown?.result;
    if (!state.offers("view", name)) return false;
    return !result || (result.focus[name]?.length !== 0 && (NEEDS[name]?.(result) ?? true));
  }
  /** The open view stays on offer whatever happens, and says why it is empty. @param {string} name */
  const isOffered = (name) => name === state.get("view") || applies(name);
  const tabs = Object.entries(GROUPS).map(([group, views]) => {
    const names = Object.keys(views);
    const tab = button(t(`tab.${group}`), () => {
      state.set({ view: names.find(applies) ?? names[0] });
      if (tab.getBoundingClientRect().top > innerHeight / 3) bringIntoSight(app, element);
    });
    return controls.bound("view", tab, () =>
      Object.assign(tab, { ariaPressed: String(group === groupNow()), hidden: !names.some(isOffered) }),
    );
  });
  let offered = "";
  results.onDraw(() => {
    const now = String(Object.keys(VIEWS).filter(applies));
    if (now !== offered) controls.refresh("view");
    offered = now;
  });
  const [subTabs, holder] = [h("div", { class: "sub-tabs" }), h("div")];
  const about = h("p", { class: "about" });
  const parts = [
    h("div", { class: "tabs" }, ...tabs),
    h("div", { class: "view-head" }, subTabs, about),
    holder,
  ];
  const element = h(
    "section",
    { class: "views result", "aria-label": t("page.views") },
    controls.bound("views", h("fieldset", {}, ...parts)),
  );

  /** @type {{name: string, group: string, stage: Stage} | null} */
  let open = null;

  /** A view's own requests wait for the result that the state asks for, and the maps come first. */
  function show() {
    const { shown } = results;
    if (!shown || shown.isLight || state.isHidden("views") || app.signal.aborted) return;
    const [name, group] = [state.get("view"), groupNow()];
    if (open?.name !== name) {
      const choices = Object.keys(GROUPS[group]).filter((each) => state.offers("view", each));
      if (open?.group !== group)
        fill(subTabs, choices.length > 1 && controls.segmented("view", { choices, applies: isOffered }));
      open?.stage.close();
      open = { name, group, stage: new Stage(app, viewCalled(name), shown) };
      open.stage.element.dataset.view = name;
      app.glossary.write([about, t(`about.${name}`)]);
      fill(holder, open.stage.element);
    }
    if (results.isCurrent) open.stage.show(shown);
    else open.stage.outdate();
  }

  let inSight = false;
  const sight = new IntersectionObserver(
    (entries) => {
      inSight = entries[entries.length - 1].isIntersecting;
    },
    { rootMargin: "0px 0px -30% 0px" },
  );
  sight.observe(holder);
  const showSoon = throttled(REDRAW_EVERY, () => requestAnimationFrame(() => setTimeout(show)));
  const showWhenSettled = debounced(REDRAW_EVERY / 3, show);
  results.onOutdated(() => open?.stage.outdate());
  results.onDraw(({ result }) => {
    if (open?.name !== state.get("view") || (results.isCurrent && result === open.stage.shown.result)) show();
    else if (results.isCurrent) (inSight ? showSoon : showWhenSettled)();
  });
  app.onUnmount(() => {
    sight.disconnect();
    open?.stage.close();
  });

  return {
    element,
    openStage: () => open?.stage,
    /** In Present, the maps are the first step and each view is one more. @param {number} direction */
    step(direction) {
      const names = Object.keys(VIEWS).filter(isOffered);
      const next = names[names.indexOf(state.get("view")) + direction];
      if (direction > 0 && isAtTop(app) && bringIntoSight(app, element)) return;
      if (next && !state.isLocked("view")) state.set({ view: next });
      else if (direction < 0) scrollToTop(app);
    },
  };
}
