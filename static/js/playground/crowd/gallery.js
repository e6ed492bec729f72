/** Every student's tree as a small map, in the order of arrival. They shrink so that all stay in sight. */

/** @import {ClassRound, SmallTree} from "../../shared/api.d.ts" */
/** @import {App} from "../../shared/app.js" */
/** @import {Palette} from "../../shared/look.js" */
/** @import {Data} from "../../shared/types.js" */
import { h } from "../../shared/dom.js";
import { targetRamp } from "../map/scene.js";
import { rampColour } from "../map/shading.js";

const SIDE = 200; // what the leaves' places count up to
const FEWEST_COLUMNS = 3;
const PIXELS = { across: 900, least: 48 }; // of the whole gallery, and of one tile
const MOST_ANIMATED = 30; // arrivals at once; each takes a layer of its own
const TINT = 0.62;

/** @type {(canvas: HTMLCanvasElement, leaves: number[][], data: Data, colours: Palette, tint?: number) => void} */
export function paintLeaves(canvas, leaves, data, colours, tint = TINT) {
  // Kept off the graphics card, which is slow to take on a thousand canvases.
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  const [side, ramp, [, , low, high]] = [canvas.width, targetRamp(data), data.frame];
  const isCurve = data.features.length === 1;
  const pixel = (/** @type {number} */ place) => Math.round((place * side) / SIDE);
  Object.assign(pen, { globalAlpha: 1, fillStyle: colours.paper });
  pen.fillRect(0, 0, side, side);
  Object.assign(pen, { lineWidth: Math.max(1, side / 200), strokeStyle: colours.paper });
  for (const [left, right, bottom, top, answer] of leaves) {
    const [x, width] = [pixel(left), pixel(right) - pixel(left)];
    if (isCurve) {
      const thickness = Math.sqrt(side) * 0.6;
      pen.fillStyle = colours.accent;
      pen.fillRect(x, (side * (high - answer)) / (high - low) - thickness / 2, width, thickness);
      continue;
    }
    const [y, height] = [side - pixel(top), pixel(top) - pixel(bottom)];
    pen.globalAlpha = ramp ? 1 : tint;
    pen.fillStyle = ramp ? `rgb(${rampColour(answer, ramp, colours)})` : colours.classes[answer];
    pen.fillRect(x, y, width, height);
    pen.strokeRect(x, y, width, height);
  }
}

/**
 * @param {App} app
 * @param {(tree: SmallTree | null) => void} point Told which tree is pointed at.
 */
export function gallery({ look, t }, point) {
  /** @type {Map<number, {canvas: HTMLCanvasElement, tree: SmallTree, painted: string}>} */
  const tiles = new Map();
  const element = h("div", { class: "class-gallery", role: "img" });
  element.addEventListener("pointerover", ({ target }) => {
    const tile = target instanceof HTMLElement && tiles.get(Number(target.dataset.seat));
    if (tile) point(tile.tree);
  });
  // A finger leaves as soon as it lifts, so its choice stays until the map is touched.
  element.addEventListener("pointerleave", ({ pointerType }) => pointerType === "mouse" && point(null));
  let [palette, looks] = [look.palette, 0];

  /** @type {(data: Data, round: ClassRound | null, own?: number) => void} */
  function show(data, round, own) {
    const trees = round?.gallery ?? [];
    const seats = new Set(trees.map(({ seat }) => seat));
    for (const [seat, { canvas }] of tiles) {
      if (seats.has(seat)) continue;
      canvas.remove();
      tiles.delete(seat);
    }
    if (palette !== look.palette) [palette, looks] = [look.palette, looks + 1];
    const columns = Math.max(FEWEST_COLUMNS, Math.ceil(Math.sqrt(trees.length)));
    // In powers of two, so that a new column seldom has every tile painted again.
    const side = Math.max(PIXELS.least, 2 ** Math.round(Math.log2(PIXELS.across / columns)));
    const basis = JSON.stringify([looks, side, data.frame, targetRamp(data)]);
    const isAnimated = trees.length - tiles.size <= MOST_ANIMATED;
    for (const tree of trees) {
      const { seat, leaves } = tree;
      const tile = tiles.get(seat) ?? {
        canvas: h("canvas", { "data-seat": seat, class: isAnimated && "arriving" }),
        tree,
        painted: "",
      };
      const [{ canvas }, painted] = [tile, `${basis} ${leaves}`];
      if (!tiles.has(seat)) element[seat === own ? "prepend" : "append"](canvas);
      if (tile.painted !== painted) {
        Object.assign(canvas, { width: side, height: side });
        paintLeaves(canvas, leaves, data, palette);
      }
      canvas.classList.toggle("own", seat === own);
      canvas.classList.toggle("best", seat === round?.best_seat && trees.length > 1);
      tiles.set(seat, { canvas, tree, painted });
    }
    element.style.setProperty("--columns", String(columns));
    element.classList.toggle("curves", data.features.length === 1);
    element.ariaLabel = t("crowd.gallery", { count: trees.length });
  }
  return { element, show };
}
