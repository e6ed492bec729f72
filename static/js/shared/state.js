/**
 * The settings as they are now. There are three kinds, with one rule each:
 * - the experiment decides the numbers, and opening a link replaces it;
 * - the view decides what is shown of them, and goes with it, but for the reader's preferences;
 * - the assignment outlives every link that is opened, and its locks bind every `set`.
 * On a published page, every change also goes to the nearest settings that were recorded.
 */

/** @import {Changes} from "./settings.js" */
/** @import {Boot} from "./types.js" */
import { isAssignment, isPreference, Settings, settingOf, valuesIn } from "./settings.js";

/**
 * @typedef {object} Change
 * @property {boolean} [step] Whether Back should undo it. Others amend the latest step.
 * @property {string} [dragged] Mid-drag, the one key that moved, so that a listener can skip other work.
 * @property {boolean} [restored] Whether Back or Forward brought it.
 */

/** @typedef {(settings: Settings) => import("../published/limits.js").Limits} LimitsFor What was recorded around them. */

export class State extends Settings {
  /** How many steps have been taken, forwards or back. */
  steps = 0;
  /** Where Reset leads, outside an assignment or a lesson. @type {Record<string, string>} */
  home = {};
  /** A live class's say: the keys that it locks, and what it allows in place of any next settings. @type {{holds: (key: string) => boolean, admit: (next: Settings) => Settings} | null} */
  guide = null;
  /** @type {Set<(change: Change) => void>} */
  #listeners = new Set();
  /** The drag that owns the latest step. @type {string | null} */
  #drag = null;
  #repeating = false;
  #covers;
  /** A title or locks that came with a lesson or a file, and leave with it. @type {Record<string, string>} */
  #brought = {};
  /** In a homework task, all of the experiment that may change. The server decides it. @type {string[] | null} */
  #allowed = null;
  #limitsFor;

  /**
   * @param {Boot} boot
   * @param {Changes} [values]
   * @param {string} [handout] The link as it was handed over, if that was before now.
   * @param {LimitsFor} [limitsFor]
   */
  constructor(boot, values = {}, handout, limitsFor) {
    super(boot, values);
    this.#covers = new Map(Object.entries(boot.covers ?? {}));
    this.#limitsFor = limitsFor;
    /** @type {Map<string, string>} */
    this.values = this.#recorded(this).values;
    this.handout = handout ? new Settings(boot, valuesIn(handout)) : this.with();
  }

