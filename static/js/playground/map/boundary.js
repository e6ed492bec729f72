/** The decision boundary of a grid of classes, by marching squares. */

/** @import {Dense} from "../../shared/types.js" */
import { cellsOf, shade } from "./cells.js";

/** Where in a row the next square begins whose corners differ, or else the row's last cell. @type {(winner: Uint8Array, side: number, cell: number, last: number) => number} */
function nextMixed(winner, side, cell, last) {
  const label = winner[cell];
  if (winner[cell + side] !== label) return cell;
  let at = cell;
  while (at < last && winner[at + 1] === label && winner[at + side + 1] === label) at++;
  return at;
}

/** The outermost centres stretch to the frame, so that lines reach its edge. @type {(at: number, side: number) => number} */
const place = (at, side) => (at <= 0 ? 0 : at >= side - 1 ? 1 : (at + 0.5) / side);

/** How far from one cell's centre to the next the winner changes. @type {(grid: Dense, winner: Uint8Array, from: number, to: number) => number} */
function crossing(grid, winner, from, to) {
  const before = shade(grid, winner[from], from) - shade(grid, winner[to], from);
  const after = shade(grid, winner[to], to) - shade(grid, winner[from], to);
  return before / (before + after);
}

/** Where the boundary meets a square's bottom, left, right and top, as x, y. @type {(grid: Dense, winner: Uint8Array, column: number, row: number) => number[]} */
function crossingsOf(grid, winner, column, row) {
  const side = grid.shape[1];
  const found = [];
  for (let edge = 0; edge < 4; edge++) {
    const isLevel = edge === 0 || edge === 3;
    const x = edge === 2 ? column + 1 : column;
    const y = edge === 3 ? row + 1 : row;
    const from = y * side + x;
    const to = from + (isLevel ? 1 : side);
    if (winner[from] === winner[to]) continue;
    const along = crossing(grid, winner, from, to);
    found.push(place(isLevel ? x + along : x, side), place(isLevel ? y : y + along, side));
  }
  return found;
}

/** Lengthens an earlier segment, if this one goes straight on from it along an axis. @type {(segments: number[], at: number, next: number[]) => boolean} */
function extend(segments, at, next) {
  if (at < 0 || segments[at + 2] !== next[0] || segments[at + 3] !== next[1]) return false;
  const isUpright = segments[at] === next[0] && next[0] === next[2];
  if (!isUpright && !(segments[at + 1] === next[1] && next[1] === next[3])) return false;
  segments[at + 2] = next[2];
  segments[at + 3] = next[3];
  return true;
}

/** @type {WeakMap<Dense, number[]>} */
const traced = new WeakMap();

/**
 * Segments x0, y0, x1, y1, in fractions of the frame. A tree's straight edge is one, since each costs time to stroke.
 * @param {Dense} grid
 */
export function boundaryOf(grid) {
  const known = traced.get(grid);
  if (known) return known;
  const { side, winner } = cellsOf(grid);
  /** @type {number[]} */
  const segments = [];
  const latestIn = new Int32Array(side).fill(-1); // for each column, its latest segment
  for (let row = 0; row < side - 1; row++) {
    const first = row * side;
    const last = first + side - 1;
    let latest = -1;
    for (let cell = first; cell < last; cell++) {
      cell = nextMixed(winner, side, cell, last);
      if (cell === last) break;
      const column = cell - first;
      const ends = crossingsOf(grid, winner, column, row);
      if (ends.length > 4) {
        for (let at = 0; at < ends.length; at += 2)
          segments.push(ends[at], ends[at + 1], place(column + 0.5, side), place(row + 0.5, side));
      } else if (!extend(segments, latest, ends) && !extend(segments, latestIn[column], ends)) {
        latest = latestIn[column] = segments.length;
        segments.push(ends[0], ends[1], ends[2], ends[3]);
      }
    }
  }
  traced.set(grid, segments);
  return segments;
}
