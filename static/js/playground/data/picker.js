/** Choosing data: thumbnails of the generators, the real sets, and the ways to bring your own. */

/** @import {Sketch} from "../../shared/types.js" */
/** @import {Palette} from "../../shared/look.js" */
/** @import {Playground} from "../playground.js" */
import { button, h } from "../../shared/dom.js";
import { onRefusal } from "../../shared/server.js";
import { NEW_PLANE } from "../asking.js";
import { rampColour } from "../map/shading.js";
import { columnPicker } from "./columns.js";
import { changeColumns, openUpload } from "./upload.js";

const SIDE = 120;

/** @type {(canvas: HTMLCanvasElement, sketch: Sketch, colours: Palette) => void} */
function drawSketch(canvas, { classes, features, points }, colours) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const surface = !classes && features > 1;
  pen.clearRect(0, 0, SIDE, SIDE);
  for (const [across, up, answer] of points) {
    pen.fillStyle = surface
      ? `rgb(${rampColour(answer, { low: -8, high: 8 }, colours, 1)})`
      : colours.classes[classes && answer];
    pen.beginPath();
    pen.arc((SIDE * across) / 100, SIDE - (SIDE * up) / 100, surface ? 5 : 3, 0, 2 * Math.PI);
    pen.fill();
  }
}

/** @type {(app: Playground, name: string, face: string | HTMLElement, attributes?: object) => HTMLElement} */
function datasetButton({ boot, controls, state }, name, face, attributes) {
  const columns = name in boot.thumbnails ? null : "all";
  const onclick = () => state.set({ ...NEW_PLANE, dataset: name, data: null, columns });
  const element = h("button", { type: "button", onclick, "data-value": name, ...attributes }, face);
  return controls.bound("dataset", element, () => {
    element.ariaPressed = String(!state.has("data") && state.get("dataset") === name);
  });
}

/** A served page comes without their points. @param {Playground} app @returns {Promise<Record<string, Sketch>>} */
async function wholeSketches({ boot, server }) {
  const isWhole = Object.values(boot.thumbnails).every(({ points }) => points.length);
  return isWhole ? boot.thumbnails : server.json({ route: "thumbnails" });
}

/** @type {(app: Playground, name: string, sketches: Promise<Record<string, Sketch>>) => HTMLElement} */
function thumbnail(app, name, sketches) {
  const canvas = h("canvas", { width: SIDE, height: SIDE });
  sketches.then(
    (all) => {
      const draw = () => drawSketch(canvas, all[name], app.look.palette);
      draw();
      app.look.onChange(draw);
    },
    onRefusal(() => {}), // the button works without its picture
  );
  const label = app.t(`dataset.${name}`);
  return datasetButton(app, name, canvas, { "aria-label": label, "data-tip": label });
}

/** Present when this browser has the file that the data came from. @param {Playground} app */
function columnsButton(app) {
  const element = button(app.t("data.columns"), () => changeColumns(app), {
    class: "whole-row",
    hidden: true,
  });
  return app.controls.bound("dataset", element, async () => {
    const id = app.state.get("data");
    const origin = await app.drafts.origin(id);
    if (id === app.state.get("data")) element.hidden = !origin;
  });
}

/** @param {Sketch | undefined} sketch */
const groupOf = (sketch) =>
  sketch && (sketch.features > 2 ? "many" : sketch.classes ? "classes" : "regression");

/** @type {(app: Playground, draw: () => unknown) => HTMLElement} */
export function dataPicker(app, draw) {
  const { boot, state, t } = app;
  const [sketches, whole] = [Object.entries(boot.thumbnails), wholeSketches(app)];
  const grid = (/** @type {string} */ group) =>
    h(
      "div",
      { class: "thumbnails" },
      ...sketches
        .filter(([, sketch]) => groupOf(sketch) === group)
        .map(([name]) => thumbnail(app, name, whole)),
    );
  const real = boot.controls.dataset.choices.filter((name) => !(name in boot.thumbnails));
  const more = h(
    "details",
    { open: !state.has("data") && groupOf(boot.thumbnails[state.get("dataset")]) !== "classes" },
    h("summary", {}, t("data.more")),
    h("h3", {}, t("data.regression")),
    grid("regression"),
    h("h3", {}, t("data.many")),
    grid("many"),
    h("h3", {}, t("data.real")),
    h("div", { class: "pairs" }, ...real.map((name) => datasetButton(app, name, t(`dataset.${name}`)))),
  );
  const own = h(
    "div",
    { class: "pairs" },
    state.offers("data") && button(t("data.draw"), draw),
    state.offers("data") && button(t("data.upload"), () => openUpload(app)),
    columnsButton(app),
  );
  return app.controls.bound(
    "dataset",
    h(
      "fieldset",
      { class: "picker" },
      h("legend", {}, t("setting.dataset")),
      grid("classes"),
      own,
      more,
      columnPicker(app),
    ),
  );
}
