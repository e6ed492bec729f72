/** Pointing at a map, by mouse, touch or keyboard. */

/** @import {Data} from "../../shared/types.js" */
import * as state from "../../shared/state.js";
import { point, pointer, rounded, snapped, zoomBy } from "./pointer.js";
import { windowOf } from "./scene.js";

const DOUBLE_CLICK = 300; // milliseconds
const KEY_STEPS = 40; // across the map
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/**
 * @param {HTMLElement} element
 * @param {HTMLElement} area The part of it that the window fills.
 * @param {() => Data} dataNow
 * @param {((probe: string) => void) | undefined} onProbe
 */
export function listenForGestures(element, area, dataNow, onProbe) {
  let stroking = false;
  let clickTimer = 0;
  const view = () => windowOf(dataNow());

  /** @param {MouseEvent} event */
  function spotOf({ clientX, clientY }) {
    const [left, right, bottom, top] = view();
    const box = area.getBoundingClientRect();
    const [across, up] = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
    if (Math.min(across, up) < 0 || Math.max(across, up) > 1) return null;
    return [
      rounded(left + across * (right - left), right - left),
      rounded(bottom + up * (top - bottom), top - bottom),
    ];
  }

  element.addEventListener("pointerdown", (event) => {
    const spot = spotOf(event);
    if (!pointer.tool || !spot || event.button) return;
    stroking = true;
    element.setPointerCapture(event.pointerId);
    pointer.tool(spot, view(), "start");
  });
  element.addEventListener("pointermove", (event) => {
    const spot = spotOf(event);
    if (stroking && spot) pointer.tool?.(spot, view(), "move");
    if (event.pointerType !== "touch") point({ spot });
  });
  element.addEventListener("lostpointercapture", () => {
    if (stroking) pointer.tool?.([], view(), "end");
    stroking = false;
  });
  for (const name of ["pointerleave", "blur"]) element.addEventListener(name, () => point({ spot: null }));
  element.addEventListener("click", (event) => {
    const spot = spotOf(event);
    if (pointer.tool || !spot) return;
    const second = clickTimer;
    clearTimeout(clickTimer);
    clickTimer = 0;
    if (second) return state.set({ zoom: null });
    clickTimer = setTimeout(() => {
      clickTimer = 0;
      onProbe?.(snapped(spot, dataNow()).join());
    }, DOUBLE_CLICK);
  });
  element.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [left, right, bottom, top] = view();
    const spot = pointer.spot ?? [
      rounded((left + right) / 2, right - left),
      rounded((bottom + top) / 2, top - bottom),
    ];
    /** @type {(value: number, steps: number, low: number, high: number) => number} */
    const moved = (value, steps, low, high) =>
      rounded(Math.max(low, Math.min(high, value + (steps * (high - low)) / KEY_STEPS)), high - low);
    if (event.key in ARROWS && (pointer.spot || !state.isOn("present"))) {
      const [across, up] = ARROWS[event.key];
      point({ spot: [moved(spot[0], across, left, right), moved(spot[1], up, bottom, top)] });
    } else if (event.key === "Enter" && pointer.tool) {
      pointer.tool(spot, view(), "start");
      pointer.tool(spot, view(), "end");
    } else if (event.key === "Enter") onProbe?.(snapped(spot, dataNow()).join());
    else if (["+", "=", "-"].includes(event.key)) zoomBy(dataNow(), event.key === "-" ? 0.5 : 2);
    else if (event.key === "0") state.set({ zoom: null });
    else return;
    event.preventDefault();
  });
}
