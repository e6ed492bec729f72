/** A map: Plotly's axes and zoom over a canvas, with a crosshair that all maps share. */

import { CONFIG, plain } from "../../shared/charts.js";
/** @import {Data, Dense} from "../../shared/types.js" */
/** @import {Scene} from "./scene.js" */
import { fill, h } from "../../shared/dom.js";
import { decimal, percent } from "../../shared/format.js";
import { debounced, throttled } from "../../shared/timing.js";
import { cellAt, cellsOf, FULL, valueAt, winningShare } from "./cells.js";
import { earlyAxes } from "./early_axes.js";
import { listenForGestures } from "./gestures.js";
import { classTag } from "./markers.js";
import { paint } from "./painting.js";
import { axesOf, pointNear, spotText } from "./scene.js";
import { bandTicks, shortened, ticksFor } from "./ticks.js";

// Moving Plotly's ticks costs as much as several whole frames, so they follow the picture.
const AXES_WHEN_STILL = 90; // milliseconds
const AXES_AT_LEAST_EVERY = 700;
const STAND_IN_EVERY = 120;
const MOST_DENSITY = 2;
const SMALLEST_EM = 13; // pixels, however small the map
const [TICK_SIZE, TITLE_SIZE] = [0.78, 0.85]; // ems
const DOT_REACH = { mouse: 6, touch: 12 }; // pixels
const TOUCH = matchMedia("(pointer: coarse)");

/** A surface has only so many shades, and far-out targets lie past its ends. @type {(grid: Dense, cell: number, data: Data) => string} */
function valueText(grid, cell, { far_targets }) {
  const level = grid.values[cell];
  const sign = !far_targets || level % FULL ? "≈" : level ? "≥" : "≤";
  return `${grid.shape.length === 3 ? sign : ""}${decimal(valueAt(grid, cell))}`;
}

/** What a scene says at a spot. @type {(t: import("../../shared/app.js").Translate, scene: Scene, spot: number[]) => import("../../shared/dom.js").Child[]} */
function reading(t, { data, shading, lines, isLight }, [x, y]) {
  const grid = shading ?? lines.find(({ style }) => style === "main")?.grid;
  const [left, right, bottom, top] = data.frame;
  const cell = grid ? cellAt(grid, (x - left) / (right - left), (y - bottom) / (top - bottom)) : null;
  const where = h("small", {}, spotText(data, [x, y]).join(", "));
  // A light grid's cell is not the one that will be read a moment later.
  if (!grid || cell === null || isLight) return [where];
  if (grid.range) return [h("b", {}, valueText(grid, cell, data)), where];
  const { winner, lead } = cellsOf(grid);
  return [
    classTag(data.classes, winner[cell]),
    h("b", {}, lead[cell] ? percent(winningShare(grid, cell), 0) : t("map.tie")),
    where,
  ];
}

