/** One tooltip, which explains any element with `data-tip` on hover or focus. */

import { h } from "./dom.js";

const GAP = 8;
const tip = h("div", { id: "tip", role: "tooltip", hidden: true });
/** @type {Element | null} */
let owner = null;

/** @param {EventTarget | null} target */
function explain(target) {
  if (target === tip) return;
  owner?.removeAttribute("aria-describedby");
  owner = target instanceof Element ? target.closest("[data-tip]") : null;
  tip.hidden = !owner;
  if (!owner) return;
  (owner.closest("dialog, main, header") ?? document.body).append(tip);
  tip.textContent = owner.getAttribute("data-tip");
  owner.setAttribute("aria-describedby", tip.id);
  const { left, width, top, bottom } = owner.getBoundingClientRect();
  const centred = left + (width - tip.offsetWidth) / 2;
  const fitsBelow = bottom + tip.offsetHeight + 2 * GAP < innerHeight;
  tip.style.left = `${Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${fitsBelow ? bottom + GAP : top - tip.offsetHeight - GAP}px`;
}

export function startTips() {
  addEventListener(
    "pointerover",
    (event) => event.pointerType === "mouse" && !event.buttons && explain(event.target),
  );
  addEventListener("focusin", ({ target }) => {
    // A tap on a number explains it; a tap on a button just presses it.
    const wanted = target instanceof Element && target.matches(":focus-visible, :not(button, input, select)");
    explain(wanted ? target : null);
  });
  addEventListener("keydown", (event) => event.key === "Escape" && explain(null));
  addEventListener("scroll", () => explain(owner === document.activeElement ? owner : null), true);
  for (const name of ["input", "pointerdown"]) addEventListener(name, () => explain(null), true);
}

/**
 * A number with a caption, which says what it is on hover or focus.
 * @param {string} value
 * @param {string} caption
 * @param {string} meaning
 */
export function figure(value, caption, meaning) {
  return h(
    "div",
    { class: "figure", tabindex: 0, "data-tip": meaning },
    h("b", {}, value),
    h("span", {}, caption),
  );
}
