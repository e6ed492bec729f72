/** Reading a grid: who wins each cell, by how much, and where the winner changes. */

/** @import {Dense} from "../../shared/types.js" */

export const FULL = 254;

/** @typedef {{side: number, classes: number, winner: Uint8Array, lead: Uint8Array, tied: number}} Cells */

/** @type {WeakMap<Dense, Cells>} */
const read = new WeakMap();

/** @type {(grid: Dense, label: number, cell: number) => number} */
function shade(grid, label, cell) {
  const [planes, side] = grid.shape;
  if (planes > 1) return grid.values[label * side * side + cell];
  return label ? grid.values[cell] : FULL - grid.values[cell];
}

/** `lead` is how far the winner is ahead of the runner-up; zero is a tie. @param {Dense} grid */
export function cellsOf(grid) {
  const known = read.get(grid);
  if (known) return known;
  const { values } = grid;
  const [planes, side] = grid.shape;
  const count = side * side;
  const [winner, lead] = [new Uint8Array(count), new Uint8Array(count)];
  let tied = 0;
  for (let cell = 0; cell < count; cell++) {
    let best = planes > 1 ? values[cell] : FULL - values[cell];
    let second = 0;
    for (let label = 1; label < Math.max(2, planes); label++) {
      const value = values[planes > 1 ? label * count + cell : cell];
      if (value > best) {
        second = best;
        best = value;
        winner[cell] = label;
      } else if (value > second) second = value;
    }
    lead[cell] = best - second;
    if (best === second) tied++;
  }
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

/** @type {WeakMap<Dense, number[]>} */
const traced = new WeakMap();

/**
 * The decision boundary by marching squares, as segments x0, y0, x1, y1 in fractions of the frame.
 * @param {Dense} grid
 */
export function boundaryOf(grid) {
  const known = traced.get(grid);
  if (known) return known;
  const { side, winner } = cellsOf(grid);
  /** @type {number[]} */
  const segments = [];
  // The outermost centres stretch to the frame, so that lines reach its edge.
  const place = (/** @type {number} */ at) => (at <= 0 ? 0 : at >= side - 1 ? 1 : (at + 0.5) / side);
  for (let row = 0; row < side - 1; row++) {
    for (let cell = row * side; cell < (row + 1) * side - 1; cell++) {
      const label = winner[cell];
      if (winner[cell + 1] === label && winner[cell + side] === label && winner[cell + side + 1] === label)
        continue;
      const corners = [cell, cell + 1, cell + side + 1, cell + side, cell];
      const crossings = [];
      for (let edge = 0; edge < 4; edge++) {
        const [from, to] = [corners[edge], corners[edge + 1]];
        if (winner[from] === winner[to]) continue;
        const before = shade(grid, winner[from], from) - shade(grid, winner[to], from);
        const after = shade(grid, winner[to], to) - shade(grid, winner[from], to);
        const along = before / (before + after);
        const [x, y] = [from % side, Math.floor(from / side)];
        crossings.push(place(x + along * ((to % side) - x)), place(y + along * (Math.floor(to / side) - y)));
      }
      if (crossings.length === 4) segments.push(crossings[0], crossings[1], crossings[2], crossings[3]);
      else {
        const [x, y] = [place((cell % side) + 0.5), place(row + 0.5)];
        for (let at = 0; at < crossings.length; at += 2)
          segments.push(crossings[at], crossings[at + 1], x, y);
      }
    }
  }
  traced.set(grid, segments);
  return segments;
}
