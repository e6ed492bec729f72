/** The buttons above a map to cut: the direction of the next cut, Undo and Clear. */

import { button, h } from "../../shared/dom.js";

/**
 * @param {import("../../shared/app.js").Translate} t
 * @param {{turn: (axis: number) => void, undo: () => void, clear: () => void}} actions
 */
export function cutTools(t, { turn, undo, clear }) {
  const directions = ["upright", "level"].map((name, axis) =>
    button(t(`grow.direction_${axis}`), () => turn(axis), { class: name }),
  );
  const erasers = [button(t("grow.undo"), undo), button(t("grow.clear"), clear)];
  return {
    element: h(
      "fieldset",
      { class: "cut-tools", "data-on-screen": true },
      h("div", { class: "segmented", role: "group", "aria-label": t("grow.direction") }, ...directions),
      ...erasers,
    ),
    /** @param {number} chosen */
    showAxis(chosen) {
      for (const [axis, each] of directions.entries()) each.ariaPressed = String(axis === chosen);
    },
    /** @type {(data: import("../../shared/types.js").Data, hasCuts: boolean) => void} */
    show(data, hasCuts) {
      directions[1].hidden = data.features.length < 2;
      for (const each of erasers) each.ariaDisabled = String(!hasCuts);
    },
  };
}
