/** A map to cut, by mouse, touch or keyboard. It knows nothing of the link: it is shown a tree, and reports cuts. */

/** @import {GrownTree, OpenLeaf} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
/** @import {MapView} from "../map/map.js" */
import { fill, h, refill, setText } from "../../shared/dom.js";
import { count } from "../../shared/format.js";
import { classMark } from "../map/markers.js";
import { offeredCuts } from "./offered_cuts.js";
import { cutLine, cutLines, placed, questionText, total, treeScene } from "./parts.js";

const OVERSHOOT = 36; // pixels past the map's edge, beyond which letting go cuts nothing
const INSET = 4; // pixels
const DOUBLE_TAP = { within: 400, near: 16 }; // milliseconds, pixels
const KEY_STEPS = { plain: 40, fine: 300 }; // across the map
/** @type {Record<string, number[]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowUp: [0, 1] };

/** @type {(value: number, low: number, high: number) => number} */
const clamped = (value, low, high) => Math.max(low, Math.min(high, value));

/** Its index, or 0 if there are none. @type {(values: number[], wanted: number) => number} */
const nearest = (values, wanted) =>
  values.reduce(
    (best, value, at) => (Math.abs(value - wanted) < Math.abs(values[best] - wanted) ? at : best),
    0,
  );

export class CuttingSurface {
  /** Which of the map's axes the next cut asks about. */
  axis = 0;
  /** @type {{data: Data, leaves: OpenLeaf[]} | null} */
  #shown = null;
  /** Where the pointer or the keyboard's cursor is, as shares of the map from its bottom left. */
  #cursor = [0.5, 0.5];
  #isAiming = false;
  #lines = h("div");
  #marks = h("div");
  #preview = h("div", { class: "preview" });
  #offers = h("div", { class: "cut-offers", role: "group", "data-on-screen": true });
  #spoken = h("span", { class: "spoken", role: "status" });
  #t;
  #map;
  #actions;

