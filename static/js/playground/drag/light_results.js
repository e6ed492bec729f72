/** Light results, for the middle of a drag: several are on their way at once, and those seen before are kept. */

/** @import {Courier} from "../../shared/follow.js" */
/** @import {Ask} from "../../shared/server.js" */
/** @import {Result} from "../../shared/types.js" */
/** @import {Source} from "../asking.js" */
/** @import {Playground} from "../playground.js" */
/** @import {Shown} from "../results.js" */
import { sameAsk } from "../../shared/follow.js";
import { withArrays } from "../../shared/unpack.js";
import { ask, COMPARE_READS } from "../asking.js";
import { Kept } from "./kept.js";
import { Pace } from "./pace.js";

/** @typedef {Ask & {source: Source, value?: string, base?: Result}} ResultAsk `value` is the slider's, and `base` has the pictures that will not be sent. */

export const LIGHT_READS = [...COMPARE_READS, "points"];
const ROUTE = "drag";
const KEPT_BYTES = 8 << 20; // of answers; what is traced from their maps takes a few times more
const SMALL_MAP = 340; // pixels; on a larger one, half the cells would look coarse
const LARGE_TABLE = 30_000; // characters, beyond which sending one copy at a time is enough
const PICTURES = /** @type {const} */ (["grid", "fine_grid", "member_curves", "mistakes", "predicted"]);

/** @param {Ask} ask */
export const isLight = ({ route }) => route === ROUTE;

/** The numbers are all the answer's own. @type {(answer: Result, base: Result) => Result} */
function completed(answer, base) {
  const panels = answer.panels.map((panel, index) => {
    if (panel.grid !== undefined || panel.unavailable) return panel;
    return { ...panel, ...Object.fromEntries(PICTURES.map((name) => [name, base.panels[index][name]])) };
  });
  const bayes = answer.bayes && { ...base.bayes, ...answer.bayes };
  return { ...answer, panels, bayes, data: { ...base.data, ...answer.data } };
}

/** @implements {Courier} */
export class LightResults {
  #pace = new Pace();
  #isCoarse = true;
  /** @type {Kept<Result>} */
  #kept = new Kept(KEPT_BYTES);
  /** The unshared table that the kept results are for. @type {Ask["body"]} */
  #table;
  #lastSent = -Infinity;
  #app;

  /** @param {Playground} app */
  constructor(app) {
    this.#app = app;
  }

  /** Call this when a drag gathers speed. */
  begin() {
    this.#pace.begin();
    this.#isCoarse = (this.#app.root.querySelector(".panels .area")?.clientWidth ?? 0) <= SMALL_MAP;
  }

  /** Whether other requests can go beside these. */
  get hasSpare() {
    return this.#pace.hasSpare;
  }

  /**
   * The address depends on little but the link and the slider, so that a hall's phones share their answers.
   * @type {(source: Source, moved: string, shown: Shown | null) => ResultAsk}
   */
  ask(source, moved, shown) {
    const whole = { ...ask(source, ROUTE, LIGHT_READS), source, value: source.settings.get(moved) };
    whole.query += `&coarse=${this.#isCoarse}`;
    const rest = (/** @type {Source} */ each) => ask(each, ROUTE, LIGHT_READS, { [moved]: null });
    if (!shown || !sameAsk(rest(source), rest(shown))) return whole;
    return { ...whole, query: `${whole.query}&moved=${moved}`, base: shown.result };
  }

  /** @param {Ask} ask */
  #known({ query = "", body }) {
    return body === this.#table ? this.#kept.find(query) : undefined;
  }

  /** @type {Courier["delay"]} */
  delay(ask, flights) {
    if (isLight(ask) && this.#known(ask)) return 0;
    const isLarge = typeof ask.body === "string" && ask.body.length > LARGE_TABLE;
    if (!this.#pace.hasRoom(flights.length) || (isLarge && flights.length)) return Infinity;
    if (!isLight(ask)) return flights.every((flight) => isLight(flight.ask)) ? 0 : Infinity;
    const now = performance.now();
    const ages = flights.map(({ since }) => now - since);
    return this.#lastSent + this.#pace.gap(ages, /** @type {ResultAsk} */ (ask).value ?? "") - now;
  }

  /** @type {(ask: ResultAsk, signal: AbortSignal) => Promise<Result>} */
  async #fetch(ask, signal) {
    const sent = performance.now();
    this.#lastSent = sent;
    const read = async (/** @type {Response} */ response) => ({
      headers: response.headers,
      bytes: await response.arrayBuffer(),
    });
    const { headers, bytes } = await this.#app.server.request(ask, read, signal);
    const [took, answer] = [performance.now() - sent, withArrays(bytes)];
    const [inServer, pause] = ["Drag-Took", "Drag-Pause"].map((name) => Number(headers.get(name)));
    this.#pace.learn({ took, inServer, pause, isDear: answer.is_dear });
    const result = ask.base ? completed(answer, ask.base) : answer;
    if (ask.body !== this.#table) [this.#table, this.#kept] = [ask.body, new Kept(KEPT_BYTES)];
    if (headers.get("Cache-Control") !== "no-store")
      this.#kept.keep(ask.query ?? "", result, bytes.byteLength);
    return result;
  }

  /** @type {NonNullable<Courier["bring"]>} */
  bring(ask, signal) {
    if (!isLight(ask)) return undefined;
    const known = this.#known(ask);
    return known ? Promise.resolve(known) : this.#fetch(/** @type {ResultAsk} */ (ask), signal);
  }
}
