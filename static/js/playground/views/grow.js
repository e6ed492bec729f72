/** Growing a tree by hand. The cuts live in the link, so Back undoes one. */

/** @import {GrownTree, Growth} from "../../shared/api.d.ts" */
/** @import {App, Translate} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
import { fill, h, refill } from "../../shared/dom.js";
import { figure } from "../../shared/tips.js";
import { advicePane } from "../grow/advice.js";
import { nextCuts } from "../grow/offered_cuts.js";
import { cutLine, cutLines, placed, treeScene, wholeMap } from "../grow/parts.js";
import { questionDiagram } from "../grow/questions.js";
import { CuttingSurface } from "../grow/surface.js";
import { cutTools } from "../grow/tools.js";
import { classTag } from "../map/markers.js";
import { paint } from "../map/painting.js";
import { hint } from "./parts.js";

const SMALL_MAP = 440; // pixels, at two for each of the screen's

/** @type {(t: Translate, data: Data, tree: GrownTree) => HTMLElement[]} */
function errorFigures(t, { classes, headline }, { error_text }) {
  return [...new Set(["train", headline])].map((part) => {
    const caption = t(classes ? "card.error_on" : "card.squared_on", { points: t(`points.${part}`) });
    return figure(error_text[part], caption, t(`about_error.${part}`));
  });
}

/** One of the two trees that stand side by side. @type {(app: App, data: Data, tree: GrownTree, who: string) => HTMLElement} */
function contender({ look, t }, data, tree, who) {
  const canvas = h("canvas", { width: SMALL_MAP, height: SMALL_MAP });
  paint(canvas, treeScene(data, tree), data.frame, look.palette, 2);
  const lines = h("div", { class: "cuts" }, ...cutLines(tree.root, data.frame));
  return h(
    "div",
    { class: `contender ${who}` },
    h("h3", {}, t(`grow.${who}`)),
    h("div", { class: "small-map", role: "img", "aria-label": t(`grow.${who}`) }, canvas, lines),
    h("div", { class: "figures" }, ...errorFigures(t, data, tree)),
    questionDiagram(t, data, tree.root),
  );
}

/** @type {import("./stage.js").View} */
export function grow(stage) {
  const { app } = stage;
  const { boot, controls, notices, state, t } = app;
  /** The latest answer, and the link's cuts that it is about. @type {{growth: Growth, asked: string, data: Data} | null} */
  let shown = null;

  /** Cuts that miss this map stay in the link only until the reader changes the tree. */
  const cutsNow = () => (shown?.asked === state.get("cuts") ? shown.growth.cuts : state.list("cuts"));
  const setCuts = (/** @type {string[]} */ cuts) => state.set({ cuts: cuts.join() });
  const undo = () => setCuts(cutsNow().slice(0, -1));

  /** @param {string} next */
  function cut(next) {
    const [cuts, most] = [cutsNow(), boot.controls.cuts.high];
    if (cuts.length >= most) notices.show("grow", t("grow.full", { most }), { tone: "note" });
    if (cuts.length >= most || cuts.includes(next) || state.isLocked("cuts")) return false;
    setCuts([...cuts, next]);
    return true;
  }

  const tools = cutTools(t, { turn: (axis) => surface.turn(axis), undo, clear: () => setCuts([]) });
  const surface = new CuttingSurface(t, stage.map({ linked: false }), {
    cut,
    undo,
    offered: () => nextCuts(state),
    turn: tools.showAxis,
  });
  /** @param {import("../../shared/api.d.ts").Advice} advice */
  const advised = ({ yours, best_cut }) => [...cutsNow().slice(0, yours ? -1 : 0), best_cut ?? ""];
  const advice = advicePane(app, (given) => {
    if (given.best_cut && shown?.asked === state.get("cuts")) setCuts(advised(given));
  });
  const [figures, legend] = [
    h("div", { class: "figures result" }),
    h("div", { class: "legend", "data-on-screen": true }),
  ];
  const [pane, notes] = [h("div", { class: "cut-pane" }), h("div", { class: "cut-notes" })];
  const rivals = h("div", { class: "rivals result", "data-on-screen": true }, controls.segmented("rival"));
  stage.body.classList.add("grow");
  stage.body.append(
    h("div", { class: "cut-board" }, controls.bound("cuts", tools.element), surface.element, legend),
    h("div", { class: "cut-side" }, figures, rivals, pane, advice.element, notes),
  );

  /** Picks out a rectangle, or else the one that the advice is about. @param {number[]} [box] */
  function light(box) {
    if (!shown) return;
    const [{ advice }, { frame }] = [shown.growth, shown.data];
    const lit = box ?? advice?.box;
    surface.mark(
      lit && h("i", { class: "lit", style: placed(lit, frame) }),
      advice?.best && !advice.is_best && cutLine(advice.box, advice.best, frame, "advised"),
    );
  }

  /** @type {(data: Data, growth: Growth) => import("../../shared/dom.js").Child[]} */
  function trees(data, { yours, algorithm, cuts }) {
    if (!algorithm) {
      const key = !cuts.length ? "first" : data.classes ? "key_classes" : "key_numbers";
      return [questionDiagram(t, data, yours.root, light), hint(t(`grow.${key}`))];
    }
    if (!cuts.length) return [hint(t("grow.cut_first"))];
    const pair = [contender(app, data, yours, "yours"), contender(app, data, algorithm, "its")];
    return [
      h("div", { class: "contenders" }, ...pair),
      hint(`${t("grow.best_first")} ${algorithm.leaves < yours.leaves ? t("grow.stopped") : ""}`),
    ];
  }

  const follow = stage.follow("grow", (growth) => {
    const { result, settings } = stage.shown;
    const data = wholeMap(result.data);
    const { yours, cuts } = growth;
    shown = { growth, asked: settings.get("cuts"), data };
    surface.show(data, yours, state.isLocked("cuts") ? [] : growth.open_leaves);
    light();
    tools.show(data, settings.has("cuts"));
    const leaves = figure(
      String(yours.leaves),
      t(cuts.length ? "grow.leaves" : "grow.leaf"),
      t("grow.about_leaves"),
    );
    refill(figures, ...errorFigures(t, data, yours), leaves);
    fill(legend, ...(data.classes ?? []).map((_, label) => classTag(data.classes, label)));
    legend.classList.toggle("short", data.generated && data.classes?.length === 2);
    [pane.hidden, advice.element.hidden] = [Boolean(growth.advice), !growth.advice];
    if (growth.advice) advice.show(data, growth.advice, state.offers("cuts", advised(growth.advice).join()));
    else fill(pane, ...trees(data, growth));
    fill(notes, ...growth.notes.map((text) => hint(text)));
  });
  // The algorithm's choice would give a lesson's prediction away.
  return () => follow(stage.shown.settings.isVeiled ? { rival: null } : {});
}
