/** Where one student cuts their own sample. It is told the cuts, and reports new ones. */

/** @import {SeatView} from "../../shared/api.d.ts" */
/** @import {App} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
/** @import {MapView} from "../map/map.js" */
import { fill, h, setText } from "../../shared/dom.js";
import { nextCuts } from "../grow/offered_cuts.js";
import { CuttingSurface } from "../grow/surface.js";
import { cutTools } from "../grow/tools.js";
import { classTag } from "../map/markers.js";

const DOT_AREA = 2; // of a point that was drawn once, as there are so few

/** For a scene, in place of the training points. @param {SeatView} seat */
export const samplePoints = ({ sample, sizes }) => ({
  dots: sample,
  sizes: sizes.values.map((size) => DOT_AREA * size),
});

/**
 * @param {App} app
 * @param {MapView} map
 * @param {{get: () => string[], set: (cuts: string[]) => void}} cuts
 */
export function desk({ notices, state, t }, map, cuts) {
  let most = 0;
  const undo = () => cuts.set(cuts.get().slice(0, -1));

  /** @param {string} next */
  function cut(next) {
    const made = cuts.get();
    if (made.length >= most) notices.show("grow", t("crowd.full", { most }), { tone: "note" });
    if (made.length >= most || made.includes(next)) return false;
    cuts.set([...made, next]);
    return true;
  }

  const tools = cutTools(t, { turn: (axis) => surface.turn(axis), undo, clear: () => cuts.set([]) });
  const surface = new CuttingSurface(t, map, {
    cut,
    undo,
    offered: () => nextCuts(state),
    turn: tools.showAxis,
  });
  const [legend, progress] = [
    h("div", { class: "legend" }),
    h("p", { class: "desk-progress", role: "status" }),
  ];
  return {
    element: h("div", { class: "cut-board desk" }, tools.element, surface.element, legend, progress),
    tools: tools.element,
    /** @type {(data: Data, seat: SeatView, isOpen: boolean) => void} */
    show(data, seat, isOpen) {
      const { cuts: made, most_cuts, own_error, tree, open_leaves } = seat;
      most = most_cuts;
      surface.show(data, tree, isOpen ? open_leaves : [], samplePoints(seat));
      tools.show(data, made.length > 0);
      fill(legend, ...(data.classes ?? []).map((_, label) => classTag(data.classes, label)));
      legend.classList.toggle("short", data.generated && data.classes?.length === 2);
      const key = data.classes ? "crowd.progress" : "crowd.progress_squared";
      setText(progress, t(key, { cuts: made.length, most, error: own_error }));
    },
  };
}
