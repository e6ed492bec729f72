/** Requests to the server, which outlast its being busy, broken, silent or away. */

/** @import {App, Transport} from "./app.js" */
import { pause } from "./timing.js";

/**
 * @typedef {object} Ask
 * @property {string} route
 * @property {string} [query]
 * @property {string | Blob} [body]
 */

// Milliseconds.
const LONGEST_WAIT = { away: 3000, broken: 15_000 };
const MENTION_SILENCE = 4000;
const FIRST_PATIENCE = 20_000; // it doubles with each silence, so that work of any length can finish
const AWAY = [502, 503, 504];

/** The server's answer that it cannot use some input. */
export class Refused extends Error {
  /** @param {import("./types.js").Problem[]} problems */
  constructor(problems) {
    super(problems.map((problem) => problem.message).join(" "));
    this.problems = problems;
  }
}

/**
 * For the end of a request's promise: an abort is no fault, and anything but a refusal is ours.
 * @param {(refusal: Refused) => unknown} refuse
 */
export const onRefusal = (refuse) => (/** @type {unknown} */ error) => {
  if (error instanceof Refused) refuse(error);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
};

export class Server {
  /** What is wrong with each request that is in trouble. @type {Map<unknown, string>} */
  #troubles = new Map();
  #app;
  #transport;

  /** @param {App} app @param {Transport} transport */
  constructor(app, transport) {
    this.#app = app;
    this.#transport = transport;
    this.isHttp = Boolean(transport.isHttp);
    const reportChunk = (/** @type {any} */ { detail: { name, isLost } }) =>
      this.#report(name, isLost ? app.t("page.offline") : undefined);
    if (this.isHttp) addEventListener("chunk", reportChunk, { signal: app.signal });
  }

  /** The notice lasts exactly as long as some request is in trouble. @type {(request: unknown, trouble?: string) => void} */
  #report(request, trouble) {
    if (trouble) this.#troubles.set(request, trouble);
    else if (!this.#troubles.delete(request)) return;
    const [first] = this.#troubles.values();
    if (first) this.#app.notices.show("server", first, { lasts: () => true });
    else this.#app.notices.dismiss("server");
  }

  /**
   * Why there is no answer, and how long to wait at least and at most. Throws if asking again cannot help.
   * @param {Response} response
   */
  async #setback(response) {
    const { t } = this.#app;
    const { status, headers } = response;
    const least = 1000 * Number(headers.get("Retry-After"));
    if (AWAY.includes(status))
      return { trouble: t(least ? "page.busy" : "page.offline"), least, most: LONGEST_WAIT.away };
    const { detail } = await response.json().catch(() => ({}));
    if (status !== 500 && Array.isArray(detail)) throw new Refused(detail);
    if (status < 500) throw new Refused([{ setting: "server", message: t("page.failed", { status }) }]);
    return { trouble: t("page.retrying", { status }), least, most: LONGEST_WAIT.broken };
  }

  /**
   * Asks and reads, starting again until there is an answer, a refusal or an abort.
   * @template T
   * @param {Ask} ask
   * @param {(response: Response, heard: () => void) => Promise<T>} read A long reader says when it hears more.
   * @param {AbortSignal} [signal]
   */
  async request({ route, query, body }, read, signal) {
    const { t } = this.#app;
    const stoppers = [this.#app.signal, ...(signal ? [signal] : [])];
    const request = new AbortController();
    let attempt = new AbortController();
    let patience = FIRST_PATIENCE;
    let timer = 0;
    const giveUp = () => {
      patience *= 2;
      attempt.abort();
    };
    const awaitAnswer = () => {
      clearTimeout(timer);
      timer = setTimeout(() => {
        this.#report(request, t("page.silent"));
        timer = setTimeout(giveUp, patience - MENTION_SILENCE);
      }, MENTION_SILENCE);
    };
    const heard = () => {
      this.#report(request);
      awaitAnswer();
    };
    for (const each of stoppers)
      each.addEventListener("abort", () => attempt.abort(), { signal: request.signal });
    try {
      for (let wait = 250; ; wait *= 2) {
        for (const each of stoppers) each.throwIfAborted();
        attempt = new AbortController();
        let setback = { trouble: t("page.offline"), least: 0, most: LONGEST_WAIT.away };
        try {
          awaitAnswer();
          const response = await this.#transport.send({ route, query, body }, attempt.signal);
          if (response.ok) {
            const answer = await read(response, heard);
            attempt.signal.throwIfAborted();
            return answer;
          }
          setback = await this.#setback(response);
        } catch (error) {
          if (attempt.signal.aborted) continue;
          if (!(error instanceof TypeError)) throw error; // which is how the network is reported
        }
        clearTimeout(timer);
        this.#report(request, setback.trouble);
        // The jitter keeps a whole hall from coming back at the same instant.
        await pause(
          (setback.least || Math.min(wait, setback.most)) * (1 + Math.random() / 2),
          attempt.signal,
        );
      }
    } finally {
      clearTimeout(timer);
      request.abort();
      this.#report(request);
    }
  }

  /** @type {(ask: Ask, signal?: AbortSignal) => Promise<any>} */
  json(ask, signal) {
    return this.request(ask, (response) => response.json(), signal);
  }

  /** @type {(ask: Ask, signal?: AbortSignal) => Promise<Blob>} */
  file(ask, signal) {
    return this.request(ask, (response) => response.blob(), signal);
  }
}

/**
 * Each line of a streamed answer, as it arrives.
 * @param {Response} response
 * @returns {AsyncGenerator<any>}
 */
export async function* jsonLines(response) {
  const reader = /** @type {ReadableStream} */ (response.body)
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const frame = JSON.parse(line);
      if (frame.detail) throw new Refused(frame.detail);
      yield frame;
    }
  }
}
