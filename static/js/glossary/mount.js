/** The glossary's page. */

import { App } from "../shared/app.js";
import { Course } from "../shared/course.js";
import { plainClick } from "../shared/dom.js";
import { buildFrame, carriedTo } from "../shared/frame.js";

/**
 * @param {HTMLElement} element Holds the article, as `<main>`.
 * @param {import("../shared/app.js").Options} options
 */
export function mount(element, options) {
  const app = new App(element, options);
  const course = new Course(app);
  buildFrame(app, { lessons: () => course.open() });
  for (const anchor of app.main.querySelectorAll("a")) {
    const { link } = anchor.dataset;
    if (!link) continue;
    anchor.onclick = plainClick(() => course.go(link));
    app.watch(() => anchor.setAttribute("href", carriedTo(app, link)));
  }
  // Building the frame moved the article, which loses the browser's own scroll to a term.
  app.main.querySelector(":target")?.scrollIntoView();
  return { unmount: () => app.unmount() };
}
