/** Keeping something on screen in step with the state. */

/** @import {Ask} from "./api.js" */
import { jsonLines, Refused, request, requestJson } from "./api.js";
import { debounced } from "./timing.js";
import { unpacker } from "./unpack.js";

const SETTLED = 250; // milliseconds without a change

/** @type {(a: Ask | null, b: Ask | null) => boolean} */
export const sameAsk = (a, b) => a?.route === b?.route && a?.query === b?.query && a?.body === b?.body;

/**
 * @param {unknown} error
 * @param {(refusal: Refused) => void} refuse
 */
function report(error, refuse) {
  if (error instanceof Refused) refuse(error);
  else if (!(error instanceof DOMException && error.name === "AbortError")) throw error;
}

/**
 * One request in flight, always for the latest value; the next is computed while this one is drawn.
 * Ask for null to stop.
 * @param {(answer: any, ask: Ask, latest: boolean) => void} show
 * @param {(refusal: Refused) => void} refuse
 * @returns {(ask: Ask | null) => boolean} Whether that was a change.
 */
export function follower(show, refuse) {
  const unpack = unpacker();
  /** @type {Ask | null} */
  let wanted = null;
  /** @type {{ask: Ask, stop: AbortController} | null} */
  let flying = null;
  let drawn = Promise.resolve();
  const dropStale = debounced(SETTLED, () => sameAsk(flying?.ask ?? null, wanted) || flying?.stop.abort());

  /** @param {Ask} ask */
  async function fly(ask) {
    flying = { ask, stop: new AbortController() };
    const { signal } = flying.stop;
    const answer = await requestJson(ask, signal).catch((error) => error);
    flying = null;
    if (wanted && (signal.aborted || !sameAsk(ask, wanted))) fly(wanted);
    if (answer instanceof Error) return report(answer, (refusal) => sameAsk(ask, wanted) && refuse(refusal));
    drawn = drawn
      .then(() => unpack(answer))
      .then(() => void (wanted && show(answer, ask, sameAsk(ask, wanted))))
      .catch(reportError);
  }

  return (ask) => {
    if (sameAsk(ask, wanted)) return false;
    wanted = ask;
    if (!ask) flying?.stop.abort();
    else if (flying) dropStale();
    else fly(ask);
    return true;
  };
}

/**
 * For long work: a change stops the stream at once, and a new one starts when the changes settle.
 * @param {(frame: any, first: boolean) => void} show
 * @param {(refusal: Refused) => void} refuse
 * @param {() => void} restart
 * @returns {(ask: Ask | null) => void}
 */
export function streamFollower(show, refuse, restart) {
  /** @type {Ask | null} */
  let wanted = null;
  let stop = new AbortController();
  let timer = 0;

  /** @type {(response: Response, signal: AbortSignal) => Promise<void>} */
  async function read(response, signal) {
    let first = true;
    for await (const frame of jsonLines(response)) {
      await unpacker()(frame);
      signal.throwIfAborted();
      show(frame, first);
      first = false;
    }
  }

  return (ask) => {
    if (sameAsk(ask, wanted)) return;
    const delay = wanted ? SETTLED : 0;
    wanted = ask;
    stop.abort();
    clearTimeout(timer);
    if (!ask) return;
    restart();
    stop = new AbortController();
    const { signal } = stop;
    const start = () => request(ask, (response) => read(response, signal), signal);
    timer = setTimeout(() => start().catch((error) => report(error, refuse)), delay);
  };
}
