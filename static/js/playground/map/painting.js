/** A scene's dense layers, on a canvas: Plotly would take several frames to draw them. */

/** @import {Scene} from "./scene.js" */
/** @import {Palette} from "../../shared/look.js" */
import { h } from "../../shared/dom.js";
import { CROSS, MINUS, PLUS, SLASH, sprite } from "./markers.js";
import { inUnits, isMistake, positionsOf, segmentsOf, targetRamp } from "./scene.js";
import { rampColour, shadeOnto } from "./shading.js";

/** @typedef {{pen: CanvasRenderingContext2D, view: number[], unit: number, colours: Palette}} Easel */

const TYPICAL_WIDTH = 300; // CSS pixels; lines and dots grow gently with the map
const SHADES = 12; // of a residual's colour, each of which is a sprite
const cells = h("canvas");
/** The dots are the same on every panel, so they are drawn once. */
const sharedDots = { canvas: h("canvas"), key: /** @type {unknown[]} */ ([]) };

/** From the axes' units to pixels. @param {Easel} easel */
function projection({ pen, view: [left, right, bottom, top] }) {
  const [across, up] = [pen.canvas.width / (right - left), pen.canvas.height / (top - bottom)];
  return {
    x: (/** @type {number} */ x) => (x - left) * across,
    y: (/** @type {number} */ y) => (top - y) * up,
  };
}

/** As x, y, width and height in pixels. @type {(easel: Easel, box: number[]) => [number, number, number, number]} */
function rectangle(easel, [left, right, bottom, top]) {
  const { x, y } = projection(easel);
  return [x(left), y(top), x(right) - x(left), y(bottom) - y(top)];
}

