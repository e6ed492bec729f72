/** The lessons in order, the reader's progress, and the ways from one to another. */

/** @import {App} from "./app.js" */
import { openCourseList } from "./course_list.js";
import { carriedTo } from "./frame.js";
import { scrollToTop } from "./scrolling.js";
import { onRefusal } from "./server.js";
import { valuesIn } from "./settings.js";

/** @typedef {{id: string, chapter: string, title: string, link: string, steps: string[]}} Listing */
/** @typedef {"finished" | "solved"} Mark The reader has reached the challenge, or has met it. */

export const STAGES = ["predict", "reveal", "explore", "challenge"];

export class Course {
  changes = new EventTarget();
  /** In homework, its tasks take the place of the course. @type {{restart: () => unknown, turn: (direction: number) => unknown} | null} */
  tasks = null;
  /** @type {Promise<Listing[]> | undefined} */
  #listings;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    if (app.state.hasTasks) {
      app.root.classList.add("in-tasks");
      import("./homework/tasks.js").then(({ startTasks }) => app.signal.aborted || startTasks(app, this));
    }
  }

  /** @param {string} link */
  #isHere = (link) => (link.slice(0, link.indexOf("?")) || "playground") === this.#app.boot.page;

  /** Those that can be reached from here. */
  lessons() {
    const { server, site, notices } = this.#app;
    this.#listings ??= server.json({ route: "lessons" }).then(
      (/** @type {Listing[]} */ all) => all.filter(({ link }) => site || this.#isHere(link)),
      (error) => {
        this.#listings = undefined;
        onRefusal(({ message }) => notices.show("lesson", message))(error);
        return [];
      },
    );
    return this.#listings;
  }

  async #current() {
    return (await this.lessons()).find(({ id }) => id === this.#app.state.get("lesson"));
  }

  /** Stays on this page if it can, which keeps a presentation in full screen. @param {string} link */
  async go(link) {
    const { state, site } = this.#app;
    const [values, left] = [valuesIn(link), await this.#current()];
    if (state.isLockedByLink("lesson") && values.lesson !== left?.id) return;
    const leaving = left && valuesIn(left.link);
    // A published page holds one lesson's answers.
    if (state.limits || !this.#isHere(link)) return site?.open(carriedTo(this.#app, link, leaving));
    // In the lesson that was handed out, the teacher's locked values stand in for the lesson's own.
    const locked = values.lesson === state.handout.get("lesson") && state.lockedIn(state.handout);
    scrollToTop(this.#app);
    state.open({ ...values, ...locked }, leaving);
  }

  /** How far the reader has got in each lesson. @returns {Record<string, Mark | undefined>} */
  get marks() {
    return { __proto__: null, ...this.#app.progress.get("lessons") };
  }

  get hasBegun() {
    return Object.keys(this.marks).length > 0;
  }

  /** A challenge that was once met stays met. @param {string} id @param {Mark} mark */
  record(id, mark) {
    if (![mark, "solved"].includes(this.marks[id] ?? ""))
      this.#app.progress.set("lessons", { ...this.marks, [id]: mark });
  }

  forget() {
    this.#app.progress.set("lessons", {});
    this.changes.dispatchEvent(new Event("forget"));
  }

  async firstUnfinished() {
    const [lessons, marks] = [await this.lessons(), this.marks];
    return lessons.find(({ id }) => !marks[id]);
  }

  /** Opens the first unfinished lesson or, if there is none, the list. */
  async resume() {
    const lesson = await this.firstUnfinished();
    return lesson ? this.go(lesson.link) : this.open();
  }

  open() {
    return openCourseList(this.#app, this);
  }

  /** One step on or back, running on into the neighbouring lesson. @param {number} direction */
  async step(direction) {
    const { state } = this.#app;
    const [lesson, stage] = [state.get("lesson"), Number(state.get("stage")) + direction];
    if (stage >= 1 && stage <= STAGES.length) return state.set({ stage });
    if (this.tasks) return this.tasks.turn(direction);
    const lessons = await this.lessons();
    const neighbour = lessons[lessons.findIndex(({ id }) => id === lesson) + direction];
    if (neighbour) this.go(neighbour.steps[direction > 0 ? 0 : STAGES.length - 1]);
    else this.open();
  }

  /** The screen stays, unless the lesson has changed something that the assignment locks. */
  leave() {
    const { state } = this.#app;
    if (state.limits) return void this.go("?");
    const outside = { lesson: null, stage: null };
    const locked = Object.entries(state.lockedIn(state.handout));
    if (locked.every(([key, value]) => state.get(key) === value)) state.set(outside);
    else state.reset(outside);
  }

  /** The lesson's own settings, at the same step. */
  async restart() {
    if (this.tasks) return this.tasks.restart();
    const lesson = await this.#current();
    if (lesson) this.go(lesson.steps[Number(this.#app.state.get("stage")) - 1]);
  }
}
