/** Recorded answers, and the transport that plays them. The format is in publishing/parts.py and recorder.py. */

/** @import {Transport} from "../shared/app.js" */
/** @import {Ask} from "../shared/server.js" */
/** @import {Boot} from "../shared/types.js" */
import { Settings, settingOf, valuesIn } from "../shared/settings.js";

const [PART, WORD] = ["\x01", "\x02"];
const REFERENCE = new RegExp(`([${PART}${WORD}])(\\d+)`, "g");

/** The page works a spot out for itself, and may spell it in other digits. @type {(route: string, pairs: string[][]) => string} */
function requestKey(route, pairs) {
  const rounded = (/** @type {string} */ spot) => spot.split(",").map((at) => Number(at).toPrecision(9));
  return JSON.stringify([
    route,
    pairs.map(([key, value]) => [key, key === "probe" ? rounded(value) : value]),
  ]);
}

export class Recording {
  /** For each route, the settings by which its requests are told apart. @type {Record<string, string[]>} */
  #keys;
  /** The status and the frames, by request. @type {Map<string, string[]>} */
  #answers = new Map();
  #boot;
  #parts;
  #words;

  /** @param {Boot} boot @param {string} shared @param {string} words Those of the page's language. */
  constructor(boot, shared, words) {
    this.#boot = boot;
    this.#parts = shared.split("\n");
    this.#words = words.split("\n");
    this.#keys = JSON.parse(this.#parts[0]);
    for (const line of this.#parts.filter((each) => each.startsWith("="))) {
      const [request, ...answer] = line.slice(1).split("\t");
      const [route, pairs] = JSON.parse(request);
      this.#answers.set(requestKey(route, pairs), answer);
    }
  }

  /** @type {(text: string) => string} */
  #whole(text) {
    return text.replace(REFERENCE, (_, kind, line) =>
      kind === WORD ? this.#words[line] : this.#whole(this.#parts[line]),
    );
  }

  /** Null if it was not recorded here. @param {Ask} ask */
  answer({ route, query = "" }) {
    const keys = this.#keys[route] ?? [];
    const asked = [...new Settings(this.#boot, valuesIn(query)).values]
      .filter(([key]) => keys.includes(settingOf(key)))
      .sort(([a], [b]) => (a < b ? -1 : 1));
    const [status, ...frames] = this.#answers.get(requestKey(route, asked)) ?? [];
    if (!status) return null;
    return new Response(frames.map((frame) => `${this.#whole(frame)}\n`).join(""), {
      status: Number(status),
    });
  }
}

/**
 * @param {Record<string, string>} texts
 * @param {(ask: Ask) => Promise<Recording[]>} recordingsFor
 * @returns {Transport}
 */
export const recordedTransport = (texts, recordingsFor) => ({
  async send(ask, signal) {
    const recordings = await recordingsFor(ask);
    signal.throwIfAborted();
    for (const recording of recordings) {
      const response = recording.answer(ask);
      if (response) return response;
    }
    // The limits should have kept the page from asking.
    reportError(new Error(`Not recorded: ${ask.route}?${ask.query}`));
    const detail = [{ setting: "recording", message: texts["publish.not_recorded"] }];
    return new Response(JSON.stringify({ detail }), { status: 404 });
  },
});
