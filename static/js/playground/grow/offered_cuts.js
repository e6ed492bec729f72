/** On a published page a tree can grow only where that was recorded, so those cuts are offered as buttons. */

/** @import {OpenLeaf} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
import { button, h } from "../../shared/dom.js";
import { cutLine, questionText } from "./parts.js";

/** The cuts that may come next, or undefined if any may. @param {import("../../shared/state.js").State} state */
export function nextCuts(state) {
  const made = state.get("cuts");
  return state.limits?.stops.get("cuts")?.flatMap((tree) => {
    const cuts = tree.split(",");
    return tree && cuts.slice(0, -1).join() === made ? cuts.slice(-1) : [];
  });
}

/**
 * A dashed line over the map for each, and a row of buttons. They are in the order of their places.
 * @param {Translate} t
 * @param {Data} data
 * @param {OpenLeaf[]} leaves
 * @param {string[]} cuts
 * @param {(cut: string) => unknown} choose
 */
export function offeredCuts(t, data, leaves, cuts, choose) {
  const offers = cuts.flatMap((cut) => {
    const [name, ...at] = cut.split(":");
    const [axis, spot] = ["xy".indexOf(name), at.map(Number).slice(0, data.features.length)];
    const leaf = leaves.find(({ box }) =>
      spot.every((value, each) => box[2 * each] <= value && value <= box[2 * each + 1]),
    );
    return leaf ? [{ cut, box: leaf.box, line: { axis, threshold: spot[axis] } }] : [];
  });
  offers.sort((a, b) => a.line.axis - b.line.axis || a.line.threshold - b.line.threshold);
  const parts = offers.map(({ cut, box, line }, index) => {
    const [number, mark] = [String(index + 1), cutLine(box, line, data.frame, "offered")];
    const light = (/** @type {boolean} */ on) => () => mark.classList.toggle("pointed", on);
    const acts = {
      onpointerenter: light(true),
      onpointerleave: light(false),
      onfocus: light(true),
      onblur: light(false),
    };
    mark.style.setProperty("--along", `${(100 * (index + 0.5)) / offers.length}%`);
    mark.append(h("b", { onclick: () => choose(cut), ...acts }, number));
    const chooser = button(questionText(t, data, line), () => choose(cut), {
      "data-cut": cut,
      "data-key": number,
      ...acts,
    });
    chooser.prepend(h("b", {}, number));
    return { mark, chooser };
  });
  return {
    marks: parts.map(({ mark }) => mark),
    choosers: parts.length
      ? parts.map(({ chooser }) => chooser)
      : [h("p", { class: "hint" }, t("course.no_more_cuts"))],
  };
}
