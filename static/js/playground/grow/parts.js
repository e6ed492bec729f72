/** What every picture of a hand-grown tree shares: its scene, its lines and its questions. */

/** @import {CutLine, GrownNode, GrownTree} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
import { h } from "../../shared/dom.js";
import { coordinate } from "../../shared/format.js";
import { modelScene } from "../map/scene.js";

/** @param {number[]} counts */
export const total = (counts) => counts.reduce((sum, each) => sum + each, 0);

/** A tree is grown on the whole map, wherever the panels' maps are zoomed or sliced. @param {Data} data */
export const wholeMap = (data) => ({ ...data, frame: data.whole_frame, slice: null });

/** The cuts are drawn over it, so it needs no boundary. @type {(data: Data, tree: GrownTree) => import("../map/scene.js").Scene} */
export function treeScene(data, { grid }) {
  const scene = modelScene(data, grid);
  return data.classes ? { ...scene, lines: [] } : scene;
}

/** The style that lays an element over a box, on a map of this frame. @type {(box: number[], frame: number[]) => string} */
export function placed([left, right, bottom, top], frame) {
  const [across, up] = [100 / (frame[1] - frame[0]), 100 / (frame[3] - frame[2])];
  const gaps = [
    (frame[3] - top) * up,
    (frame[1] - right) * across,
    (bottom - frame[2]) * up,
    (left - frame[0]) * across,
  ];
  return `inset:${gaps.map((gap) => `${gap.toFixed(3)}%`).join(" ")}`;
}

/** @type {(box: number[], cut: CutLine, frame: number[], kind?: string) => HTMLElement} */
export function cutLine(box, { axis, threshold }, frame, kind = "") {
  const line = box.map((end, index) => (index >> 1 === axis ? threshold : end));
  return h("i", { class: `cut ${axis ? "level" : "upright"} ${kind}`, style: placed(line, frame) });
}

/** @type {(node: GrownNode, frame: number[]) => HTMLElement[]} */
export const cutLines = ({ box, question, children }, frame) =>
  question ? [cutLine(box, question, frame), ...children.flatMap((child) => cutLines(child, frame))] : [];

/** @type {(t: Translate, data: Data, cut: CutLine) => string} */
export function questionText(t, { features, frame }, { axis, threshold }) {
  const value = coordinate(threshold, frame[2 * axis + 1] - frame[2 * axis]);
  return t("grow.question", { name: features[axis].name, value });
}
