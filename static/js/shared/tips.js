/** One tooltip, which explains any element with `data-tip` on hover or focus. */

import { h, uniqueId } from "./dom.js";

const GAP = 8;

/** @param {import("./app.js").App} app */
export function startTips(app) {
  const tip = h("div", { id: uniqueId(), class: "tip", role: "tooltip", hidden: true });
  /** @type {Element | null} */
  let owner = null;

  /** @param {EventTarget | null} target */
  function explain(target) {
    if (target === tip) return;
    owner?.removeAttribute("aria-describedby");
    owner = target instanceof Element ? target.closest("[data-tip]") : null;
    tip.hidden = !owner;
    if (!owner) return;
    (owner.closest("dialog, main, header") ?? app.root).append(tip);
    tip.textContent = owner.getAttribute("data-tip");
    owner.setAttribute("aria-describedby", tip.id);
    const { left, width, top, bottom } = owner.getBoundingClientRect();
    const centred = left + (width - tip.offsetWidth) / 2;
    const fitsBelow = bottom + tip.offsetHeight + 2 * GAP < innerHeight;
    tip.style.left = `${Math.max(GAP, Math.min(centred, innerWidth - tip.offsetWidth - GAP))}px`;
    tip.style.top = `${fitsBelow ? bottom + GAP : top - tip.offsetHeight - GAP}px`;
  }

  let rested = "";
  app.on("pointermove", ({ x, y }) => {
    rested = `${x} ${y}`;
  });
  app.on("pointerover", ({ pointerType, buttons, target, x, y }) => {
    // A clicker moves the page under a mouse that was left lying, and the hall must not get its tips.
    const isParked = app.state.isOn("present") && rested === `${x} ${y}`;
    if (pointerType === "mouse" && !buttons) explain(isParked ? null : target);
  });
  app.on("pointerleave", () => explain(null));
  app.on("focusin", ({ target }) => {
    // A tap on a number explains it; a tap on a button just presses it.
    const wanted = target instanceof Element && target.matches(":focus-visible, :not(button, input, select)");
    explain(wanted ? target : null);
  });
  app.on("keydown", (event) => event.key === "Escape" && explain(null));
  for (const name of /** @type {const} */ (["input", "pointerdown"]))
    app.on(name, () => explain(null), { capture: true });
  // Whatever scrolls, inside this page or around it, takes the owner from under its tip.
  const follow = () => explain(owner?.matches(":focus") ? owner : null);
  addEventListener("scroll", follow, { capture: true, signal: app.signal });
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