export class MapView {
  /** @type {Scene | null} */
  scene = null;
  /** Resolves once Plotly has drawn the axes for the first time. @type {Promise<unknown> | null} */
  ready = null;
  #canvas = h("canvas");
  #cross = h("div", { class: "cross", hidden: true });
  #readout = h("div", { class: "readout", hidden: true });
  #plot = h("div", { class: "plot", "aria-hidden": "true", inert: true });
  /** Stands in for Plotly's axes, before it has arrived and in mid-drag. @type {Element | undefined} */
  #earlyAxes;
  #app;
  #axes = "";
  /** @type {unknown[]} */
  #painted = [];
  #size = 0;
  #resizer = new ResizeObserver(([{ contentRect }]) => {
    this.#size = contentRect.width;
    this.#draw();
  });
  #showPointer = () => this.#point();
  #drawAxesSoon = debounced(
    AXES_WHEN_STILL,
    () => this.scene?.isLight || this.#drawAxes(),
    AXES_AT_LEAST_EVERY,
  );
  #standInSoon = throttled(STAND_IN_EVERY, () => this.scene?.isLight && this.#standIn(this.scene));

  /**
   * @param {import("../playground.js").Playground} app
   * @param {{linked?: boolean, onProbe?: (probe: string) => void, density?: number}} [options] Unlinked maps show another plane.
   */
  constructor(app, { linked = true, onProbe, density } = {}) {
    this.#app = app;
    this.linked = linked;
    this.density = density;
    this.area = h("div", { class: "area" }, this.#canvas, this.#cross, this.#readout);
    this.element = h("div", { class: "map", role: "img", tabindex: linked && 0 }, this.area, this.#plot);
    this.#resizer.observe(this.element);
    if (!linked) return;
    listenForGestures(
      app,
      this.element,
      this.area,
      () => /** @type {Data} */ (this.scene?.ownWindow ? undefined : this.scene?.data),
      (spot) => this.#choice(spot, onProbe),
    );
    app.pointer.changes.addEventListener("change", this.#showPointer);
  }

  /** @type {(scene: Scene, description: string) => void} */
  show(scene, description) {
    this.scene = scene;
    this.element.ariaLabel = description;
    this.#size ||= this.element.clientWidth;
    this.#draw();
  }

  /** The point that a click here would lay the slice through. @param {number[]} spot */
  #pointAt(spot) {
    const { scene } = this;
    if (!scene?.data.slice || this.#app.state.isLocked("through") || this.#app.pointer.tool) return null;
    const [left, right, bottom, top] = this.#view(scene);
    const share = DOT_REACH[TOUCH.matches ? "touch" : "mouse"] / this.area.clientWidth;
    return pointNear(scene, spot, [share * (right - left), share * (top - bottom)]);
  }

  /** What a click at a spot will do, as the map is now. @type {(spot: number[], onProbe?: (probe: string) => void) => () => void} */
  #choice(spot, onProbe) {
    const { pointer, state } = this.#app;
    const [through, probe] = [
      this.#pointAt(spot),
      pointer.probeAt(spot, /** @type {Scene} */ (this.scene).data),
    ];
    if (through === null) return () => onProbe?.(probe);
    return () => state.set({ through, slice: null, ...(state.get("view") === "votes" ? { probe } : {}) });
  }

  dispose() {
    this.scene = null;
    this.#resizer.disconnect();
    this.#app.pointer.changes.removeEventListener("change", this.#showPointer);
    this.#app.charts.plotly.then((Plotly) => Plotly.purge(this.#plot));
  }

  /** @param {Scene} scene */
  #view = ({ data, ownWindow }) => (this.linked && !ownWindow ? this.#app.pointer.window(data) : data.frame);

  /** Room for ticks, and for titles where the axes have names worth reading. A zoom never changes it. @param {Scene} scene */
  #margins({ data }) {
    const em = Math.max(SMALLEST_EM, Math.min(this.#app.look.palette.fontSize, this.#size / 17));
    const titled = !this.linked || Boolean(data.slice) || !(data.generated || data.is_drawing);
    const [l, b] = titled ? [3.3 * em, 2.7 * em] : [1.5 * em, 1.35 * em];
    return { l: Math.round(l), b: Math.round(b), r: 1, t: Math.round(l) - Math.round(b) + 1, em, titled };
  }

  #draw() {
    const { scene } = this;
    if (!scene || !this.#size) return;
    const [view, colours, { l, r, t: top }] = [
      this.#view(scene),
      this.#app.look.palette,
      this.#margins(scene),
    ];
    const side = Math.floor(this.#size) - l - r;
    const density = this.density ?? Math.min(devicePixelRatio, MOST_DENSITY);
    const { shading, dots, rings, sizes, box, ramp, lines, data } = scene;
    const words = JSON.stringify([
      view,
      data.frame,
      data.features,
      data.target,
      data.slice?.point,
      box,
      ramp,
      side,
    ]);
    const key = [
      words,
      colours,
      shading,
      dots?.coordinates,
      dots?.answers,
      rings?.dots.coordinates,
      rings?.predicted,
      sizes,
      scene.isLight,
      scene.outlined,
      scene.residuals,
      ...lines.map(({ grid }) => grid),
    ];
    if (key.length !== this.#painted.length || key.some((part, index) => part !== this.#painted[index])) {
      const pixels = Math.round(side * density);
      if (this.#canvas.width !== pixels || this.#canvas.height !== pixels)
        Object.assign(this.#canvas, { width: pixels, height: pixels });
      this.area.style.cssText = `left:${l}px;top:${top}px;width:${side}px;height:${side}px`;
      paint(this.#canvas, scene, view, colours, density);
      this.#painted = key;
      if (!this.ready) this.ready = this.#drawAxes();
      else if (scene.isLight) this.#standInSoon();
      else this.#drawAxesSoon();
    }
    this.#point();
  }

  /** Labels too long for the left margin turn to run along their axis. @param {Scene} scene */
  #axesFor(scene) {
    const { charts } = this.#app;
    const [view, { em, titled, l, r, t, b }] = [this.#view(scene), this.#margins(scene)];
    const [length, measure] = [Math.floor(this.#size) - l - r, charts.measurer(TICK_SIZE * em)];
    const [yRange, yRoom] = [view.slice(2), { length, before: b, after: t }];
    const [across, up] = axesOf(scene.data).map(({ categories }) =>
      categories ? bandTicks(categories) : ticksFor,
    );
    const upright = up(yRange, yRoom, () => em);
    const turned = upright.some(({ text }) => measure(text) > l - 2 - (titled ? 1.2 * em : 0));
    const ticks = [
      across(view.slice(0, 2), { length, before: l - em, after: r }, measure),
      turned ? up(yRange, { ...yRoom, before: 0 }, measure) : upright,
    ];
    return axesOf(scene.data).map(({ name }, index) => ({
      ...{ showgrid: false, zeroline: false, fixedrange: !this.linked, type: "linear" },
      range: view.slice(2 * index, 2 * index + 2),
      tickvals: ticks[index].map(({ value }) => value),
      ticktext: ticks[index].map(({ text }) => plain(text)),
      tickangle: index && turned ? -90 : 0,
      tickfont: { size: TICK_SIZE * em },
      title: {
        text: titled ? plain(shortened(name, length, charts.measurer(TITLE_SIZE * em))) : "",
        font: { size: TITLE_SIZE * em },
        standoff: 3,
      },
    }));
  }

  /** @param {Scene} scene */
  #layout(scene) {
    const [[xaxis, yaxis], { l, r, t, b }] = [this.#axesFor(scene), this.#margins(scene)];
    const size = Math.floor(this.#size);
    return {
      ...this.#app.charts.baseLayout(),
      width: size,
      height: size,
      margin: { l, r, t, b },
      xaxis,
      yaxis,
      hovermode: false,
    };
  }

  /** @param {Scene} scene */
  #standIn(scene) {
    const layout = this.#layout(scene);
    this.#earlyAxes?.remove();
    const isNeeded = JSON.stringify(layout) !== this.#axes;
    if (isNeeded) this.#earlyAxes = this.element.appendChild(earlyAxes(layout, this.#app.charts));
    this.#plot.style.opacity = isNeeded ? "0" : "";
  }

  async #drawAxes() {
    const { charts } = this.#app;
    if (this.scene && !charts.hasPlotly) this.#standIn(this.scene);
    const Plotly = await charts.plotly;
    this.#earlyAxes?.remove();
    this.#plot.style.opacity = "";
    if (!this.scene || !this.#size) return;
    const layout = this.#layout(this.scene);
    const key = JSON.stringify(layout);
    if (key === this.#axes) return;
    const first = !this.#axes;
    this.#axes = key;
    await Plotly.react(this.#plot, [], layout, {
      ...CONFIG,
      doubleClick: false,
      showAxisRangeEntryBoxes: false,
    });
    if (!first) return;
    const plot = /** @type {any} */ (this.#plot);
    plot.on?.("plotly_relayout", (/** @type {object} */ moved) => {
      // A double click reports a change of nothing, with the ranges that it has just undone.
      if (!Object.keys(moved).length) return;
      this.#axes = "moved";
      this.#app.pointer.zoomTo([...plot.layout.xaxis.range, ...plot.layout.yaxis.range]);
    });
  }

  #point() {
    const { scene } = this;
    if (!scene || !this.linked) return;
    const { pointer, state } = this.#app;
    const spot = pointer.spot ?? (state.get("view") === "votes" ? pointer.probedCell(scene.data) : null);
    this.element.classList.toggle("drawing", Boolean(pointer.tool));
    // A finger on a map scrolls the page or taps a spot, and the buttons zoom.
    this.#plot.inert =
      Boolean(pointer.tool) || TOUCH.matches || state.isLocked("zoom") || Boolean(scene.ownWindow);
    this.#cross.hidden = this.#readout.hidden = !spot || Boolean(scene.ownWindow);
    if (!spot || scene.ownWindow) return;
    const [left, right, bottom, top] = this.#view(scene);
    const [across, down] = [(spot[0] - left) / (right - left), (top - spot[1]) / (top - bottom)];
    this.#cross.style.cssText = `left:${100 * across}%;top:${100 * down}%`;
    this.#readout.classList.toggle("low", down < 0.25);
    const point = pointer.spot && this.#pointAt(spot);
    const offer = point !== null && h("small", { class: "offer" }, this.#app.t("slice.offer", { point }));
    fill(this.#readout, ...reading(this.#app.t, scene, spot), offer);
  }
}
