/** What a map shows, apart from how it is drawn. */

/** @import {Axis, Data, Dense, Dots, Panel} from "../../shared/types.js" */
/** @import {Ramp} from "./shading.js" */
import { coordinate } from "../../shared/format.js";
import { boundaryOf } from "./boundary.js";
import { valueAt } from "./cells.js";

/**
 * @typedef {object} Line A class grid's boundary, or the curves of a grid over one feature.
 * @property {Dense} grid
 * @property {"main" | "thin" | "ideal" | "zero"} style
 *
 * @typedef {object} Scene
 * @property {Data} data
 * @property {Dense} [shading]
 * @property {Ramp} [ramp] The colour scale, for numbers.
 * @property {Line[]} lines
 * @property {Dots} [dots]
 * @property {{dots: Dots, predicted?: Dense}} [rings] Mistakes: these dots, less any that were predicted rightly.
 * @property {ArrayLike<number>} [sizes] The dots' areas; zero marks a dot as left out.
 * @property {ArrayLike<number>} [outlined] Which of the sized dots to pick out.
 * @property {{values: ArrayLike<number>, ramp: Ramp}} [residuals] What the dots show, in place of their answers.
 * @property {boolean} [ownWindow] Its vertical axis is not the other maps', so it shares no zoom or crosshair.
 * @property {boolean} [isLight] It is one of many in a drag, and may have fewer cells.
 * @property {number[]} [box] A rectangle to pick out.
 */

/** @type {(axis: Axis, value: number) => number} */
export const inUnits = (axis, value) => axis.centre + value * axis.spread;

/** With one feature, the target stands on the vertical axis. @type {(data: Data) => (Axis & {categories?: string[] | null})[]} */
export const axesOf = (data) => [data.features[0], data.features[1] ?? data.target];

/** A number on an axis this long, or the category whose band it is in. @type {(axis: {categories?: string[] | null}, value: number, span: number) => string} */
export const placeText = ({ categories }, value, span) =>
  categories?.[Math.max(0, Math.min(categories.length - 1, Math.round(value)))] ?? coordinate(value, span);

/** @type {(data: Data, spot: number[]) => string[]} */
export const spotText = (data, spot) =>
  axesOf(data).map((axis, index) =>
    placeText(axis, spot[index], data.frame[2 * index + 1] - data.frame[2 * index]),
  );

/** @type {WeakMap<Dense, number[]>} */
const bulks = new WeakMap();

/** A scale for the target that a few outliers cannot wash out. @type {(data: Data) => Ramp | undefined} */
export function targetRamp({ classes, train, target }) {
  if (classes) return undefined;
  if (!bulks.has(train.answers)) {
    const thrown = new Set(train.corrupted?.values);
    const sorted = train.answers.values.filter((_, index) => !thrown.has(index)).sort();
    const skipped = Math.floor(0.02 * sorted.length);
    bulks.set(train.answers, [sorted[skipped], sorted[sorted.length - 1 - skipped]]);
  }
  const [low, high] = /** @type {number[]} */ (bulks.get(train.answers)).map((value) =>
    inUnits(target, value),
  );
  return { low, high };
}

/**
 * A model's shading and boundary, or its curve, over the training points.
 * @type {(data: Data, grid: Dense | undefined) => Scene}
 */
export function modelScene(data, grid) {
  const flat = data.features.length === 1;
  return {
    data,
    shading: flat ? undefined : grid,
    ramp: flat ? undefined : targetRamp(data),
    lines: grid && (data.classes || flat) ? [{ grid, style: "main" }] : [],
    dots: data.train,
  };
}

/** @type {(data: Data, panel: Panel) => Scene} */
export const panelsOwnScene = (data, panel) => modelScene(data, panel.fine_grid ?? panel.grid);

/** @type {(bayes: {grid: Dense} | null, data: Data) => Line[]} */
export const idealLine = (bayes, data) =>
  bayes && (data.classes || data.features.length === 1) ? [{ grid: bayes.grid, style: "ideal" }] : [];

/** Segments x0, y0, x1, y1, as fractions of the frame. @type {(grid: Dense, frame: number[]) => number[]} */
export function segmentsOf(grid, [, , bottom, top]) {
  if (grid.shape.length === 3) return boundaryOf(grid);
  const steps = grid.shape[1];
  const segments = [];
  for (let index = 1; index < grid.values.length; index++) {
    const step = index % steps;
    for (const back of step ? [1, 0] : []) {
      segments.push((step - back + 0.5) / steps, (valueAt(grid, index - back) - bottom) / (top - bottom));
    }
  }
  return segments;
}

/** Whether a dot is ringed. @type {(rings: NonNullable<Scene["rings"]>, index: number) => boolean} */
export const isMistake = ({ dots, predicted }, index) =>
  predicted?.values[index] !== dots.answers.values[index];

/** The dots' positions in the axes' units. @type {(dots: Dots, data: Data) => Float64Array[]} */
export function positionsOf({ coordinates, answers }, data) {
  const count = answers.values.length;
  const columns = [
    coordinates.values.subarray(0, count),
    coordinates.shape[0] > 1 ? coordinates.values.subarray(count) : answers.values,
  ];
  return axesOf(data).map((axis, index) =>
    new Float64Array(columns[index]).map((value) => inUnits(axis, value)),
  );
}

/**
 * On a slice, the number of the nearest dot within reach of a spot.
 * @type {(scene: Scene, spot: number[], reach: number[]) => number | null}
 */
export function pointNear({ dots, data }, [x, y], [across, up]) {
  if (!dots?.rows) return null;
  const [xs, ys] = positionsOf(dots, data);
  const distances = xs.map((each, index) => Math.hypot((each - x) / across, (ys[index] - y) / up));
  const least = distances.reduce((a, b) => Math.min(a, b), Infinity);
  return least <= 1 ? dots.rows.values[distances.indexOf(least)] : null;
}
