/** One round of a class, or two side by side: the trees, their vote as a map, and who did best. */

/** @import {ClassResult, ClassRound, SmallTree} from "../../shared/api.d.ts" */
/** @import {App} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
import { fill, h, setText } from "../../shared/dom.js";
import { count } from "../../shared/format.js";
import { paint } from "../map/painting.js";
import { modelScene } from "../map/scene.js";
import { headlineCaption } from "../wording.js";
import { gallery, paintLeaves } from "./gallery.js";
import { longestBar, standings, verdict } from "./standings.js";

const MAP_PIXELS = 720;
const USUAL_WIDTH = 240; // CSS pixels, for a map that is hidden
const LARGE_TINT = 0.45;

/** @typedef {{title: string, round: ClassRound | null, hidesPoints?: boolean}} Titled A round is null until its first tree. */

/**
 * While a round is open the points are hidden, as students are to go by their own samples.
 * @type {(data: Data, round: ClassResult | null, hidesPoints?: boolean) => import("../map/scene.js").Scene}
 */
export const voteScene = (data, round, hidesPoints) => ({
  ...modelScene(data, round?.grid),
  ...(hidesPoints && { dots: undefined }),
});

/** With no axes. @param {App} app @param {string} label */
export function plainMap({ look }, label) {
  const canvas = h("canvas", { width: MAP_PIXELS, height: MAP_PIXELS });
  return {
    element: h("div", { class: "small-map", role: "img", "aria-label": label }, canvas),
    /** @param {import("../map/scene.js").Scene} scene */
    show(scene) {
      const density = MAP_PIXELS / (canvas.clientWidth || USUAL_WIDTH);
      paint(canvas, scene, scene.data.frame, look.palette, density);
    },
  };
}

/** @param {App} app @param {number} [own] The reader's seat. */
function roundCard(app, own) {
  const { look, t } = app;
  const [heading, size, outcome] = [
    h("h3"),
    h("span", { class: "class-size" }),
    h("p", { class: "class-verdict" }),
  ];
  const [map, bars, tiles] = [plainMap(app, t("crowd.vote")), standings(t), gallery(app, enlarge)];
  const large = h("canvas", { width: MAP_PIXELS, height: MAP_PIXELS });
  const name = h("b");
  const lent = h("div", { class: "lent", onpointerdown: () => enlarge(null) }, large, name);
  tiles.element.dataset.awaits = t("crowd.awaits_trees");
  map.element.dataset.awaits = t("crowd.awaits_vote");
  /** @type {Data} */
  let shown;

  /** @param {SmallTree | null} tree */
  function enlarge(tree) {
    if (!tree) return lent.remove();
    paintLeaves(large, tree.leaves, shown, look.palette, LARGE_TINT);
    setText(
      name,
      `${tree.seat === own ? t("crowd.you") : t("crowd.seat", { seat: tree.seat })} · ${tree.text}`,
    );
    map.element.append(lent);
  }

  const element = h(
    "div",
    { class: "class-round" },
    h("div", { class: "class-head" }, heading, size),
    tiles.element,
    map.element,
    h("div", { class: "class-scores" }, bars.element, outcome),
  );
  return {
    element,
    /** @type {(data: Data, titled: Titled, longest: number) => void} */
    show(data, { title, round, hidesPoints }, longest) {
      if (shown?.train !== data.train) enlarge(null);
      shown = data;
      const trees = round?.trees ?? 0;
      setText(heading, title);
      setText(size, t(trees === 1 ? "crowd.tree" : "crowd.trees", { count: count(trees) }));
      setText(outcome, round ? verdict(t, round) : t("crowd.waiting"));
      map.show(voteScene(data, round, hidesPoints));
      tiles.show(data, round, own);
      bars.show(round, longest);
      element.dataset.trees = String(trees);
    },
  };
}

/** @param {App} app @param {number} [own] The reader's seat, if they have a tree here. */
export function classRounds(app, own) {
  const { t } = app;
  const cards = [roundCard(app, own), roundCard(app, own)];
  const [row, method] = [h("div", { class: "class-rounds" }), h("p", { class: "hint class-method" })];
  return {
    element: h("div", { class: "class-board" }, row, method),
    /** @type {(data: Data, rounds: Titled[], notes: string[]) => void} */
    show(data, rounds, notes) {
      if (row.childElementCount !== rounds.length)
        fill(row, ...cards.slice(0, rounds.length).map(({ element }) => element));
      const longest = longestBar(rounds.map(({ round }) => round));
      for (const [index, each] of rounds.entries()) cards[index].show(data, each, longest);
      const draws = rounds.find(({ round }) => round)?.round?.draws;
      const words = { draws: draws ?? 0, rows: count(data.sizes.train), measure: headlineCaption(t, data) };
      setText(method, [draws ? t("crowd.method", words) : "", ...notes].join(" "));
    },
  };
}
