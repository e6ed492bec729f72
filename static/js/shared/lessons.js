/** The list of lessons, and the card that leads through one. */

/** @import {Ask} from "./api.js" */
import { requestJson } from "./api.js";
import { boot, t } from "./boot.js";
import { control } from "./controls.js";
import { openDialog } from "./dialog.js";
import { button, byId, fill, h, refill, setText } from "./dom.js";
import { follower } from "./follow.js";
import { iconButton } from "./icons.js";
import { notify } from "./notices.js";
import * as state from "./state.js";

/** @typedef {{id: string, title: string, link: string, steps: string[]}} Listing */

const STAGES = ["predict", "reveal", "explore", "challenge"];
/** The option that the reader chose, by lesson. @type {Map<string, number>} */
const guesses = new Map();

/** @type {Promise<Listing[]> | undefined} */
let listings;
/** Scrolls to the evidence that lies below the lesson; false if there is none to scroll to. */
let lookBelow = () => false;

function course() {
  listings ??= requestJson({ route: "lessons" });
  return listings;
}

const stageNow = () => Number(state.get("stage"));

/** With this reader's language and look. @param {string} link */
function personal(link) {
  const url = new URL(link.startsWith("?") ? `.${link}` : link, location.href);
  for (const key of state.keys().filter(state.isPreference)) url.searchParams.set(key, state.get(key));
  return url;
}

/** Stays on this page if it can, which keeps a presentation in full screen. @param {string} link */
function go(link) {
  const url = personal(link);
  scrollTo(0, 0);
  if (url.pathname === location.pathname) state.set(state.changesTo(url.search, () => false));
  else location.assign(url);
}

export async function openCourse() {
  const list = h("ol", { class: "course" });
  const dialog = openDialog(t("page.lessons"), "wide", h("p", { class: "hint" }, t("lesson.about")), list);
  const items = (await course()).map(({ id, title, link }) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      dialog.close();
      go(link);
    };
    return h(
      "li",
      {},
      h("a", { href: personal(link), onclick, "aria-current": id === state.get("lesson") && "step" }, title),
    );
  });
  fill(list, ...items);
}

/** One step on or back, running on into the neighbouring lesson. @param {number} direction */
async function stepLesson(direction) {
  const stage = stageNow() + direction;
  if (stage >= 1 && stage <= STAGES.length) return state.set({ stage });
  const lessons = await course();
  const neighbour = lessons[lessons.findIndex(({ id }) => id === state.get("lesson")) + direction];
  if (neighbour) go(neighbour.steps[direction > 0 ? 0 : STAGES.length - 1]);
  else openCourse();
}

/** A clicker cannot scroll, so the view below is a step of its own. @param {number} direction */
export function clickThroughLesson(direction) {
  if (direction > 0 && STAGES[stageNow() - 1] === "reveal" && scrollY === 0 && lookBelow()) return;
  scrollTo(0, 0);
  stepLesson(direction);
}

export async function restartLesson() {
  const lesson = (await course()).find(({ id }) => id === state.get("lesson"));
  if (lesson) go(lesson.steps[stageNow() - 1]);
}

/** @param {any} step */
function guessing(step) {
  const choose = (/** @type {number} */ option) => {
    guesses.set(step.id, option);
    stepLesson(1);
    byId("lesson").focus();
  };
  const options = /** @type {string[]} */ (step.options ?? []);
  return h(
    "div",
    { class: "options" },
    ...options.map((option, index) => button(option, () => choose(index + 1))),
  );
}

/** The line under a step's text, and whether it is good news. @param {any} step @returns {[string, boolean]} */
function verdict(step) {
  if (step.off_track) return ["", false];
  if (step.stage === "challenge") return [t(step.met ? "lesson.met" : "lesson.not_yet"), step.met];
  if (step.stage !== "reveal") return [step.explanation ?? "", false];
  const guess = guesses.get(step.id) ?? 0;
  const right = guess === step.answer;
  const values = { answer: step.options[step.answer - 1], guess: step.options[guess - 1] };
  const answer = t(right ? "lesson.right" : guess ? "lesson.wrong" : "lesson.answer", values);
  return [step.holds ? answer : `${answer} ${t("lesson.exception")}`, right];
}

/**
 * @param {() => Omit<Ask, "route">} screen What the lesson's numbers are to come from.
 * @param {{onStep?: (step: any) => void, showView?: () => boolean}} page
 * @returns {() => void} Call this when the numbers change without the state changing.
 */
export function startLessons(screen, { onStep, showView }) {
  const card = byId("lesson");
  const [text, outcome] = [h("p", { class: "lesson-text" }), h("p", { class: "outcome", role: "status" })];
  let laidOut = "";

  /** @param {any} step */
  function layOut(step) {
    const stages = STAGES.map((name, index) =>
      button(t(`lesson.${name}`), () => state.set({ stage: index + 1 }), {
        "aria-pressed": String(name === step.stage),
        "data-key": name,
      }),
    );
    const onward = t(step.stage === "challenge" ? "lesson.next_lesson" : "lesson.next");
    const moves = ["explore", "challenge"].includes(step.stage) && !step.off_track;
    const view = showView && step.stage !== "predict" && (new URLSearchParams(step.link).get("view") ?? "");
    lookBelow = (view && showView) || (() => false);
    const viewName = view && (boot.texts[`choice.view.${view}`] ?? t(`tab.${view}`));
    const number = h("span", { class: "hint" });
    course().then((all) => setText(number, `${all.findIndex(({ id }) => id === step.id) + 1}/${all.length}`));
    refill(
      card,
      h(
        "div",
        { class: "lesson-head" },
        number,
        h("h2", {}, step.title),
        viewName && button(`${viewName} ↓`, lookBelow, { "data-key": "below" }),
        h("div", { class: "segmented", role: "group", "aria-label": t("lesson.steps") }, ...stages),
        iconButton("undo", t("lesson.restart"), restartLesson, {
          "data-key": "restart",
        }),
        button(onward, () => stepLesson(1), { class: "primary", "data-key": "next" }),
        iconButton("close", t("lesson.leave"), () => state.set({ lesson: null, stage: null })),
      ),
      h("div", { class: "lesson-body" }, h("div", {}, text, outcome), moves && control(step.control)),
      step.stage === "predict" && guessing(step),
    );
  }

  const follow = follower(
    (step) => {
      const layout = `${step.id} ${step.stage} ${step.off_track} ${step.stage === "predict" && step.options}`;
      if (layout !== laidOut) layOut(step);
      laidOut = layout;
      const [words, good] = verdict(step);
      setText(text, step.text);
      setText(outcome, words);
      outcome.classList.toggle("good", good);
      Object.assign(card.dataset, { lesson: step.id, stage: step.stage });
      card.hidden = false;
      onStep?.(step);
    },
    (refusal) => {
      if (refusal.problems[0].setting !== "lesson" && laidOut) return setText(text, refusal.message);
      notify("lesson", refusal.message);
      state.set({ lesson: null, stage: null }, { replace: true });
    },
  );

  function update() {
    const { query, body } = screen();
    const lesson = state.get("lesson");
    if (!lesson) card.hidden = true;
    document.body.classList.toggle("veiled", isVeiled());
    document.body.classList.toggle("in-lesson", Boolean(lesson));
    follow(lesson ? { route: "lesson", query: `${query}&lesson=${lesson}&stage=${stageNow()}`, body } : null);
  }
  state.watch(update);
  return update;
}

/** Results stay hidden while a lesson asks for a prediction. */
export const isVeiled = () => state.has("lesson") && stageNow() === 1;
