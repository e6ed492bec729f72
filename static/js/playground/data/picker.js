/** Choosing data: thumbnails of the generators, the real sets, and the ways to bring your own. */

/** @import {Sketch} from "../../shared/types.js" */
import { requestJson } from "../../shared/api.js";
import { boot, t } from "../../shared/boot.js";
import { bound } from "../../shared/controls.js";
import { button, field, h, refill, select, setText } from "../../shared/dom.js";
import * as state from "../../shared/state.js";
import { onLookChange, palette } from "../../shared/theme.js";
import { NEW_PLANE } from "../asking.js";
import { rampColour } from "../map/shading.js";
import { startDrawing } from "./drawing.js";
import { canChangeColumns, openUpload } from "./upload.js";

const SIDE = 120;

/** @param {string} name */
const isChosen = (name) => !state.has("data") && state.get("dataset") === name;

/** @param {string} name */
const choose = (name) => state.set({ ...NEW_PLANE, dataset: name, data: null });

/** @type {(canvas: HTMLCanvasElement, sketch: Sketch) => void} */
function drawSketch(canvas, { classes, features, points }) {
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  const colours = palette();
  const surface = !classes && features === 2;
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

/** @type {(name: string, element: HTMLButtonElement) => HTMLButtonElement} */
const tracking = (name, element) =>
  bound("dataset", element, () => Object.assign(element, { ariaPressed: String(isChosen(name)) }));

/** @param {[string, Sketch]} entry */
function thumbnail([name, sketch]) {
  const canvas = h("canvas", { width: SIDE, height: SIDE });
  drawSketch(canvas, sketch);
  onLookChange(() => drawSketch(canvas, sketch));
  const label = t(`dataset.${name}`);
  return tracking(
    name,
    h(
      "button",
      { type: "button", "aria-label": label, "data-tip": label, onclick: () => choose(name) },
      canvas,
    ),
  );
}

/** For a real set: which two columns to use, and whose data it is. */
function columnPicker() {
  const element = h("fieldset", { class: "columns" });
  /** @type {Promise<Record<string, {names: string[], usual: number[]}>> | undefined} */
  let columns;
  let shown = "";
  return bound("dataset", element, async () => {
    const name = state.get("dataset");
    const key = `${name} ${state.get("x")} ${state.get("y")}`;
    element.hidden = state.has("data") || name in boot.thumbnails;
    if (element.hidden || key === shown) return;
    columns ??= requestJson({ route: "columns" });
    const { names, usual } = (await columns)[name];
    shown = key;
    const options = names.map((column, index) => /** @type {[string, string]} */ ([String(index), column]));
    const fields = ["x", "y"].map((axis, index) => {
      const chosen = String(state.number(axis) ?? usual[index]);
      const input = select(
        options,
        chosen,
        (column) => state.set({ zoom: null, probe: null, [axis]: column }),
        { name: axis, "data-key": axis },
      );
      return field(t(`setting.${axis}`), input);
    });
    refill(element, ...fields, h("p", { class: "hint" }, t(`credit.${name}`)));
  });
}

export function dataPicker() {
  const sketches = Object.entries(boot.thumbnails);
  const grid = (/** @type {boolean} */ classes) =>
    h(
      "div",
      { class: "thumbnails" },
      ...sketches.filter(([, sketch]) => Boolean(sketch.classes) === classes).map(thumbnail),
    );
  const real = boot.controls.dataset.choices.filter((name) => !(name in boot.thumbnails));
  const more = h(
    "details",
    { open: !state.has("data") && !boot.thumbnails[state.get("dataset")]?.classes },
    h("summary", {}, t("data.more")),
    h("h3", {}, t("data.regression")),
    grid(false),
    h("h3", {}, t("data.real")),
    h(
      "div",
      { class: "pairs" },
      ...real.map((name) =>
        tracking(
          name,
          button(t(`dataset.${name}`), () => choose(name)),
        ),
      ),
    ),
  );
  const upload = button("", () => openUpload());
  const own = h(
    "div",
    { class: "pairs" },
    button(t("data.draw"), startDrawing),
    bound("dataset", upload, () => setText(upload, t(canChangeColumns() ? "data.columns" : "data.upload"))),
  );
  return bound(
    "dataset",
    h(
      "fieldset",
      { class: "picker" },
      h("legend", {}, t("setting.dataset")),
      grid(true),
      own,
      more,
      columnPicker(),
    ),
  );
}
