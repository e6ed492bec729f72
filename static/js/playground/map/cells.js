/** Reading a grid: who wins each cell, and by how much. */

/** @import {Dense} from "../../shared/types.js" */

export const FULL = 254;

/** @typedef {{side: number, classes: number, winner: Uint8Array, lead: Uint8Array, tied: number}} Cells */

/** @type {WeakMap<Dense, Cells>} */
const read = new WeakMap();

/** @type {(grid: Dense, label: number, cell: number) => number} */
export function shade(grid, label, cell) {
  if (grid.shape[0] > 1) return grid.values[label * grid.shape[1] ** 2 + cell];
  return label ? grid.values[cell] : FULL - grid.values[cell];
}

/** Fills in `winner` and `lead` for two classes, and counts the ties. @type {(values: Dense["values"], winner: Uint8Array, lead: Uint8Array) => number} */
function rankTwo(values, winner, lead) {
  let tied = 0;
  for (let cell = 0; cell < lead.length; cell++) {
    const margin = 2 * values[cell] - FULL;
    winner[cell] = margin > 0 ? 1 : 0;
    lead[cell] = margin > 0 ? margin : -margin;
    tied += margin === 0 ? 1 : 0;
  }
  return tied;
}

/** The same for a plane of each class. @type {typeof rankTwo} */
function rankMany(values, winner, lead) {
  const count = lead.length;
  let tied = 0;
  for (let cell = 0; cell < count; cell++) {
    let best = values[cell];
    let second = 0;
    for (let label = 1, at = cell + count; at < values.length; label++, at += count) {
      const value = values[at];
      if (value > best) {
        second = best;
        best = value;
        winner[cell] = label;
      } else if (value > second) second = value;
    }
    lead[cell] = best - second;
    tied += best === second ? 1 : 0;
  }
  return tied;
}

/** `lead` is how far the winner is ahead of the runner-up; zero is a tie. @param {Dense} grid */
export function cellsOf(grid) {
  const known = read.get(grid);
  if (known) return known;
  const [planes, side] = grid.shape;
  const [winner, lead] = [new Uint8Array(side * side), new Uint8Array(side * side)];
  const tied = (planes > 1 ? rankMany : rankTwo)(grid.values, winner, lead);
  const cells = { side, classes: Math.max(2, planes), winner, lead, tied };
  read.set(grid, cells);
  return cells;
}

/** A regression value, or another measured quantity. @type {(grid: Dense, index: number) => number} */
export function valueAt(grid, index) {
  const [low, high] = /** @type {number[]} */ (grid.range);
  return low + (grid.values[index] / (grid.shape.length === 3 ? FULL : 1)) * (high - low);
}

/** @type {(grid: Dense, cell: number) => number} */
export const winningShare = (grid, cell) => shade(grid, cellsOf(grid).winner[cell], cell) / FULL;

/**
 * The cell at a spot, given as fractions of the frame; null outside it.
 * @type {(grid: Dense, across: number, up: number) => number | null}
 */
export function cellAt(grid, across, up) {
  const side = grid.shape[1];
  const [column, row] = [Math.floor(across * side), grid.shape.length === 3 ? Math.floor(up * side) : 0];
  return Math.min(column, row) < 0 || Math.max(column, row) >= side ? null : row * side + column;
}
