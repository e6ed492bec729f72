/** Where a class shows itself: a bar in the header, a panel under the lesson's card, or the whole screen. */

/** @import {App} from "../app.js" */
/** @import {Page} from "./entry.js" */
import { h } from "../dom.js";
import { scrollToTop } from "../scrolling.js";

/** It takes the place of the page's name, so the maps lose no height. @type {(app: App, bar: HTMLElement, signal: AbortSignal) => void} */
export function showBar({ root }, bar, signal) {
  root.querySelector("header .brand")?.after(bar);
  signal.addEventListener("abort", () => bar.remove());
}

/** @type {(page: Page, name: string, signal: AbortSignal) => HTMLElement} */
export function panel({ lesson }, name, signal) {
  const element = h("section", { class: `class-panel ${name}` });
  lesson.element.after(element);
  signal.addEventListener("abort", () => element.remove());
  return element;
}

/** All but the header, over whatever is there. @type {(page: Page, name: string, signal: AbortSignal) => HTMLElement} */
export function wholeScreen({ app }, name, signal) {
  const element = h("section", {
    class: `class-screen ${name}`,
    tabindex: -1,
    "aria-label": app.t("live.open"),
  });
  const header = /** @type {HTMLElement} */ (app.root.querySelector("header"));
  const clearHeader = () => element.style.setProperty("--header", `${header.offsetHeight}px`);
  const resizer = new ResizeObserver(clearHeader);
  resizer.observe(header);
  clearHeader();
  function cover() {
    const top = app.root.querySelector(".class-invitation") ?? app.root.querySelector(".class-screen");
    for (const part of app.root.querySelectorAll(":scope > :is(main, aside, footer, .class-screen)"))
      part.toggleAttribute("inert", top !== null && part !== top);
    if (!app.dialogs.current) /** @type {HTMLElement} */ (top ?? app.main).focus({ preventScroll: true });
  }
  scrollToTop(app);
  app.root.append(element);
  cover();
  signal.addEventListener("abort", () => {
    resizer.disconnect();
    element.remove();
    cover();
  });
  return element;
}
