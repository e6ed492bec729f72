/** A grid as an image: classes by vote share, numbers on a colour ramp. */

/** @import {Dense} from "../../shared/types.js" */
/** @import {Palette} from "../../shared/look.js" */
import { channels } from "../../shared/look.js";
import { cellsOf, FULL, valueAt } from "./cells.js";

/** @typedef {{low: number, high: number, heat?: boolean, label?: number, depth?: number}} Ramp Heat rises from nothing; others diverge, from grey to one class's colour if they have its label. */

const FAINTEST = 0.07;
const DEEPEST = 0.4;
const HATCH = 5;
/** Used again, or a drag would keep the garbage collector busy. */
let image = new ImageData(1, 1);

/** @type {(from: string, to: string, amount: number) => number[]} */
function mixed(from, to, amount) {
  const target = channels(to);
  return channels(from).map((value, index) => Math.round(value + (target[index] - value) * amount));
}

/** As one little-endian pixel. @param {number[]} colour */
const pixel = ([red, green, blue]) => (255 << 24) | (blue << 16) | (green << 8) | red;

/** @type {(value: number, ramp: Ramp, colours: Palette, depth?: number) => number[]} */
export function rampColour(
  value,
  { low, high, heat, label, depth: own },
  colours,
  depth = own ?? (label === undefined ? 0.8 : 0.5),
) {
  // An estimate that scatters about zero has to show both of its sides, or the noise looks like bias.
  if (heat && value < 0)
    return mixed(colours.paper, colours.muted, Math.sqrt(Math.min(1, -value / (high || 1))));
  const along = Math.max(0, Math.min(1, (value - low) / (high - low || 1)));
  // The root keeps small amounts visible beside a few large ones.
  if (heat) return mixed(colours.paper, colours.accent, Math.sqrt(along));
  const ends = label === undefined ? colours.classes : [colours.muted, colours.classes[label]];
  return mixed(colours.paper, ends[along > 0.5 ? 1 : 0], depth * Math.abs(2 * along - 1));
}

/** @type {WeakMap<Palette, Int32Array>} */
const tints = new WeakMap();

/** For each class and lead. One fixed scale serves every panel. @param {Palette} colours */
function tintsOf(colours) {
  const table =
    tints.get(colours) ??
    Int32Array.from({ length: colours.classes.length << 8 }, (_, index) =>
      pixel(
        mixed(
          colours.paper,
          colours.classes[index >> 8],
          FAINTEST + ((DEEPEST - FAINTEST) * (index & 255)) / FULL,
        ),
      ),
    );
  tints.set(colours, table);
  return table;
}

/** @type {(pixels: Int32Array, grid: Dense, colours: Palette, ramp: Ramp) => void} */
function shadeNumbers(pixels, grid, colours, ramp) {
  const side = grid.shape[1];
  const levels = { ...grid, values: Uint8Array.from({ length: FULL + 1 }, (_, level) => level) };
  const table = Int32Array.from(levels.values, (level) =>
    pixel(rampColour(valueAt(levels, level), ramp, colours)),
  );
  for (let row = 0, cell = 0; row < side; row++) {
    for (let at = (side - 1 - row) * side; cell < (row + 1) * side; )
      pixels[at++] = table[grid.values[cell++]];
  }
}

/** @type {(pixels: Int32Array, grid: Dense, colours: Palette) => void} */
function shadeClasses(pixels, grid, colours) {
  const { side, winner, lead } = cellsOf(grid);
  const table = tintsOf(colours);
  const ties = [0.3, 0.08].map((amount) => pixel(mixed(colours.paper, colours.muted, amount)));
  for (let row = 0, cell = 0; row < side; row++) {
    for (let column = 0, at = (side - 1 - row) * side; column < side; column++, cell++) {
      pixels[at++] = lead[cell]
        ? table[(winner[cell] << 8) | lead[cell]]
        : ties[(row + column) % HATCH < 2 ? 0 : 1];
    }
  }
}

/**
 * Draws a grid on a canvas with one pixel for each cell.
 * @param {HTMLCanvasElement} canvas
 * @param {Dense} grid
 * @param {Palette} colours
 * @param {Ramp} [ramp] For numbers.
 */
export function shadeOnto(canvas, grid, colours, ramp) {
  const side = grid.shape[1];
  if (image.width !== side) image = new ImageData(side, side);
  const pixels = new Int32Array(image.data.buffer);
  if (ramp) shadeNumbers(pixels, grid, colours, ramp);
  else shadeClasses(pixels, grid, colours);
  if (canvas.width !== side || canvas.height !== side) Object.assign(canvas, { width: side, height: side });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
