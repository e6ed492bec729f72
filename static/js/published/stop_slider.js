/** A slider that moves through recorded stops, evenly spaced. */

import { h, setText } from "../shared/dom.js";

/** @type {import("../shared/widgets.js").Builder} */
export function stopSlider({ controls, state, t }, key, { log }, id) {
  /** `auto` stands where its value would. If that is unknown, it is last, or amid a scale that has no natural end. */
  function stops() {
    const all = state.limits?.stops.get(key) ?? [];
    const numbers = all.filter((stop) => stop !== "auto");
    if (numbers.length === all.length) return all;
    const value = controls.advice.autoValue(key) ?? (log ? Number(numbers[numbers.length >> 1]) : Infinity);
    return numbers.toSpliced(numbers.filter((stop) => Number(stop) < value).length, 0, "auto");
  }
  const range = h("input", { id, type: "range", class: "stops", name: key, min: 0, step: 1 });
  range.addEventListener("input", () => state.set({ [key]: stops()[range.valueAsNumber] }, { drag: key }));
  for (const end of ["change", "pointerup", "blur"]) range.addEventListener(end, () => state.endDrag());
  const amount = h("span", { class: "stop", "aria-hidden": "true" });
  return {
    inputs: [amount],
    below: range,
    show(value) {
      const [place, last] = [stops().indexOf(value), Math.max(1, stops().length - 1)];
      const text = value === "auto" ? t("page.auto") : value;
      Object.assign(range, { max: last, value: place, ariaValueText: text });
      range.style.setProperty("--filled", String(place / last));
      range.style.setProperty("--gaps", String(last));
      setText(amount, text);
    },
  };
}
