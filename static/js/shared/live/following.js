/** Keeping a phone on the teacher's screen, or letting it go its own way within what the class allows. */

/** @import {ClassState} from "../api.d.ts" */
/** @import {Seat} from "./seat.js" */
import { STAGES } from "../course.js";
import { bringIntoSight, scrollToTop } from "../scrolling.js";
import { isAssignment, isPreference, Settings, valuesIn } from "../settings.js";
import { pageNeededBy } from "./polls.js";
import { lessonAt, linkOf, pageOf, showLink } from "./screens.js";

/** @typedef {"following" | "working" | "free"} Mode A phone works by itself while a challenge is open. */

const [PREDICT, CHALLENGE] = ["predict", "challenge"].map((name) => STAGES.indexOf(name) + 1);

export class Following {
  /** @type {Mode} */
  mode = "following";
  #seat;
  #app;
  /** The link that is on screen by the teacher's doing. */
  #shown = "";
  #isLeaving = false;
  /** @type {number | undefined} */
  #poll;

  /** @param {Seat} seat */
  constructor(seat) {
    this.#seat = seat;
    this.#app = seat.app;
    const { root, state } = seat.app;
    seat.watch((now) => this.#update(now));
    state.watch(({ dragged }) => dragged || this.#dress(), seat.signal);
    // The state has refused a step of the history, which the address bar has already taken.
    addEventListener("popstate", () => state.restore(state.query), { signal: seat.signal });
    seat.onClose(() => {
      state.guide = null;
      delete root.dataset.classMode;
      root.classList.remove("class-predicting");
      // A title, locks or an id that came with the teacher's screen leave with the class.
      const handed = valuesIn(this.#notes.handed ?? "");
      const stays = (/** @type {string} */ key) => !(isAssignment(key) && key in handed);
      state.handout = state.handout.with({}, stays);
      state.restore(state.with({}, stays).query);
    });
  }

  /** What outlasts a reload: the open challenge, the one begun here, and the last screen that was handed over. */
  get #notes() {
    /** @type {{challenge?: {number: number, lesson: string}, begun?: number, handed?: string}} */
    const notes = this.#app.memory.get(`class notes ${this.#seat.code}`) ?? {};
    return notes;
  }

  /** @param {object} changes */
  #note(changes) {
    this.#app.memory.set(`class notes ${this.#seat.code}`, { ...this.#notes, ...changes });
  }

  /** Whether the student has changed anything since the class last gave them a screen. */
  get isOwnWork() {
    const { boot, state } = this.#app;
    const work = (/** @type {Settings} */ settings) => linkOf(settings.with({ stage: null }));
    const handed = new Settings(boot, valuesIn(this.#notes.handed ?? ""));
    return this.mode !== "following" && this.#notes.handed !== undefined && work(handed) !== work(state);
  }

  /** A quick question may stand in front of it for a while. @param {ClassState} now */
  #openChallenge({ link, poll }) {
    let { challenge } = this.#notes;
    if (poll?.kind === "challenge") challenge = poll.revealed ? undefined : poll;
    if (challenge?.lesson !== lessonAt(link, CHALLENGE)) challenge = undefined;
    this.#note({ challenge });
    return challenge;
  }

  /** @param {ClassState} now */
  #update(now) {
    if (this.#isLeaving) return;
    const { boot, root, state } = this.#app;
    const [before, challenge] = [root.dataset.classMode, this.#openChallenge(now)];
    this.mode = now.free ? "free" : challenge ? "working" : "following";
    state.guide = { holds: (key) => this.#holds(key), admit: (next) => this.#admit(next) };
    if (this.mode !== before) this.#shown = "";
    // Called back, or asked something: a list of lessons must not stand in the way.
    const isAsked = now.poll && !now.poll.revealed && now.poll.number !== this.#poll;
    if (before && (isAsked || (before === "free" && !now.free))) this.#app.dialogs.current?.close();
    this.#poll = now.poll?.number;
    const isNew = this.#notes.handed === undefined;
    const needed = pageNeededBy(now.poll) ?? boot.page;
    if (now.poll && needed !== boot.page && this.mode === "free") this.#hand(now.poll.link);
    else if (this.mode === "following") this.#follow(now.link);
    else if (challenge && (this.mode === "working" || isNew)) this.#begin(challenge);
    else if (isNew) this.#hand(now.link);
    else if (this.mode !== before || this.#admit(state) !== state) state.restore(this.#admit(state).query);
    if (!this.#isLeaving) root.classList.remove("class-joining");
    this.#dress();
  }

  /** @param {string} link */
  #follow(link) {
    if (link === this.#shown) return;
    const [before, after] = [this.#app.state.pick(), valuesIn(link)];
    const isFirst = !this.#shown;
    this.#shown = link;
    this.#note({ begun: undefined });
    this.#hand(link);
    const moved = Object.keys({ ...before, ...after }).filter((key) => before[key] !== after[key]);
    if (!isFirst || moved.includes("lesson")) this.#lookAt(moved.filter((key) => !isPreference(key)));
  }

  /** A phone has room for one thing: the one that the teacher has just changed. @param {string[]} moved */
  #lookAt(moved) {
    const { app, views } = this.#seat.page;
    const isAnotherLink = moved.includes("view") && moved.includes("panels");
    if (moved.includes("lesson") || moved.includes("stage") || isAnotherLink) scrollToTop(app);
    else if (views && moved.includes("view")) bringIntoSight(app, views);
    else if (!app.state.has("lesson") && moved.length === 1)
      app.main.querySelector(`.topic:has([data-control="${moved[0]}"]) .result`)?.scrollIntoView();
  }

  /** From the lesson's own settings, since the teacher's may meet the goal already. @param {{number: number, lesson: string}} challenge */
  async #begin({ number, lesson }) {
    const { state } = this.#app;
    const isThere = lessonAt(linkOf(state), CHALLENGE) === lesson;
    if (isThere && (this.#notes.begun === number || this.isOwnWork)) {
      this.#note({ begun: number });
      if (!this.#shown) state.restore(state.query);
      this.#shown = linkOf(state);
      return;
    }
    const listing = (await this.#seat.page.course.lessons()).find(({ id }) => id === lesson);
    if (this.#seat.signal.aborted || this.mode === "following" || this.#notes.challenge?.number !== number)
      return;
    this.#note({ begun: number });
    this.#shown = listing?.steps[CHALLENGE - 1] ?? this.#seat.state.link;
    this.#hand(this.#shown);
    scrollToTop(this.#app);
  }

  /** @param {string} link */
  #hand(link) {
    const { boot, state } = this.#app;
    this.#note({ handed: link });
    this.#isLeaving = pageOf(link) !== boot.page;
    showLink(this.#app, link, { class: this.#seat.code });
    state.handout = state.with();
  }

  /** @param {string} key */
  #holds(key) {
    if (this.mode === "following") return !isPreference(key);
    return this.mode === "working" && ["lesson", "stage"].includes(key);
  }

  /** @param {Settings} next */
  #admit(next) {
    const { boot, state } = this.#app;
    const { link } = this.#seat.state;
    const instead = (/** @type {Record<string, string>} */ values) => {
      const allowed = new Settings(boot, { ...values, ...next.pick(isPreference) });
      return allowed.query === next.query ? next : allowed;
    };
    if (this.mode === "free") {
      const isAhead = next.get("lesson") === lessonAt(link, PREDICT) && !next.isVeiled;
      return isAhead ? next.with({ stage: null }) : next;
    }
    if (this.mode === "following" && pageOf(link) === boot.page) return instead(valuesIn(link));
    const staysAtWork = lessonAt(linkOf(next), CHALLENGE) === lessonAt(link, CHALLENGE);
    return this.mode === "working" && staysAtWork ? next : instead(state.pick((key) => !isPreference(key)));
  }

  #dress() {
    const { root, state } = this.#app;
    if (!this.#seat.state) return;
    root.dataset.classMode = this.mode;
    root.classList.toggle(
      "class-predicting",
      state.get("lesson") === lessonAt(this.#seat.state.link, PREDICT),
    );
  }
}
