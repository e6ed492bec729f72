/** A tree's diagram, with each node linked to its rectangle on the map. */

/** @import {Data, Result} from "../../shared/types.js" */
import { button, field, h, refill, select } from "../../shared/dom.js";
import { coordinate, decimal, percent } from "../../shared/format.js";
import { classTag } from "../map/markers.js";
import { correctionText, residualKey, residualScene } from "../map/residuals.js";
import { modelScene } from "../map/scene.js";
import { isTooWide, keepFitted } from "./fitting.js";
import { classPicker, hint, within } from "./parts.js";

/** @typedef {(node: any) => string} Question */

/** @type {(node: any) => any[]} */
const descendants = (node) => [node, ...node.children.flatMap(descendants)];

/** Writes a threshold with enough digits to tell it from the others in sight. @type {(nodes: any[]) => Question} */
function questions(nodes) {
  const splits = nodes.flatMap(({ split }) => split ?? []);
  return ({ split: { feature, name, threshold, span, category } }) => {
    if (category !== null) return `${name} ≠\u00a0${category}`; // yes goes left, as for numbers
    const gaps = splits
      .filter((other) => other.feature === feature && other.threshold !== threshold)
      .map((other) => 50 * Math.abs(other.threshold - threshold));
    return `${name} ≤\u00a0${coordinate(threshold, Math.min(span, ...gaps))}`;
  };
}

/** The top levels of a tree. @type {(node: any, levels: number) => any} */
const pruned = (node, levels) => ({
  ...node,
  children: levels > 1 ? node.children.map((/** @type {any} */ child) => pruned(child, levels - 1)) : [],
});

/** @type {(node: any) => number} */
const levelsOf = (node) => 1 + Math.max(0, ...node.children.map(levelsOf));

/** @type {(node: any, data: Data) => string | HTMLElement} */
function answer({ shares, value, correction }, data) {
  if (shares) return classTag(data.classes, shares.indexOf(Math.max(...shares)));
  return value === undefined ? decimal(correction).replace(/^(?!−)/, "+") : decimal(value);
}

/** @type {(node: any, data: Data, question: Question, light: (box?: number[] | null) => void, open: (node: number) => void) => HTMLElement} */
function branch(node, data, question, light, open) {
  const mix = node.shares?.map((/** @type {number} */ share, /** @type {number} */ label) =>
    h("i", { style: `flex:${share};background:var(--class-${label})` }),
  );
  const face = h(
    "button",
    {
      ...{
        type: "button",
        class: `node${node.split ? "" : " leaf"}${node.box ? "" : " off-slice"}`,
        "data-key": node.node,
      },
      ...{
        onpointerenter: () => light(node.box),
        onfocus: () => light(node.box),
        onpointerleave: () => light(),
        onblur: () => light(),
      },
      onclick: () => node.split && open(node.node),
    },
    h("b", {}, node.split ? question(node) : answer(node, data)),
    mix && h("span", { class: "mix" }, ...mix),
    h(
      "small",
      {},
      percent(node.share, node.share < 0.1 ? 1 : 0),
      node.split && !node.children.length && " ▾",
    ),
  );
  const children = node.children.map((/** @type {any} */ child) =>
    branch(child, data, question, light, open),
  );
  return h("li", {}, face, children.length > 0 && h("ul", {}, ...children));
}

/** @type {import("./stage.js").View} */
export function tree(stage) {
  const { controls, state, t } = stage.app;
  const pick = stage.picker("focus");
  const [pickers, map, diagram] = [h("div", { class: "row" }), stage.map(), h("div")];
  stage.bar.append(pickers);
  stage.body.classList.add("beside");
  stage.body.append(map.element, diagram);
  const open = (/** @type {number} */ node) => state.set({ node });
  /** @type {Result} */
  let result;
  const follow = stage.follow("tree", ({ name, leaves, path, top, grid, correction }) => {
    const { data } = result;
    const question = questions([...path, ...descendants(top)]);
    const scene = correction ? residualScene(t, data, correction) : modelScene(data, grid);
    // A node's rectangle is as tall as the curve's frame, whatever stands on the vertical axis.
    const fitted = (/** @type {number[]} */ box) =>
      scene.ownWindow ? [...box.slice(0, 2), ...scene.data.frame.slice(2)] : box;
    const light = (box = path.length ? top.box : undefined) =>
      map.show({ ...scene, box: box ? fitted(box) : undefined }, name);
    const crumbs = path.map((node) =>
      button(question(node), () => open(node.node), { class: "quiet", disabled: state.isLocked("node") }),
    );
    const trunk = h("ul");
    const scroller = h("div", { class: "scroller diagram" }, trunk);
    /** As many levels as fit; the rest are a click away. Where a click opens nothing, they are scrolled to. */
    function fit() {
      if (state.isLocked("node")) {
        scroller.scrollLeft = 0;
        const [root, frame] = [trunk.querySelector(".node") ?? trunk, scroller].map((each) =>
          each.getBoundingClientRect(),
        );
        return scroller.scrollTo(root.x - frame.x + (root.width - frame.width) / 2, 0);
      }
      let levels = levelsOf(top);
      do refill(trunk, branch(pruned(top, levels), data, question, light, open));
      while (--levels >= 2 && isTooWide(scroller));
    }
    trunk.append(branch(top, data, question, light, open));
    keepFitted(scroller, fit);
    light();
    refill(
      diagram,
      h("h3", {}, t("view.leaves", { name, leaves })),
      crumbs.length > 0 && h("div", { class: "row" }, t("view.back_up"), ...crumbs),
      scroller,
      hint(t("view.tree_key")),
      data.slice && hint(t("view.tree_slice")),
      correction && hint(correctionText(t, data, correction)),
      residualKey(stage.app, scene),
    );
  });
  return (next) => {
    result = next;
    const focus = pick(result);
    if (!focus) return stage.say(t("summary.nothing"));
    const { size, members, row_weights_are } = result.panels[focus - 1];
    const member = within(state, "member", size);
    const options = Array.from(
      { length: size },
      (_, index) =>
        /** @type {[string, string]} */ ([String(index + 1), members?.[index].name ?? String(index + 1)]),
    );
    const choose = (/** @type {string} */ value) => state.set({ member: value, node: null });
    const which =
      size > 1 &&
      field(
        t("view.member"),
        controls.bound("member", select(options, String(member), choose, { "data-key": "member" })),
      );
    refill(pickers, which, row_weights_are === "residuals" && classPicker(stage.app, result.data));
    follow({ focus, member });
  };
}
