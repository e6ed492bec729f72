/** The lessons by chapter, with the reader's progress, and the dialog that shows them. */

/** @import {App} from "./app.js" */
/** @import {Course, Listing} from "./course.js" */
import { button, fill, h, plainClick } from "./dom.js";
import { carriedTo } from "./frame.js";

const SIGNS = { finished: "✓", solved: "★" };

const blankParts = () => ["course-head", "course", "course-foot"].map((name) => h("div", { class: name }));

/** @type {(lessons: Listing[]) => string[]} */
const chaptersOf = (lessons) => [...new Set(lessons.map(({ chapter }) => chapter))];

/** Such as 3.2, for the second lesson of the third chapter. @type {(lessons: Listing[], lesson: Listing) => string} */
export function lessonNumber(lessons, { id, chapter }) {
  const place = lessons.filter((each) => each.chapter === chapter).findIndex((each) => each.id === id);
  return place < 0 ? "" : `${chaptersOf(lessons).indexOf(chapter) + 1}.${place + 1}`;
}

/**
 * @param {App} app
 * @param {Course} course
 * @param {(link: string) => unknown} go
 */
export async function courseList(app, course, go, [head, list, foot] = blankParts()) {
  const { state, t } = app;
  const [lessons, next, marks] = [await course.lessons(), await course.firstUnfinished(), course.marks];

  /** @param {Listing} lesson */
  function item(lesson) {
    const mark = marks[lesson.id];
    const link = h(
      "a",
      {
        href: carriedTo(app, lesson.link),
        onclick: plainClick(() => go(lesson.link)),
        "aria-current": lesson.id === state.get("lesson") && "step",
        "data-number": lessonNumber(lessons, lesson),
      },
      lesson.title,
      mark && h("span", { class: mark, role: "img", "aria-label": t(`lesson.${mark}`) }, SIGNS[mark]),
    );
    return h("li", {}, link);
  }

  /** @type {(some: Listing[]) => {finished: number, all: number}} */
  const counted = (some) => ({ finished: some.filter(({ id }) => marks[id]).length, all: some.length });

  /** @param {string} name */
  function chapter(name) {
    const own = lessons.filter((lesson) => lesson.chapter === name);
    const { finished, all } = counted(own);
    const heading = h("h3", { style: `--finished: ${(100 * finished) / all}%` }, t(`chapter.${name}`));
    return h("section", { "data-chapter": name }, heading, h("ol", {}, ...own.map(item)));
  }

  const onward = next && t(course.hasBegun ? "lesson.resume" : "lesson.start", { title: next.title });
  fill(
    head,
    h("p", { class: "hint" }, course.hasBegun ? t("lesson.progress", counted(lessons)) : t("lesson.about")),
    next && onward && button(onward, () => go(next.link), { class: "primary" }),
  );
  fill(list, ...chaptersOf(lessons).map(chapter));
  const forget = () => {
    course.forget();
    if (list.closest("dialog")) course.open();
  };
  fill(
    foot,
    h("p", { class: "hint" }, t("lesson.progress_key")),
    course.hasBegun && button(t("lesson.forget"), forget, { class: "quiet" }),
    app.site && h("a", { href: carriedTo(app, "glossary?"), target: "_blank" }, t("page.glossary")),
  );
  return { head, list, foot };
}

/** @type {(app: App, course: Course) => Promise<unknown>} */
export function openCourseList(app, course) {
  const parts = blankParts();
  const dialog = app.dialogs.open(app.t("page.lessons"), "course-list", ...parts);
  /** @param {string} link */
  function go(link) {
    dialog.close();
    course.go(link);
  }
  return courseList(app, course, go, parts);
}