/** @type {(easel: Easel, scene: Scene) => void} */
function paintLines(easel, { lines, data }) {
  const { pen, unit, colours } = easel;
  const [left, top, width, height] = rectangle(easel, data.frame);
  const crowd = lines.reduce((sum, { grid }) => sum + (grid.shape.length === 3 ? 1 : grid.shape[0]), 0);
  const styles = {
    main: { strokeStyle: colours.ink, lineWidth: (data.classes ? 1.15 : 2) * unit, globalAlpha: 0.88 },
    // A line of one device pixel takes a path that is many times faster, and there may be 200 of these.
    thin: {
      strokeStyle: colours.accent,
      lineWidth: 1,
      globalAlpha: Math.min(0.8, (1.3 * unit) / Math.sqrt(crowd)),
      lineCap: "butt",
    },
    zero: { strokeStyle: colours.muted, lineWidth: unit, globalAlpha: 0.6 },
    ideal: { strokeStyle: colours.ideal, lineWidth: 4.5 * unit, globalAlpha: 0.7 },
  };
  for (const { grid, style } of lines) {
    const segments = segmentsOf(grid, data.frame);
    Object.assign(pen, { lineCap: style === "ideal" ? "round" : "square" }, styles[style]);
    pen.beginPath();
    for (let at = 0; at < segments.length; at += 4) {
      pen.moveTo(left + segments[at] * width, top + (1 - segments[at + 1]) * height);
      pen.lineTo(left + segments[at + 2] * width, top + (1 - segments[at + 3]) * height);
    }
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

/** @type {(count: number, unit: number) => number} */
const radiusFor = (count, unit) => unit * Math.max(1.1, Math.min(3.6, 13 / count ** 0.28));

/** @type {(easel: Easel, scene: Scene, markerOf: (index: number) => HTMLCanvasElement | undefined) => void} */
function stamp(easel, { dots, data }, markerOf) {
  if (!dots) return;
  const { x, y } = projection(easel);
  const [xs, ys] = positionsOf(dots, data);
  for (let index = 0; index < xs.length; index++) {
    const marker = markerOf(index);
    if (marker)
      easel.pen.drawImage(
        marker,
        Math.round(x(xs[index]) - marker.width / 2),
        Math.round(y(ys[index]) - marker.height / 2),
      );
  }
}

/** All of one size, since no point weighs more. On a map, each is its sign, as deep as it is large. @type {(easel: Easel, scene: Scene, residuals: NonNullable<Scene["residuals"]>) => void} */
function paintResiduals(easel, scene, { values, ramp }) {
  const { unit, colours } = easel;
  const radius = radiusFor(values.length, unit);
  // A residual near zero is the colour of the paper, so its rim has to show it.
  const rims = [ramp.low, ramp.high].map((end) => `rgb(${rampColour(end, ramp, colours, 0.55)})`);
  stamp(easel, scene, (index) => {
    const value = values[index];
    if (value === undefined) return undefined;
    const amount = scene.ownWindow ? Math.sign(value) : Math.round((SHADES * value) / ramp.high) / SHADES;
    const colour = `rgb(${rampColour(amount * ramp.high, ramp, colours)})`;
    const isLeftOut = scene.sizes?.[index] === 0;
    if (isLeftOut) return sprite(0, 0.7 * radius, null, scene.ownWindow ? colour : colours.muted, 0.7 * unit);
    if (scene.ownWindow) return sprite(0, radius, colour, colours.edge, radius / 2);
    return sprite(value < 0 ? MINUS : PLUS, 1.2 * radius, colour, rims[Number(value >= 0)], unit);
  });
  strikeCorrupted(easel, scene, radius);
}

/** @type {(easel: Easel, scene: Scene, answers: ArrayLike<number>) => void} */
function paintDots(easel, scene, answers) {
  if (scene.residuals) return paintResiduals(easel, scene, scene.residuals);
  const { unit, colours } = easel;
  const { data, sizes } = scene;
  const radius = radiusFor(sizes?.length ?? answers.length, unit);
  const ramp = data.features.length > 1 && targetRamp(data);
  const plain = colours.classes.map((colour, label) =>
    sprite(label, radius, colour, colours.edge, radius / 2),
  );
  stamp(easel, scene, (index) => {
    const size = sizes ? sizes[index] : 1;
    if (size === undefined) return undefined;
    if (data.classes && !sizes) return plain[answers[index]];
    const label = data.classes ? answers[index] : 0;
    const tint =
      ramp && rampColour(inUnits(data.target, answers[index]), ramp, colours, 1).map((value) => value | 15);
    const colour = tint ? `rgb(${tint})` : colours.classes[label];
    // On a surface, a dot of the right colour looks hollow already.
    if (!size) return sprite(tint ? CROSS : label, radius, null, tint ? colours.ink : colour, 0.9 * unit);
    const grown = Math.max(unit, Math.round(2 * radius * Math.min(5, Math.sqrt(size))) / 2);
    if (scene.outlined?.[index]) return sprite(label, grown, colour, colours.ink, 2.2 * unit);
    return sprite(label, grown, colour, tint ? colours.muted : colours.edge, radius / 2);
  });
  strikeCorrupted(easel, scene, radius);
}

/** @type {(easel: Easel, scene: Scene, radius: number) => void} */
function strikeCorrupted(easel, scene, radius) {
  if (!scene.dots?.corrupted) return;
  const [{ unit, colours }, { sizes, residuals }] = [easel, scene];
  const struck = new Set(scene.dots.corrupted.values);
  const slash = sprite(SLASH, 1.5 * radius, null, colours.ink, Math.min(1.1 * unit, radius / 2));
  stamp(easel, scene, (index) =>
    struck.has(index) && (!sizes || sizes[index] > 0) && index < (residuals?.values.length ?? Infinity)
      ? slash
      : undefined,
  );
}

/** @type {(easel: Easel, scene: Scene, answers: ArrayLike<number>) => void} */
function paintSharedDots(easel, scene, answers) {
  const { width, height } = easel.pen.canvas;
  const axes = JSON.stringify([scene.data.features, scene.data.target]);
  const key = [
    scene.dots?.coordinates,
    answers,
    scene.sizes,
    scene.outlined,
    scene.residuals,
    String(easel.view),
    axes,
    width,
    height,
    easel.colours,
  ];
  if (key.some((part, index) => part !== sharedDots.key[index])) {
    const { canvas } = sharedDots;
    const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    if (canvas.width === width && canvas.height === height) pen.clearRect(0, 0, width, height);
    else Object.assign(canvas, { width, height });
    paintDots({ ...easel, pen }, scene, answers);
    sharedDots.key = key;
  }
  easel.pen.drawImage(sharedDots.canvas, 0, 0);
}

/** A mistake may be on a point that is not among the dots, so it brings its own marker. @type {(easel: Easel, scene: Scene) => void} */
function paintRings(easel, scene) {
  const { rings } = scene;
  if (!rings || !scene.dots) return;
  const { unit, colours } = easel;
  const radius = radiusFor(scene.dots.answers.values.length, unit);
  const ring = sprite(0, 1.75 * radius, colours.paper, colours.ink, 2 * Math.min(unit, radius / 2.4));
  const markers = colours.classes.map((colour, label) => sprite(label, radius, colour, colour, 0.1));
  for (const markerOf of [() => ring, (/** @type {number} */ label) => markers[label]]) {
    stamp(easel, { ...scene, dots: rings.dots }, (index) =>
      isMistake(rings, index) ? markerOf(rings.dots.answers.values[index]) : undefined,
    );
  }
}

/** Four ticks aim at the point that the slice passes through, so that it is not taken for a mistake's ring. @type {(easel: Easel, point: number[]) => void} */
function paintChosenPoint(easel, point) {
  const [{ pen, unit, colours }, { x, y }] = [easel, projection(easel)];
  pen.beginPath();
  for (const [across, down] of [
    [1, 0],
    [-1, 0],
    [0, 1],
    [0, -1],
  ]) {
    pen.moveTo(x(point[0]) + 6 * unit * across, y(point[1]) + 6 * unit * down);
    pen.lineTo(x(point[0]) + 13 * unit * across, y(point[1]) + 13 * unit * down);
  }
  Object.assign(pen, { strokeStyle: colours.paper, lineWidth: 5.5 * unit, lineCap: "round" }).stroke();
  Object.assign(pen, { strokeStyle: colours.ink, lineWidth: 2.5 * unit }).stroke();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Scene} scene
 * @param {number[]} view The part of the plane to show: left, right, bottom, top.
 * @param {Palette} colours
 * @param {number} density Device pixels for each CSS pixel.
 */
export function paint(canvas, scene, view, colours, density) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));
  const unit = density * Math.sqrt(canvas.width / density / TYPICAL_WIDTH);
  const easel = { pen, view, unit, colours };
  pen.fillStyle = colours.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  if (scene.shading)
    pen.drawImage(
      shadeOnto(cells, scene.shading, colours, scene.ramp),
      ...rectangle(easel, scene.data.frame),
    );
  const answers = scene.dots?.answers.values;
  if (answers) paintSharedDots(easel, scene, answers);
  paintLines(easel, scene);
  paintRings(easel, scene);
  if (scene.dots && scene.data.slice?.point) paintChosenPoint(easel, scene.data.slice.point);
  if (scene.box) {
    Object.assign(pen, {
      fillStyle: colours.paper,
      globalAlpha: 0.65,
      strokeStyle: colours.accent,
      lineWidth: 3 * unit,
    });
    pen.beginPath();
    pen.rect(0, 0, canvas.width, canvas.height);
    pen.rect(...rectangle(easel, scene.box));
    pen.fill("evenodd");
    pen.globalAlpha = 1;
    pen.strokeRect(...rectangle(easel, scene.box));
  }
}
