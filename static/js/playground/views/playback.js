/** Play and step: the ensemble grows member by member, with no request for each frame. */

/** @import {Translate} from "../../shared/app.js" */
/** @import {Data} from "../../shared/types.js" */
import { fill, h } from "../../shared/dom.js";
import { decimal, percent } from "../../shared/format.js";
import { iconButton } from "../../shared/icons.js";
import { figure } from "../../shared/tips.js";
import { modelScene } from "../map/scene.js";
import { headlineCaption } from "../wording.js";

const SLOWEST = 450; // milliseconds a frame; the first members change most, so they get longest
const FASTEST = 35;

/** How long the frame with so many members stays. @param {number} size */
export const paceAt = (size) => Math.max(FASTEST, SLOWEST / Math.sqrt(size));

/** The frame to draw for a step, with its figures. @type {(t: Translate, film: any, step: number, data: Data) => any} */
export function frameAt(t, { frames, size_steps }, step, data) {
  const frame = frames.findLast((/** @type {any} */ each) => each.size <= step);
  frame.sizes ??=
    frame.root_sizes &&
    Float32Array.from(frame.root_sizes.values, (root) => (Number(root) / size_steps) ** 2);
  const round = data.classes ? "round_error" : "round_loss";
  return {
    size: frame.size,
    scene: { ...modelScene(data, frame.grid), sizes: frame.sizes },
    figures: [
      figure(frame.error_text[data.headline], headlineCaption(t, data), t("meaning.so_far")),
      figure(frame.error_text.train, t("error.train"), t("about_error.train")),
      frame.round_error != null &&
        figure(percent(frame.round_error), t(`view.${round}`), t(`meaning.${round}`)),
      frame.alpha != null &&
        figure(
          decimal(frame.alpha),
          t(frame.round_error == null ? "setting.learning_rate" : "rounds.step_alpha"),
          t("meaning.member_weight"),
        ),
    ],
  };
}

/**
 * @param {import("./stage.js").Stage} stage
 * @param {{atRest?: number, slowness?: number}} [options] `atRest` is the step when the link has none: by default, the last.
 */
export function player(stage, { atRest, slowness = 1 } = {}) {
  const { controls, state, t } = stage.app;
  let timer = 0;
  let size = 1;
  /** The sizes that have a frame, once they have loaded. @type {number[] | null} */
  let sizes = null;
  const now = () => Math.min(state.number("step") ?? atRest ?? size, size);
  /** @type {(step: number, drag?: string) => void} */
  const go = (step, drag) => state.set({ step, member: null }, { drag });
  const after = () => sizes?.find((each) => each > now()) ?? Math.min(size, now() + 1);
  const before = () => sizes?.findLast((each) => each < now()) ?? Math.max(1, now() - 1);
  const toggle = h("span");

  function stop() {
    clearTimeout(timer);
    timer = 0;
    state.endDrag();
    showToggle();
  }

  function tick() {
    if (!state.has("step") || state.isLocked("step") || (sizes && now() >= size)) return stop();
    if (sizes) go(after(), "step");
    timer = setTimeout(tick, slowness * paceAt(now()));
  }

  function play() {
    go(now() < size ? now() : 1, "step");
    timer = setTimeout(tick, slowness * SLOWEST);
    showToggle();
  }

  function showToggle() {
    const focused = toggle.querySelector(":focus");
    const next = timer
      ? iconButton("pause", t("view.pause"), stop)
      : iconButton("play", t("view.play"), play);
    next.classList.add("primary");
    fill(toggle, next);
    if (focused) next.focus({ preventScroll: true });
  }

  /** @param {() => number} step */
  const stepping = (step) => () => {
    if (timer) stop();
    go(step());
  };
  const range = h("input", {
    type: "range",
    name: "step",
    min: 1,
    "aria-label": t("setting.step"),
    onchange: () => state.endDrag(),
  });
  range.addEventListener("input", () => {
    if (timer) stop();
    go(range.valueAsNumber, "step");
  });
  showToggle();
  stage.onClose(() => clearTimeout(timer));
  const steps = [
    iconButton("previous", t("view.step_back"), stepping(before)),
    iconButton("next", t("view.step_on"), stepping(after)),
  ];
  const element = controls.bound("step", h("fieldset", { class: "transport" }, toggle, ...steps, range));
  return {
    element,
    /** @type {(members: number, film: any) => void} */
    update(members, film) {
      const recorded = state.limits?.stops.get("step")?.map(Number).filter(Boolean) ?? [Infinity];
      size = Math.min(members, Math.max(...recorded));
      sizes = film?.frames.map((/** @type {any} */ frame) => frame.size) ?? null;
      // One member leaves nothing to play. The map keeps its place, since this can happen in mid-drag.
      element.style.visibility = size > 1 ? "" : "hidden";
      Object.assign(range, { max: size, value: now() });
      range.style.setProperty("--filled", String((now() - 1) / (size - 1 || 1)));
    },
  };
}
