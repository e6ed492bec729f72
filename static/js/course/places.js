/** The site's pages: each lesson, Theory, the glossary and the front page. */

/** @import {Recorded} from "../published/limits.js" */
/** @import {Options} from "../shared/app.js" */
/** @import {LimitsFor} from "../shared/state.js" */
/** @import {Boot, Result} from "../shared/types.js" */
import { mount as mountGlossary } from "../glossary/mount.js";
import { mount as mountPlayground } from "../playground/mount.js";
import { Limits } from "../published/limits.js";
import { mount as mountTheory } from "../theory/mount.js";
import { LIST_BUILDERS } from "./dials.js";
import { mount as mountFront } from "./front.js";

/**
 * @typedef {object} RecordedLesson An outline, from publishing/course_stops.py.
 * @property {"playground" | "theory"} page
 * @property {Recorded[]} plans
 * @property {Record<string, string | null>[]} variants
 * @property {string[]} dials
 *
 * @typedef {object} SiteTexts One language's file, from publishing/course_page.py.
 * @property {Record<string, string>} texts
 * @property {Record<"playground" | "article", Boot>} boots
 * @property {Record<string, string>} articles
 * @property {Record<string, Result>} pictures
 * @property {Record<string, RecordedLesson>} lessons
 * @property {Record<string, string>} titles
 * @property {Recorded} theory
 *
 * @typedef {object} Place
 * @property {Boot} boot
 * @property {string} title
 * @property {string} article The HTML inside its `<main>`.
 * @property {Record<string, string>} link
 * @property {LimitsFor} limitsFor
 * @property {string[]} recordings
 * @property {RecordedLesson} [lesson]
 * @property {(element: HTMLElement, options: Options) => {unmount: () => void}} mount
 */

const COMMON_ROUTES = ["lessons", "glossary"];

/** `page` becomes a setting, so that the address keeps it. @type {(site: SiteTexts, page: string, lang: string) => Boot} */
function bootOf({ boots }, page, lang) {
  const own = page === "playground" ? boots.playground : boots.article;
  const controls = { ...own.controls, page: { ...own.controls.lesson, kind: "text" } };
  return Object.assign({ ...own, controls }, { page, lang, problems: [], ignored: [] });
}

/** @type {(boot: Boot, recorded: Recorded) => Limits} */
function limitsOf(boot, recorded) {
  const limits = new Limits(boot, { ...recorded, routes: [...recorded.routes, ...COMMON_ROUTES] });
  Object.assign(limits.builders, LIST_BUILDERS);
  return limits;
}

/** @type {(site: SiteTexts, id: string, language: string) => Place} */
function lessonPlace(site, id, language) {
  const lesson = site.lessons[id];
  const boot = bootOf(site, lesson.page, language);
  const all = lesson.plans.map((plan) => limitsOf(boot, plan));
  const varied = Object.keys(lesson.variants[0]);
  return {
    ...{ boot, lesson, title: site.titles[id], article: site.articles[lesson.page] ?? "" },
    link: lesson.plans[0].link,
    limitsFor: (wanted) =>
      all.find(({ link }) => varied.every((key) => link.get(key) === wanted.get(key))) ?? all[0],
    recordings: all.map((_, number) => `lesson-${id}.${number}`),
    mount: lesson.page === "theory" ? mountTheory : mountPlayground,
  };
}

/** @type {(site: SiteTexts, lesson: string, page: string, language: string) => Place} */
export function placeIn(site, lesson, page, language) {
  if (Object.hasOwn(site.lessons, lesson)) return lessonPlace(site, lesson, language);
  const name = Object.hasOwn(site.articles, page) ? page : "front";
  const boot = bootOf(site, name, language);
  /** @type {Record<string, string>} */
  const link = name === "front" ? {} : { page: name };
  const limits = limitsOf(boot, { stops: {}, routes: [], ...(name === "theory" && site.theory), link });
  const unknown =
    lesson && site.texts["course.no_such_lesson"].replace("{lesson}", () => lesson.slice(0, 60));
  /** @type {Record<string, Place["mount"]>} */
  const mounts = {
    theory: mountTheory,
    glossary: mountGlossary,
    front: (element, options) => mountFront(element, options, site.pictures, unknown),
  };
  return {
    ...{ boot, link, title: site.texts[`page.${name}`] ?? "", article: site.articles[name] ?? "" },
    limitsFor: () => limits,
    recordings: ["theory"],
    mount: mounts[name],
  };
}
