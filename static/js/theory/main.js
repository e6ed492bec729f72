/** The Theory page. */

import { byId } from "../shared/dom.js";
import { startFrame } from "../shared/frame.js";
import { startLessons } from "../shared/lessons.js";
import { startPresenting } from "../shared/present.js";
import { openShare } from "../shared/share.js";
import * as state from "../shared/state.js";
import { startBoosting } from "./boosting.js";
import { startBootstrap } from "./bootstrap.js";
import { startJury } from "./jury.js";

const topics = [...document.querySelectorAll(".topic")];
const NEAR = 40; // pixels

/** @param {number} direction */
function stepTopic(direction) {
  const beyond = topics.filter((topic) => direction * topic.getBoundingClientRect().top > NEAR);
  (beyond.at(direction > 0 ? 0 : -1) ?? (direction < 0 ? document.body : null))?.scrollIntoView();
}

/** A lesson is about one topic: the one with its control. @param {{control: string}} step */
function spotlight({ control }) {
  const own = topics.find(
    (topic) => control !== "seed" && topic.querySelector(`[data-control="${control}"]`),
  );
  for (const topic of topics) topic.classList.toggle("aside", Boolean(own) && topic !== own);
  const inCard = Boolean(byId("lesson").querySelector(".control"));
  for (const dial of document.querySelectorAll(".dials .control")) {
    dial.classList.toggle("aside", inCard && dial.getAttribute("data-control") === control);
  }
}

startFrame();
startJury();
startBootstrap();
startBoosting();
startLessons(
  () => ({ query: state.query({}, (key) => !state.isPreference(key) && !["lesson", "stage"].includes(key)) }),
  { onStep: spotlight },
);
startPresenting(stepTopic);
byId("share").addEventListener("click", () =>
  openShare(["voters", "accuracy", "correlation", "size", "rounds", "ring_noise", "seed"]),
);
