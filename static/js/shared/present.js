/** Present mode: large type, full screen, and steps on the arrow keys or a clicker. */

import { t } from "./boot.js";
import { byId, setText } from "./dom.js";
import { clickThroughLesson } from "./lessons.js";
import * as state from "./state.js";

/** Clickers send the page keys. @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** A bonus: phones and some frames refuse it. */
function fillScreen() {
  if (!document.fullscreenElement) document.documentElement.requestFullscreen?.().catch(() => {});
}

/** @param {boolean} on */
function present(on) {
  state.set({ present: on });
  if (on) fillScreen();
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** @param {(direction: number) => void} step What a step does outside a lesson. */
export function startPresenting(step) {
  const toggle = byId("present");
  toggle.addEventListener("click", () => present(!state.isOn("present")));
  state.watch(() => setText(toggle, t(state.isOn("present") ? "page.stop_presenting" : "page.present")));
  // A slider that kept the focus after a drag would take the arrow keys.
  addEventListener("pointerup", ({ target }) => {
    if (state.isOn("present") && target instanceof HTMLInputElement && target.type === "range")
      setTimeout(() => target.blur());
  });
  addEventListener("keydown", (event) => {
    if (!state.isOn("present") || event.altKey || event.metaKey || document.querySelector("dialog[open]"))
      return;
    if (event.key === "Escape") present(false);
    const typing = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (!(event.key in STEPS) || event.defaultPrevented || (typing && event.key.startsWith("Arrow"))) return;
    event.preventDefault();
    fillScreen(); // again, since a lesson on the other page leaves it
    (state.has("lesson") ? clickThroughLesson : step)(STEPS[event.key]);
  });
}