  /** @param {Settings} wanted */
  #recorded(wanted) {
    return this.#limitsFor?.(wanted).nearest(wanted) ?? wanted;
  }

  /** Only a published page has any. */
  get limits() {
    return this.#limitsFor?.(this);
  }

  /** Whether a setting, or one value of it, can be had here. @param {string} key @param {string} [value] */
  offers(key, value) {
    return this.limits?.offers(key, value) ?? true;
  }

  /** The same for a route that the page can do without. @param {string} route */
  offersRoute(route) {
    return this.limits?.routes.includes(route) ?? true;
  }

  /** @type {(list: "hide" | "lock", key: string) => boolean} */
  #names(list, key) {
    const [name, covers] = [settingOf(key), this.#covers];
    return this.list(list).some((each) => each === key || each === name || covers.get(each)?.includes(name));
  }

  /** A panel and a member offer these settings too. Hiding More settings only tidies the side. @param {string} name */
  #isLockedWithMore(name) {
    if (this.boot.page !== "playground" || !this.list("lock").includes("more")) return false;
    return this.boot.modelSettings.includes(name) && !this.boot.outsideMore.includes(name);
  }

  /** @param {string} key */
  isLocked(key) {
    return this.isLockedByLink(key) || !this.offers(key);
  }

  /** Hidden settings are locked too, and so are the seeds that an answer key relies on. @param {string} key */
  isLockedByLink(key) {
    if (this.guide?.holds(key)) return true;
    if (this.#allowed && this.isExperiment(key) && settingOf(key) in this.boot.controls)
      return !this.#allowed.includes(key);
    const keyed = this.boot.page === "playground" && this.isOn("homework") && /^(split_)?seed$/.test(key);
    return (
      keyed || this.#names("lock", key) || this.#names("hide", key) || this.#isLockedWithMore(settingOf(key))
    );
  }

  /** @param {string[] | null} keys */
  allow(keys) {
    if (String(keys) === String(this.#allowed)) return;
    this.#allowed = keys;
    this.#become(this, {});
  }

  /** Whether members would set a locked setting for themselves, or stop doing so. @type {(key: string, next: Settings) => boolean} */
  evadesLock(key, next) {
    if (!this.boot.controls[settingOf(key)]?.kind.startsWith("member")) return false;
    const isLocked = (/** @type {string} */ option) =>
      this.isLockedByLink(key.replace(/\w+$/, option.split("=")[0]));
    const locked = (/** @type {Settings} */ settings) =>
      settings
        .list(key)
        .map((spec) => spec.split(":"))
        .flatMap(([name, ...options]) => options.filter(isLocked).map((option) => `${name}:${option}`));
    return String(locked(next).sort()) !== String(locked(this).sort());
  }

  /** @param {string} key */
  isHidden(key) {
    return this.list("hide").includes(settingOf(key));
  }

  /** @type {(next: Settings, change: Change) => void} */
  #become(next, change) {
    const admitted = this.guide?.admit(next) ?? next;
    if (admitted !== next && admitted.query === this.query) return;
    this.values = admitted.values;
    if (change.step) this.steps++;
    for (const listener of [...this.#listeners]) listener(change);
  }

  /**
   * What the reader asks for. Locked settings stay as they are.
   * @param {Changes} changes
   * @param {object} [how]
   * @param {string} [how.drag] A drag is one step.
   * @param {boolean} [how.replace] Takes no step.
   * @param {string} [how.by] The setting that the others only follow, whose lock alone counts.
   */
  set(changes, { drag, replace, by } = {}) {
    const free = Object.entries(changes).filter(
      ([key, value]) =>
        !this.isLockedByLink(by ?? key) && (by || !this.evadesLock(key, this.with({ [key]: value }))),
    );
    const next = this.#recorded(this.with(Object.fromEntries(free)));
    if (next.query === this.query) return;
    const continues = drag !== undefined && drag === this.#drag;
    this.#drag = drag ?? null;
    this.#become(next, continues ? { dragged: drag } : { step: !replace && !this.#repeating });
  }

  /** What the page must change whatever is locked, such as a value that the server refused. @param {Changes} changes */
  correct(changes, { step = false } = {}) {
    const next = this.#recorded(this.with(changes));
    if (next.query !== this.query) this.#become(next, { step });
  }

  /** At one press of the reader's, a held key repeats: all that it does is one step. @param {boolean} on */
  repeat(on) {
    const released = this.#repeating && !on;
    this.#repeating = on;
    if (released) this.#settle();
  }

  /** Whether a teacher or a lesson introduces the screen, and decides what is seen first. */
  get isLed() {
    return this.has("lesson") || this.isOn("present") || this.isOn("embed") || !!this.assignment;
  }

  /** Whether a slider or a key is being held. */
  get isDragging() {
    return this.#drag !== null || this.#repeating;
  }

  endDrag() {
    if (this.#drag && !this.#repeating) this.#settle();
  }

  #settle() {
    this.#drag = null;
    this.#become(this, {});
  }

  /** What goes along to another link or page. */
  carried(leaving = this.#brought) {
    return this.pick((key) => isPreference(key) || (isAssignment(key) && leaving[key] !== this.get(key)));
  }

  /**
   * Another experiment and view, under the same assignment.
   * @param {Record<string, string>} values
   * @param {Record<string, string>} [leaving] What the link being left had brought along.
   */
  open(values, leaving) {
    const kept = this.carried(leaving);
    const next = this.#recorded(new Settings(this.boot, { ...values, ...kept }));
    this.#brought = next.pick((key) => isAssignment(key) && !(key in kept));
    this.#drag = null;
    if (next.query !== this.query) this.#become(next, { step: !this.#repeating });
  }

  /** Back to the experiment and view that were handed out. @param {Changes} changes */
  reset(changes) {
    this.open(this.handout.with(changes).pick((key) => !isAssignment(key) && !isPreference(key)));
  }

  /** What these settings say of everything that is locked. @param {Settings} source */
  lockedIn(source) {
    const keys = Object.keys(this.boot.controls).concat(source.keys());
    const locked = keys.filter((key) => !isAssignment(key) && this.isLockedByLink(key));
    return Object.fromEntries(locked.map((key) => [key, source.get(key)]));
  }

  /** An earlier or later step. In homework, the student stays who they said they are. @param {string} query */
  restore(query) {
    const next = this.#recorded(new Settings(this.boot, valuesIn(query)));
    const named = next.isOn("homework") && this.has("student");
    this.#drag = null;
    this.steps++;
    this.#become(named ? next.with({ student: this.get("student") }) : next, { restored: true });
  }

  /** The seed after this one, so that everyone who presses a button sees the same thing. @param {string} key */
  nextSeed(key) {
    const stops = this.limits?.stops.get(key);
    if (stops) return Number(stops[(stops.indexOf(this.get(key)) + 1) % stops.length]);
    return (Number(this.get(key)) + 1) % (this.boot.controls[settingOf(key)].high + 1);
  }

  /**
   * Calls the listener now, and after every change until the signal aborts.
   * @param {(change: Change) => void} listener
   * @param {AbortSignal} [signal]
   */
  watch(listener, signal) {
    if (signal?.aborted) return;
    this.#listeners.add(listener);
    signal?.addEventListener("abort", () => this.#listeners.delete(listener));
    listener({});
  }
}
