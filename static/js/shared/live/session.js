/** One tab's part in a class: the state that the server streams, for as long as the tab takes part. */

/** @import {ClassState} from "../api.d.ts" */
/** @import {Page} from "./entry.js" */
import { Refused } from "../server.js";
import { debounced, pause } from "../timing.js";

// Milliseconds.
const SILENCE = 7000; // nearly three heartbeats
const BETWEEN_STREAMS = 300;

/** The server's own word that there is no such class for this tab. A proxy's refusal may pass. @param {unknown} error */
export const isGone = (error) =>
  error instanceof Refused && ["class", "key"].includes(error.problems[0].setting);

/** @template {ClassState} State */
export class Session {
  #life = new AbortController();
  #changes = new EventTarget();
  #stream = new AbortController();
  /** Aborts when this tab's part is over. */
  signal = this.#life.signal;
  /** Known before any listener is called. */
  state = /** @type {State} */ (/** @type {unknown} */ (null));

  /** @param {Page} page @param {string} code */
  constructor(page, code) {
    this.page = page;
    this.app = page.app;
    this.code = code;
    const { signal } = this;
    this.app.onUnmount(() => this.close());
    // A phone that has slept holds a connection that nobody has told it is dead.
    document.addEventListener("visibilitychange", () => this.#stream.abort(), { signal });
    addEventListener("online", () => this.#stream.abort(), { signal });
    // Much may have happened while Back kept this page frozen.
    addEventListener("pageshow", ({ persisted }) => persisted && location.reload(), { signal });
  }

  /**
   * Asks until there is an answer or a refusal.
   * @param {string} name
   * @param {object} body
   */
  post(name, body, signal = this.signal) {
    return this.app.server.json(
      { route: `classes/${this.code}/${name}`, body: JSON.stringify(body) },
      signal,
    );
  }

  /** Calls the listener with the state, now if it is known, and after every change. @param {(state: State) => void} listener */
  watch(listener, signal = this.signal) {
    const call = () => this.state && !signal.aborted && listener(this.state);
    this.#changes.addEventListener("change", call, { signal });
    call();
  }

  changed() {
    if (!this.signal.aborted) this.#changes.dispatchEvent(new Event("change"));
  }

  /** @param {() => void} cleanup */
  onClose(cleanup) {
    this.signal.addEventListener("abort", cleanup);
  }

  close() {
    this.#life.abort();
    this.#stream.abort();
  }

  /** @type {(response: Response, heard: () => void) => Promise<void>} */
  async #read(response, heard) {
    const stream = this.#stream;
    const awaitMore = debounced(SILENCE, () => stream.abort());
    const reader = /** @type {ReadableStream} */ (response.body)
      .pipeThrough(new TextDecoderStream())
      .getReader();
    let rest = "";
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      heard();
      awaitMore();
      const events = (rest + chunk.value).split("\n\n");
      rest = events.pop() ?? "";
      const latest = events.findLast((event) => event.startsWith("data:"));
      if (!latest) continue;
      this.state = JSON.parse(latest.slice("data:".length));
      if (this.state.ended) return;
      this.changed();
    }
  }

  /**
   * Follows the stream, and says how it finished. A hidden tab lets go of it: a browser has only six
   * connections to a laptop's server.
   * @param {object} [body] The teacher's key.
   * @returns {Promise<"ended" | "expired" | "closed">}
   */
  async listen(body) {
    const ask = { route: `classes/${this.code}/events`, body: body && JSON.stringify(body) };
    while (!this.signal.aborted) {
      this.#stream = new AbortController();
      const { signal } = this.#stream;
      try {
        if (document.hidden) await new Promise((wake) => signal.addEventListener("abort", wake));
        else await this.app.server.request(ask, (response, heard) => this.#read(response, heard), signal);
      } catch (error) {
        if (isGone(error)) return "expired";
        if (error instanceof Refused) await pause(SILENCE, signal);
        else if (!signal.aborted) throw error;
      }
      if (this.state?.ended) return "ended";
      if (!signal.aborted) await pause(BETWEEN_STREAMS * (1 + Math.random()), signal);
    }
    return "closed";
  }
}
