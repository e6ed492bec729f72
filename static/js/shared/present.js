/** Present mode: large type, full screen, and steps on the arrow keys or a clicker. */

import { button, setText } from "./dom.js";

/** Clickers send the page keys. @type {Record<string, number>} */
const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };

/** Which way a key steps, unless the control that has it needs it. @param {KeyboardEvent} event */
export function directionOf({ key, target }) {
  // A menu still has the up and down arrows.
  const typing = /** @type {Element} */ (target).matches("input:not([type=checkbox]), textarea");
  return typing && key.startsWith("Arrow") ? undefined : STEPS[key];
}

/**
 * @param {import("./app.js").App} app
 * @param {(direction: number) => void} step
 * @returns The button that starts and stops it.
 */
export function presenting(app, step) {
  const { state, dialogs, t } = app;

  /** A bonus: phones and some frames refuse it. */
  function fillScreen() {
    if (!document.fullscreenElement) app.screen.requestFullscreen?.().catch(() => {});
  }

  /** @param {boolean} on */
  function present(on) {
    state.set({ present: on });
    if (on) fillScreen();
    else if (document.fullscreenElement) document.exitFullscreen();
  }

  /** A slider or a box that kept the keyboard after use would take the arrow keys. @type {(event: Event, used: string) => void} */
  function release({ target }, used) {
    if (state.isOn("present") && !dialogs.current && /** @type {Element} */ (target).matches(used))
      setTimeout(() => app.main.focus({ preventScroll: true }));
  }
  app.on("pointerup", (event) => release(event, "[type=range]"));
  app.on("keydown", (event) => {
    if (event.key === "Enter") release(event, ".amount");
    if (!state.isOn("present") || event.altKey || event.metaKey) return;
    if (dialogs.current) {
      if (!(event.key in STEPS && dialogs.current.element.querySelector(".course"))) return;
      event.preventDefault();
      return dialogs.current.close();
    }
    if (event.key === "Escape") present(false);
    const direction = directionOf(event);
    if (!direction || event.defaultPrevented) return;
    event.preventDefault();
    fillScreen(); // again, since a lesson on the other page leaves it
    step(direction);
  });

  const toggle = button("", () => present(!state.isOn("present")), { class: "quiet" });
  app.watch(() => setText(toggle, t(state.isOn("present") ? "page.stop_presenting" : "page.present")));
  return toggle;
}