  /**
   * @param {Translate} t
   * @param {MapView} map One that is not linked, so that it has no gestures of its own.
   * @param {{cut: (cut: string) => boolean, undo: () => void, turn: (axis: number) => void, offered?: () => string[] | undefined}} actions `cut` says whether it was made. `offered` gives the only cuts that may be.
   */
  constructor(t, map, actions) {
    this.#t = t;
    this.#map = map;
    this.#actions = actions;
    const touch = matchMedia("(pointer: coarse)").matches;
    const invitation = h("b", { class: "invitation" }, t(touch ? "grow.invite_touch" : "grow.invite"));
    map.area.append(
      h("div", { class: "cuts", "data-over-map": true }, this.#lines, this.#marks),
      h("div", { class: "cuts" }, this.#preview, invitation),
    );
    Object.assign(map.element, { tabIndex: 0, role: "application" });
    const keys = h("p", { class: "hint keys", "data-on-screen": true }, t("grow.keys"));
    this.element = h("div", { class: "cutting" }, this.#offers, map.element, keys, this.#spoken);
    this.#offers.ariaLabel = t("course.offered_cuts");
    this.#listenToPointers();
    map.element.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Data} data
   * @param {GrownTree} tree
   * @param {OpenLeaf[]} leaves Those that may be cut.
   * @param {Partial<import("../map/scene.js").Scene>} [points] If it was grown on others than the training points.
   */
  show(data, tree, leaves, points) {
    const offered = this.#actions.offered?.();
    this.#shown = offered ? null : { data, leaves };
    this.#map.show(
      { ...treeScene(data, tree), ...points },
      this.#t("grow.map", { keys: this.#t("grow.keys") }),
    );
    fill(this.#lines, ...cutLines(tree.root, data.frame));
    this.element.classList.toggle("uncut", tree.leaves === 1 && leaves.length > 0 && !offered);
    if (offered) this.#offer(data, leaves, offered);
    this.turn(this.axis < data.features.length ? this.axis : 0);
  }

  /** @type {(data: Data, leaves: OpenLeaf[], cuts: string[]) => void} */
  #offer(data, leaves, cuts) {
    // Until the answer comes, the last tree's offers are still there.
    const choose = (/** @type {string} */ cut) =>
      this.#actions.offered?.()?.includes(cut) && this.#actions.cut(cut);
    const { marks, choosers } = offeredCuts(this.#t, data, leaves, cuts, choose);
    this.#lines.append(...marks);
    refill(this.#offers, ...choosers);
    Object.assign(this.#map.element, { tabIndex: -1, role: "img", ariaLabel: this.#offers.ariaLabel });
  }

  /** Lays these over the map, in place of the last ones. @param {import("../../shared/dom.js").Child[]} marks */
  mark(...marks) {
    fill(this.#marks, ...marks);
  }

  /** @param {number} axis */
  turn(axis) {
    this.axis = axis;
    this.#actions.turn(axis);
    this.#aim(this.#isAiming);
  }

  /** The cut at the cursor, on the nearest stop of the leaf there. */
  #target() {
    if (!this.#shown) return null;
    const [{ data, leaves }, { axis }] = [this.#shown, this];
    const spot = this.#cursor.map((share, each) => {
      const [low, high] = data.frame.slice(2 * each);
      return low + clamped(share, 0.001, 0.999) * (high - low);
    });
    const leaf = leaves.find(({ box }) =>
      spot.every((at, each) => box[2 * each] <= at && at <= box[2 * each + 1]),
    );
    if (!leaf?.stops[axis].at.length) return null;
    const stops = leaf.stops.map(({ at }, each) => nearest(at, spot[each]));
    const [x, y = 0] = leaf.stops.map(({ at }, each) => at[stops[each]] ?? spot[each]);
    const yes = leaf.stops[axis].left[stops[axis]];
    return {
      ...{ data, box: leaf.box, line: { axis, threshold: axis ? y : x }, cut: `${"xy"[axis]}:${x}:${y}` },
      sides: [yes, leaf.counts.map((all, label) => all - yes[label])],
    };
  }

  /** Shows the cut at the cursor, with the points on each side, or puts it away. @param {boolean} isAiming */
  #aim(isAiming) {
    this.#isAiming = this.element.classList.toggle("aiming", isAiming);
    const target = isAiming && this.#target();
    if (!target) return void fill(this.#preview);
    const { data, box, line, sides } = target;
    const tallies = sides.map((counts) => {
      const rows = counts.flatMap((each, label) =>
        each || counts.length < 3 ? h("span", {}, data.classes && classMark(label), count(each)) : [],
      );
      return h("div", {}, ...(rows.length ? rows : ["0"]));
    });
    const question = questionText(this.#t, data, line);
    const tag = h("div", { class: `aim ${line.axis ? "level" : "upright"}` }, ...tallies);
    // The question and the tallies keep clear of each other, and of a finger.
    const [across, isHigh] = [this.#cursor[0], this.#cursor[1] > 0.7];
    fill(
      this.#preview,
      h("i", { class: "aimed", style: placed(box, data.frame) }),
      cutLine(box, line, data.frame, "planned"),
      h("b", { class: `asked ${isHigh === Boolean(line.axis) ? "low" : ""}` }, question),
      tag,
    );
    this.#placeTallies(tag, line.axis ? across < 0.35 : isHigh);
  }

  /** Astride the line, at an edge of the map, where they hide few points. @type {(tag: HTMLElement, atFarEdge: boolean) => void} */
  #placeTallies(tag, atFarEdge) {
    const side = this.#map.area.clientWidth;
    const spot = [this.#cursor[0] * side, (1 - this.#cursor[1]) * side];
    spot[1 - this.axis] = atFarEdge ? side : 0;
    const [left, top] = [tag.offsetWidth, tag.offsetHeight].map((size, each) =>
      Math.round(clamped(spot[each] - size / 2, INSET, side - size - INSET)),
    );
    tag.style.translate = `${left}px ${top}px`;
  }

  /** The line is there at once; its colours come with the answer. */
  #cut() {
    const target = this.#target();
    this.#aim(false);
    if (!target || !this.#actions.cut(target.cut)) return;
    this.#lines.append(cutLine(target.box, target.line, target.data.frame));
    this.element.classList.remove("uncut");
  }

  #listenToPointers() {
    const { area } = this.#map;
    /** @type {number | null} */
    let held = null;
    /** @type {PointerEvent | null} */
    let lastCut = null;
    const follow = (/** @type {PointerEvent} */ { clientX, clientY }) => {
      const box = area.getBoundingClientRect();
      this.#cursor = [(clientX - box.left) / box.width, (box.bottom - clientY) / box.height];
      this.#aim(this.#cursor.every((share) => Math.abs(share - 0.5) <= 0.5 + OVERSHOOT / box.width));
    };
    const repeats = (/** @type {PointerEvent} */ { timeStamp, clientX, clientY }) =>
      lastCut &&
      timeStamp - lastCut.timeStamp < DOUBLE_TAP.within &&
      Math.hypot(clientX - lastCut.clientX, clientY - lastCut.clientY) < DOUBLE_TAP.near;

    area.addEventListener("pointerdown", (event) => {
      // A second finger means a pinch, and no cut.
      held = event.isPrimary && !event.button && !repeats(event) ? event.pointerId : null;
      if (held === null) return this.#aim(false);
      area.setPointerCapture(held);
      follow(event);
    });
    // A click leaves the keyboard where it was, since a presenter's arrow keys must go on turning pages.
    area.addEventListener("mousedown", (event) => event.preventDefault());
    area.addEventListener("pointermove", (event) => {
      if (event.pointerId === held || !event.buttons) follow(event);
    });
    area.addEventListener("pointerup", (event) => {
      if (event.pointerId !== held) return;
      held = null;
      if (!this.#isAiming) return;
      lastCut = event;
      this.#cut();
    });
    for (const name of ["pointercancel", "pointerleave"]) area.addEventListener(name, () => this.#aim(false));
    this.#map.element.addEventListener("blur", () => this.#aim(false));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key, shiftKey, repeat } = event;
    if (!this.#shown || event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) {
      const steps = KEY_STEPS[shiftKey ? "fine" : "plain"];
      this.#cursor = this.#cursor.map((share, each) => clamped(share + ARROWS[key][each] / steps, 0, 1));
      this.#aim(true);
    } else if (key === " ") {
      this.#isAiming = true;
      this.turn((this.axis + 1) % this.#shown.data.features.length);
    } else if (key === "Enter") {
      if (!this.#isAiming) this.#aim(true);
      else if (!repeat) this.#cut();
    } else if (key === "Backspace") this.#actions.undo();
    else if (key === "Escape" && this.#isAiming) this.#aim(false);
    else return;
    event.preventDefault();
    event.stopPropagation();
    this.#speak();
  }

  #speak() {
    const target = this.#isAiming && this.#target();
    if (!target) return setText(this.#spoken, "");
    const { data, line, sides } = target;
    const [yes, no] = sides.map(
      (counts) => data.classes?.map((name, label) => `${name} ${counts[label]}`).join(", ") ?? total(counts),
    );
    setText(this.#spoken, this.#t("grow.aim", { question: questionText(this.#t, data, line), yes, no }));
  }
}
