/** One student's work on one assignment. It is kept in their browser, and judged by the server. */

/** @import {TaskReport} from "../api.d.ts" */
/** @import {App} from "../app.js" */
/** @import {Settings} from "../settings.js" */
import { isAssignment, isPreference } from "../settings.js";

/** @typedef {Record<string, string>} Values Settings; as changes, an empty one returns to its default. */
/** @typedef {{now?: Values, met?: Values, stage?: string}} Sheet One task's latest changes, and the latest that met it. */

const PLACE = ["v", "lesson", "stage", "task", "pin"];

/** What a task's work is made of. @param {string} key */
export const isOfScreen = (key) => !isAssignment(key) && !isPreference(key) && !PLACE.includes(key);

/** Each task's lesson. A written challenge comes last, and has none. @param {Settings} settings */
export const taskNames = (settings) => [
  ...new Set(settings.list("tasks")),
  ...(settings.has("goal") ? [""] : []),
];

/** @type {(start: Values, changes: Values) => Values} */
export const changed = (start, changes) =>
  Object.fromEntries(Object.entries({ ...start, ...changes }).filter(([, value]) => value));

/** @type {(start: Values, screen: Values) => Values} */
export const changesFrom = (start, screen) =>
  Object.fromEntries(
    Object.keys({ ...start, ...screen })
      .filter((key) => start[key] !== screen[key])
      .map((key) => [key, screen[key] ?? ""]),
  );

/** The setting `work`, which `homework/links.py` describes. @type {(tasks: [string, Values][], mark?: string) => string} */
const spelled = (tasks, mark = "") =>
  [
    ...tasks.map(([name, changes]) =>
      [name, ...Object.entries(changes).map((pair) => pair.join("="))].join(";"),
    ),
    mark,
  ].join("/");

/** @type {(work: string, name: string) => Values} */
function changesIn(work, name) {
  const tasks = work.split("/").slice(0, -1);
  const [, ...pairs] = tasks.map((task) => task.split(";")).find(([first]) => first === name) ?? [];
  const entries = pairs.map((pair) => [pair.split("=")[0], pair.slice(pair.indexOf("=") + 1)]);
  return Object.fromEntries(entries.filter(([key]) => isOfScreen(key)));
}

export class Desk {
  /** The latest on each task, by its number. @type {Map<number, TaskReport>} */
  reports = new Map();
  #app;
  #store;

  /** Equal for the same student and assignment. @param {Settings} settings */
  static topicOf(settings) {
    const student = settings.get("student").normalize("NFKC").toLowerCase().replace(/\s/g, "");
    return `homework ${student} ${settings.assignment}`;
  }

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.terms = app.state.with({}, isAssignment);
    this.topic = Desk.topicOf(this.terms);
    this.names = taskNames(this.terms);
    this.numbers = this.names.map((_, index) => index + 1);
    // A teacher opens hundreds of links that were handed in, and their browser should keep none.
    this.#store = this.terms.has("work") ? app.memory : app.progress;
  }

  /** Read each time, since another tab or page may have written it. @param {number} number @returns {Sheet} */
  sheet(number) {
    const isHandedIn = this.terms.has("work");
    const given = { now: changesIn(this.terms.get("work"), this.names[number - 1]), stage: "4" };
    return { ...(isHandedIn ? given : {}), ...this.#store.get(`${this.topic} ${number}`) };
  }

  /** @param {number} number @param {Sheet} sheet */
  write(number, sheet) {
    this.#store.set(`${this.topic} ${number}`, { ...this.sheet(number), ...sheet });
  }

  /** Back to what the link holds. */
  clear() {
    for (const topic of [...this.numbers, "latest"]) this.#store.set(`${this.topic} ${topic}`, false);
  }

  /** The task that was open last. @returns {number} */
  get latest() {
    return this.#store.get(`${this.topic} latest`) || 1;
  }

  set latest(number) {
    this.#store.set(`${this.topic} latest`, number);
  }

  /** @param {number} number @param {Values} changes */
  ask(number, changes) {
    const work = spelled([[this.names[number - 1], changes]]);
    const { query } = this.terms.with({ task: number, work, title: null, challenge: null });
    return { route: "task", query, number, desk: this };
  }

  /** @param {number} number @param {TaskReport} report @param {boolean} [isPassing] A drag only went through it. */
  note(number, report, isPassing = false) {
    this.reports.set(number, report);
    if (report.met && !isPassing) this.write(number, { met: changesFrom(report.start, report.screen) });
  }

  /** The present work. @type {(number: number, signal?: AbortSignal) => Promise<TaskReport>} */
  async check(number, signal = undefined) {
    const report = await this.#app.server.json(this.ask(number, this.sheet(number).now ?? {}), signal);
    this.note(number, report);
    return report;
  }

  /**
   * The present work or, if that misses the goal, the latest that met it.
   * @type {(number: number, signal: AbortSignal) => Promise<{report: TaskReport, isEarlier: boolean}>}
   */
  async best(number, signal) {
    const report = await this.check(number, signal);
    const { met } = this.sheet(number);
    if (report.met || !met) return { report, isEarlier: false };
    return { report: await this.#app.server.json(this.ask(number, met), signal), isEarlier: true };
  }

  /** With the work last and every sign escaped, it survives prose and CSV, and a cut shows. @param {TaskReport[]} reports */
  handedIn(reports) {
    /** @type {[string, Values][]} */
    const tasks = reports.map(({ start, screen }, index) => [this.names[index], changesFrom(start, screen)]);
    const terms = this.terms.pick((key) => key !== "work");
    // Work that came in another's link keeps their mark, or handing it in again would hide that.
    const mark = /\/([0-9a-f]{8})$/.exec(this.terms.get("work"))?.[1] ?? reports[0].mark;
    return new URLSearchParams({ v: "1", ...terms, work: spelled(tasks, mark) });
  }
}
