/** The Theory page. */

import { App } from "../shared/app.js";
import { Course } from "../shared/course.js";
import { exportButton } from "../shared/export_dialog.js";
import { buildFrame } from "../shared/frame.js";
import { lessonCard } from "../shared/lesson_card.js";
import { liveClass } from "../shared/live/entry.js";
import { presenting } from "../shared/present.js";
import { openShare, shareButton } from "../shared/share.js";
import { startBoosting } from "./boosting.js";
import { startBootstrap } from "./bootstrap.js";
import { Demos } from "./demos.js";
import { startJury } from "./jury.js";
import { startLosses } from "./losses.js";

const NEAR = 40; // pixels
const SETTINGS = ["voters", "accuracy", "correlation", "size", "rounds", "ring_noise", "delta", "seed"];

/**
 * @param {HTMLElement} element Holds the article, as `<main>`.
 * @param {import("../shared/app.js").Options} options
 */
export function mount(element, options) {
  const app = new App(element, options);
  const { main, state, t } = app;
  const topics = [...main.querySelectorAll(".topic")];
  const demos = new Demos(app);
  for (const start of [startJury, startBootstrap, startBoosting, startLosses]) start(demos);

  /** @param {number} direction */
  function stepTopic(direction) {
    const beyond = topics.filter((topic) => direction * topic.getBoundingClientRect().top > NEAR);
    (beyond.at(direction > 0 ? 0 : -1) ?? (direction < 0 ? element : null))?.scrollIntoView();
  }

  /** A lesson is about one topic: the one with its control. @param {{control: string}} step */
  const topicOf = ({ control }) =>
    topics.find((topic) => control !== "seed" && topic.querySelector(`[data-control="${control}"]`));

  /** @param {{control: string}} step */
  function spotlight(step) {
    const own = topicOf(step);
    for (const topic of topics) topic.classList.toggle("aside", Boolean(own) && topic !== own);
    const inCard = Boolean(lesson.element.querySelector(".control"));
    for (const dial of main.querySelectorAll(".dials .control")) {
      dial.classList.toggle("aside", inCard && dial.getAttribute("data-control") === step.control);
    }
  }

  app.glossary.link(...main.querySelectorAll(".lead, .words p, figcaption"));
  const course = new Course(app);
  const lesson = lessonCard(app, course, {
    screen: () => ({ query: state.with({}, (key) => SETTINGS.includes(key)).query }),
    evidence(step) {
      const charts = topicOf(step)?.querySelector(".result > :last-child");
      return charts instanceof HTMLElement ? { name: t("lesson.charts"), element: charts } : null;
    },
    onStep: spotlight,
    staysBelow: true,
  });
  buildFrame(app, {
    lessons: () => course.open(),
    lessonCard: lesson.element,
    present: presenting(app, (way) => (state.has("lesson") ? lesson.clickThrough(way) : stepTopic(way))),
    live: liveClass({ app, course, lesson }),
    actions: [
      exportButton(app, async () => (await import("./export.js")).exportOffer(app, topics)),
      shareButton(app, () => openShare(app, SETTINGS)),
    ],
  });
  return { unmount: () => app.unmount() };
}
