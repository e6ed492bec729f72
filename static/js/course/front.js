/** The site's front page: what the course is, where the reader has got to, and every lesson. */

/** @import {Options} from "../shared/app.js" */
/** @import {Result} from "../shared/types.js" */
import { paint } from "../playground/map/painting.js";
import { modelScene } from "../playground/map/scene.js";
import { App } from "../shared/app.js";
import { Course } from "../shared/course.js";
import { courseList } from "../shared/course_list.js";
import { fill, h } from "../shared/dom.js";
import { buildFrame } from "../shared/frame.js";
import { presenting } from "../shared/present.js";
import { unpacker } from "../shared/unpack.js";

const SIDE = 440; // pixels
const DENSITY = 2;

/** @type {(app: App, result: Result, place?: number) => HTMLCanvasElement} */
function picture({ look }, { data, panels }, place = 0) {
  const canvas = h("canvas", { width: SIDE, height: SIDE, "aria-hidden": "true" });
  const draw = () => paint(canvas, modelScene(data, panels[place].grid), data.frame, look.palette, DENSITY);
  draw();
  look.onChange(draw);
  return canvas;
}

/**
 * @param {HTMLElement} element
 * @param {Options} options
 * @param {Record<string, Result>} pictures By chapter, and the `headline`'s.
 * @param {string} [problem] With the address.
 */
export function mount(element, options, pictures, problem) {
  const app = new App(element, options);
  const { main, notices, t } = app;
  const course = new Course(app);
  const [opening, chapters] = [h("div", { class: "front-opening" }), h("div")];
  main.append(opening, chapters);
  buildFrame(app, {
    lessons: () => chapters.scrollIntoView({ behavior: "smooth" }),
    present: presenting(app, (direction) => direction > 0 && course.resume()),
  });
  if (problem) notices.show("link", problem);
  const unpacked = unpacker()(pictures);

  async function show() {
    const [{ head, list, foot }] = await Promise.all([
      courseList(app, course, (link) => course.go(link)),
      unpacked,
    ]);
    if (app.signal.aborted) return;
    const maps = pictures.headline.panels.map(({ title }, place) =>
      h("figure", {}, picture(app, pictures.headline, place), h("figcaption", {}, title)),
    );
    fill(
      opening,
      h(
        "div",
        {},
        h("h2", { class: "headline" }, t("course.headline")),
        h("p", { class: "lead" }, t("course.lead")),
        head,
      ),
      h("div", { class: "front-maps", role: "group", "aria-label": t("course.pictures") }, ...maps),
    );
    for (const section of list.querySelectorAll("section"))
      section.prepend(picture(app, pictures[section.dataset.chapter ?? ""]));
    fill(chapters, list, foot);
  }
  course.changes.addEventListener("forget", show);
  // Another tab, or the page that Back has left, may have finished a lesson.
  addEventListener("storage", show, { signal: app.signal });
  addEventListener("pageshow", ({ persisted }) => persisted && show(), { signal: app.signal });
  show();
  return { unmount: () => app.unmount() };
}
