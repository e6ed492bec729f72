/** The card that leads through a lesson. */

/** @import {App} from "./app.js" */
/** @import {Course} from "./course.js" */
/** @import {Ask} from "./server.js" */
import { STAGES } from "./course.js";
import { lessonNumber } from "./course_list.js";
import { button, h, refill, setText } from "./dom.js";
import { follower, sameAsk } from "./follow.js";
import { iconButton } from "./icons.js";
import { lessonDetails } from "./lesson_details.js";
import { bringIntoSight, isAtTop, scrollToTop } from "./scrolling.js";

/**
 * @typedef {object} Subject What a lesson is about.
 * @property {() => Omit<Ask, "route"> | null} screen Where its numbers come from; null while that is unknown.
 * @property {(step: any) => {name: string, element: HTMLElement} | null} evidence What it points to below.
 * @property {(step: any) => void} [onStep]
 * @property {boolean} [staysBelow] Whether the later steps are about that evidence too.
 */

/** The line under a step's text, and whether it is good news. @type {(app: App, step: any) => [string, boolean]} */
function verdict({ t, memory }, step) {
  if (step.off_track) return ["", false];
  if (step.stage === "challenge") return [t(step.met ? "lesson.met" : "lesson.not_yet"), step.met];
  if (step.stage !== "reveal") return [step.explanation ?? "", false];
  const guess = memory.get(`guess ${step.id}`) ?? 0;
  const right = guess === step.answer;
  const values = { answer: step.options[step.answer - 1], guess: step.options[guess - 1] };
  const answer = t(right ? "lesson.right" : values.guess ? "lesson.wrong" : "lesson.answer", values);
  return [step.holds ? answer : `${answer} ${t("lesson.exception")}`, right];
}

/**
 * @param {App} app
 * @param {Course} course
 * @param {Subject} subject
 */
export function lessonCard(app, course, { screen, evidence, onStep, staysBelow }) {
  const { state, glossary, t } = app;
  const card = h("section", {
    class: "lesson",
    tabindex: -1,
    "aria-label": t("setting.lesson"),
    hidden: true,
  });
  const [text, outcome] = [h("p", { class: "lesson-text" }), h("p", { class: "outcome", role: "status" })];
  const background = h("p", { class: "lesson-background" });
  const details = lessonDetails(app);
  let laidOut = "";
  /** @type {Ask | null} */
  let answered = null;
  /** @type {any} */
  let current = null;
  const steps = new EventTarget();
  /** Scrolls to the evidence; false if there is none to scroll to. */
  let lookBelow = () => false;

  /** @param {any} step */
  function guessing(step) {
    const choose = (/** @type {number} */ option) => {
      if (!state.isVeiled || state.get("lesson") !== step.id) return;
      app.memory.set(`guess ${step.id}`, option);
      state.set({ stage: 2 });
      card.focus();
    };
    const options = /** @type {string[]} */ (step.options ?? []);
    return h(
      "div",
      { class: "options" },
      ...options.map((each, index) => button(each, () => choose(index + 1))),
    );
  }

  /** @param {any} step */
  function layOut(step) {
    const stages = STAGES.map((name, index) =>
      button(t(`lesson.${name}`), () => state.set({ stage: index + 1 }), {
        "aria-pressed": String(name === step.stage),
        "data-key": name,
      }),
    );
    const onward = t(step.stage === "challenge" ? "lesson.next_lesson" : "lesson.next");
    // Until the next lesson has arrived, another click would skip its prediction.
    const goOn = () => step.id === state.get("lesson") && course.step(1);
    const moves = ["explore", "challenge"].includes(step.stage) && !step.off_track;
    const below = step.stage === "predict" ? null : evidence(step);
    lookBelow = () => below !== null && bringIntoSight(app, below.element);
    const number = h("span", { class: "hint lesson-number", "data-tip": t(`chapter.${step.chapter}`) });
    course.lessons().then((all) => setText(number, lessonNumber(all, step)));
    // It would give the answer away.
    const explains = step.has_details && step.stage !== "predict";
    details.follow(explains ? step.id : null);
    refill(
      card,
      h(
        "div",
        { class: "lesson-head" },
        number,
        h("h2", {}, step.title),
        below && button(`${below.name} ↓`, lookBelow, { "data-key": "below" }),
        h("div", { class: "segmented", role: "group", "aria-label": t("lesson.steps") }, ...stages),
        iconButton("undo", t("lesson.restart"), () => course.restart(), { "data-key": "restart" }),
        button(onward, goOn, { class: "primary", "data-key": "next", "data-once": true }),
        iconButton("close", t("lesson.leave"), () => course.leave()),
      ),
      h(
        "div",
        { class: "lesson-body" },
        h("div", {}, step.background && background, text, outcome, explains && details.toggle),
        moves && (app.site?.lessonControls?.(app, step) ?? app.controls.build(step.control)),
      ),
      step.stage === "predict" && guessing(step),
      explains && details.element,
    );
  }

  const follow = follower(
    app,
    (step, ask, latest) => {
      // Mid-drag any answer is news, but one for another step would give that step away.
      if (step.id !== state.get("lesson") || step.stage !== STAGES[Number(state.get("stage")) - 1]) return;
      const layout = `${step.id} ${step.stage} ${step.off_track} ${step.stage === "predict" && step.options}`;
      if (layout !== laidOut) layOut(step);
      [laidOut, answered] = [layout, ask];
      const [words, good] = verdict(app, step);
      glossary.write([background, step.background ?? ""], [text, step.text], [outcome, words]);
      // A challenge that the teacher meets on a following phone is not its owner's.
      if (step.stage === "challenge" && !step.off_track && !state.guide?.holds(step.control))
        course.record(step.id, step.met ? "solved" : "finished");
      outcome.classList.toggle("good", good);
      Object.assign(card.dataset, { lesson: step.id, stage: step.stage });
      Object.assign(card, { hidden: false, ariaBusy: String(!latest) });
      onStep?.(step);
      current = step;
      steps.dispatchEvent(new Event("step"));
    },
    (refusal) => {
      if (refusal.problems[0].setting !== "lesson" && laidOut) {
        glossary.write([text, refusal.message], [outcome, ""]);
        card.ariaBusy = "false";
      } else {
        state.correct({ lesson: null, stage: null });
        app.notices.show("lesson", refusal.message);
      }
    },
  );

  /** Call this when the numbers change without the state changing. */
  function update() {
    const lesson = state.get("lesson");
    const numbers = lesson && !state.needsId && screen();
    const query = numbers && `${numbers.query}&lesson=${lesson}&stage=${state.get("stage")}`;
    const ask = query ? { route: "lesson", query, body: numbers.body } : null;
    if (!lesson || state.needsId) card.hidden = true;
    app.root.classList.toggle("veiled", state.isVeiled);
    app.root.classList.toggle("in-lesson", Boolean(lesson));
    if (follow(ask)) card.ariaBusy = String(!sameAsk(ask, answered));
  }
  app.watch(update);

  return {
    element: card,
    update,
    steps,
    /** The step on screen, unless the state has moved on from it. */
    current: () => (card.hidden || card.ariaBusy === "true" ? null : current),
    /** A clicker cannot scroll, so the evidence below is a step of its own. @param {number} direction */
    clickThrough(direction) {
      if (direction > 0 && state.get("stage") === "2" && isAtTop(app) && lookBelow()) return;
      if (!staysBelow || direction < 0) scrollToTop(app);
      course.step(direction);
    },
  };
}
