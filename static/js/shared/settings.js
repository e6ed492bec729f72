/** A link's settings: those that differ from their defaults, spelled as the link spells them. */

/** @import {Boot} from "./types.js" */

/** @typedef {Record<string, string | number | boolean | null>} Changes Null returns a setting to its default. */

const ASSIGNMENT = [
  "title",
  "hide",
  "lock",
  "homework",
  "student",
  "tasks",
  "challenge",
  "goal",
  "free",
  "start",
  "work",
];
const PREFERENCES = ["lang", "theme", "present", "embed"];

/** The setting behind a key: `trees` for `p2.trees`. @param {string} key */
export const settingOf = (key) => key.slice(key.indexOf(".") + 1);

/** What a teacher set, and who is doing it. @param {string} key */
export const isAssignment = (key) => ASSIGNMENT.includes(key);

/** The part of the view that is the reader's own. @param {string} key */
export const isPreference = (key) => PREFERENCES.includes(key);

/** From a query, or a link with one. @type {(link: string) => Record<string, string>} */
export const valuesIn = (link) => Object.fromEntries(new URLSearchParams(link.replace(/^[^=]*\?/, "")));

export class Settings {
  /** @param {Boot} boot @param {Changes} values */
  constructor(boot, values) {
    this.boot = boot;
    /** @type {Map<string, string>} */
    this.values = new Map();
    for (const [key, value] of Object.entries(values)) {
      if (value !== null && String(value) !== boot.controls[key]?.default)
        this.values.set(key, String(value));
    }
  }

  /** What decides the numbers, along with the student's id. @param {string} key */
  isExperiment = (key) => !isAssignment(key) && !this.boot.viewSettings.includes(key);

  /** @param {string} key */
  has(key) {
    return this.values.has(key);
  }

  keys() {
    return [...this.values.keys()];
  }

  /** A panel's own value, or else the shared one, or else the default. @param {string} key */
  get(key) {
    const name = settingOf(key);
    return this.values.get(key) ?? this.values.get(name) ?? this.boot.controls[name].default;
  }

  /** @param {string} key */
  isOn(key) {
    return this.get(key) === "true";
  }

  /** @param {string} key */
  list(key) {
    return this.get(key) === "auto" ? [] : this.get(key).split(",").filter(Boolean);
  }

  /** Null for `auto`. @param {string} key */
  number(key) {
    return this.get(key) === "auto" ? null : Number(this.get(key));
  }

  /** @param {(key: string) => boolean} [wanted] */
  pick(wanted = () => true) {
    return Object.fromEntries([...this.values].filter(([key]) => wanted(key)));
  }

  /**
   * A copy that no later change reaches.
   * @param {Changes} [changes]
   * @param {(key: string) => boolean} [wanted] Which of the present values to keep.
   */
  with(changes = {}, wanted) {
    return new Settings(this.boot, { ...this.pick(wanted), ...changes });
  }

  /** In the order that the server writes it. */
  get query() {
    const order = Object.keys(this.boot.controls);
    const rank = (/** @type {string} */ key) =>
      order.indexOf(settingOf(key)) +
      (key.includes(".") ? Number.parseInt(key.slice(1), 10) * order.length : 0);
    const pairs = [...this.values].filter(([key]) => key !== "v").sort(([a], [b]) => rank(a) - rank(b));
    const spell = (/** @type {string} */ value) =>
      encodeURIComponent(value).replace(/%2C|%3A|%3D/g, decodeURIComponent);
    return [`v=${this.get("v")}`, ...pairs.map(([key, value]) => `${key}=${spell(value)}`)].join("&");
  }

  /** What the teacher set, as a string that is empty when there is no assignment. */
  get assignment() {
    const set = this.with({}, (key) => isAssignment(key) && key !== "student");
    return set.values.size ? set.query : "";
  }

  /** Whether it is homework with goals. */
  get hasTasks() {
    return this.has("tasks") || this.has("goal");
  }

  /** Results stay hidden while a lesson asks for a prediction. */
  get isVeiled() {
    return this.has("lesson") && this.number("stage") === 1;
  }

  /** Numbers for nobody's id would be handed in by mistake. */
  get needsId() {
    return this.boot.page === "playground" && this.isOn("homework") && !this.has("student");
  }
}
