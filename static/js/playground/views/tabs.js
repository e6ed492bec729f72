/** The views under the maps. One is open at a time, and only that one loads anything. */

/** @import {Result} from "../../shared/types.js" */
/** @import {View} from "./view.js" */
import { t } from "../../shared/boot.js";
import { bound, segmented } from "../../shared/controls.js";
import { button, byId, fill, h } from "../../shared/dom.js";
import * as state from "../../shared/state.js";
import { debounced, throttled } from "../../shared/timing.js";
import { ambiguity } from "./ambiguity.js";
import { combiner } from "./combiner.js";
import { confusion } from "./confusion.js";
import { curve } from "./curve.js";
import { disagreement } from "./disagreement.js";
import { members } from "./members.js";
import { showViews } from "./sight.js";
import { stability } from "./stability.js";
import { sweep } from "./sweep.js";
import { tree } from "./tree.js";
import { variance } from "./variance.js";
import { Stage } from "./view.js";
import { votes } from "./votes.js";
import { weights } from "./weights.js";

/** @type {Record<string, Record<string, View>>} */
const GROUPS = {
  curve: { curve },
  weights: { weights },
  inside: { members, votes, tree, combiner },
  compare: { disagreement, confusion },
  why: { stability, variance, ambiguity, sweep },
};
const VIEWS = Object.assign({}, ...Object.values(GROUPS));
const REDRAW_EVERY = 300; // milliseconds; a chart costs several frames, and the maps come first

/** @param {number} direction */
export function stepView(direction) {
  const names = Object.keys(VIEWS);
  const next = names[names.indexOf(state.get("view")) + direction];
  // The maps are the first step.
  if (direction > 0 && scrollY === 0 && showViews()) return;
  if (next) state.set({ view: next });
  else if (direction < 0) scrollTo(0, 0);
}

export function startViews() {
  const groupNow = () => Object.keys(GROUPS).find((group) => state.get("view") in GROUPS[group]) ?? "curve";
  const tabs = Object.entries(GROUPS).map(([group, views]) => {
    const tab = button(t(`tab.${group}`), () => state.set({ view: Object.keys(views)[0] }));
    return bound("views", tab, () => Object.assign(tab, { ariaPressed: String(group === groupNow()) }));
  });
  const [subTabs, holder] = [h("div", { class: "sub-tabs" }), h("div")];
  const about = h("p", { class: "about" });
  fill(
    byId("views"),
    bound(
      "views",
      h(
        "fieldset",
        {},
        h("div", { class: "tabs" }, ...tabs),
        h("div", { class: "view-head" }, subTabs, about),
        holder,
      ),
    ),
  );

  /** @type {{name: string, group: string, stage: Stage, update: (result: Result) => void} | null} */
  let open = null;
  /** @type {Result | null} */
  let current = null;

  function show() {
    if (!current || state.list("hide").includes("views")) return;
    const [name, group] = [state.get("view"), groupNow()];
    if (open?.name !== name) {
      const siblings = Object.keys(GROUPS[group]);
      if (open?.group !== group) fill(subTabs, siblings.length > 1 && segmented("view", siblings));
      open?.stage.close();
      const stage = new Stage();
      stage.element.dataset.view = name;
      about.textContent = t(`about.${name}`);
      fill(holder, stage.element);
      open = { name, group, stage, update: VIEWS[name](stage) };
    }
    open.update(current);
  }

  let inSight = false;
  const watchSight = (/** @type {IntersectionObserverEntry[]} */ entries) => {
    inSight = entries[entries.length - 1].isIntersecting;
  };
  new IntersectionObserver(watchSight, { rootMargin: "0px 0px -30% 0px" }).observe(holder);
  let last = /** @type {Result | null} */ (null);
  const showSoon = throttled(REDRAW_EVERY, () => requestAnimationFrame(() => setTimeout(show)));
  const showWhenSettled = debounced(REDRAW_EVERY / 3, show);
  return (/** @type {Result} */ result, /** @type {boolean} */ upToDate) => {
    const sameResult = result === last;
    last = result;
    // A view's requests describe the link as it is now, so they wait for a result that does too.
    current = upToDate ? result : null;
    if (!upToDate) open?.stage.stop();
    else if (sameResult || !open) show();
    else if (inSight) showSoon();
    else showWhenSettled();
  };
}
