/** Requests to the server, which outlast its being busy or away. */

import { boot, t } from "./boot.js";
import { dismiss, notify } from "./notices.js";
import { pause } from "./timing.js";

/**
 * @typedef {object} Ask
 * @property {string} route
 * @property {string} [query]
 * @property {string | Blob} [body]
 */

const LONGEST_WAIT = 3000;
const AWAY = [502, 503, 504];

/** The server's answer that it cannot use some input. */
export class Refused extends Error {
  /** @param {import("./types.js").Problem[]} problems */
  constructor(problems) {
    super(problems.map((problem) => problem.message).join(" "));
    this.problems = problems;
  }
}

/** Relative, so that the page works under any path prefix. @param {Ask} ask */
export function address({ route, query }) {
  return `api/${route}?${query ? `${query}&` : ""}lang=${boot.lang}&build=${boot.build}`;
}

/** @param {Response} response */
async function refusalIn(response) {
  const { detail } = await response.json().catch(() => ({}));
  const failure = [{ setting: "server", message: t("page.failed", { status: response.status }) }];
  return new Refused(Array.isArray(detail) ? detail : failure);
}

/**
 * Asks and reads, starting again for as long as the server is busy or out of reach.
 * @template T
 * @param {Ask} ask
 * @param {(response: Response) => Promise<T>} read
 * @param {AbortSignal} [signal]
 */
export async function request(ask, read, signal) {
  const type = typeof ask.body === "string" ? "application/json" : "application/octet-stream";
  const sending = ask.body ? { method: "POST", body: ask.body, headers: { "Content-Type": type } } : {};
  for (let wait = 250; ; wait = Math.min(2 * wait, LONGEST_WAIT)) {
    let retryAfter = 0;
    try {
      const response = await fetch(address(ask), { ...sending, signal });
      if (!AWAY.includes(response.status)) {
        dismiss("server");
        if (!response.ok) throw await refusalIn(response);
        return await read(response);
      }
      retryAfter = Number(response.headers.get("Retry-After"));
    } catch (error) {
      if (!(error instanceof TypeError)) throw error; // which is how fetch reports the network
    }
    notify("server", t(retryAfter ? "page.busy" : "page.offline"));
    // The jitter keeps a whole hall from coming back at the same instant.
    await pause((1000 * retryAfter || wait) * (1 + Math.random() / 2));
    signal?.throwIfAborted();
  }
}

/**
 * @param {Ask} ask
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const requestJson = (ask, signal) => request(ask, (response) => response.json(), signal);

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
