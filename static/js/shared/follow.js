/** Keeping something on screen in step with the state. */

/** @import {App} from "./app.js" */
/** @import {Ask, Refused} from "./server.js" */
import { jsonLines, onRefusal } from "./server.js";
import { debounced } from "./timing.js";
import { unpacker } from "./unpack.js";

const SETTLED = 250; // milliseconds without a change

/** @type {(a: Ask | null, b: Ask | null) => boolean} */
export const sameAsk = (a, b) => a?.route === b?.route && a?.query === b?.query && a?.body === b?.body;

/**
 * @typedef {{ask: Ask, since: number, turn: number, stop: AbortController}} Flight
 *
 * @typedef {object} Courier Decides when requests leave, and may bring some answers in its own way.
 * @property {(ask: Ask, flights: Flight[]) => number} delay In milliseconds. Infinity waits for a flight's end, or a change.
 * @property {(ask: Ask, signal: AbortSignal) => Promise<any> | undefined} [bring] The answer, ready to draw.
 */

/** @type {Courier} */
const ONE_AT_A_TIME = { delay: (_, flights) => (flights.length ? Infinity : 0) };

/**
 * Asks only for the latest value, and never shows an answer after that of a later request. The next is computed
 * while this one is drawn. Ask for null to stop.
 * @template {Ask} A
 * @param {App} app
 * @param {(answer: any, ask: A, latest: boolean) => void} show Each answer comes with what asked for it.
 * @param {(refusal: Refused, ask: A) => void} refuse
 * @returns {(ask: A | null) => boolean} Whether that was a change.
 */
export function follower(app, show, refuse, courier = ONE_AT_A_TIME) {
  const unpack = unpacker();
  /** @type {A | null} */
  let wanted = null;
  /** @type {Flight[]} */
  let flights = [];
  let [isOwed, turns, shownTurn, timer] = [false, 0, 0, 0];
  let drawn = Promise.resolve();
  const dropStale = debounced(SETTLED, () => {
    for (const { ask, stop } of flights) if (!sameAsk(ask, wanted)) stop.abort();
  });

  function sendWhenDue() {
    clearTimeout(timer);
    if (!wanted || !isOwed || app.signal.aborted) return;
    const already = flights.find(({ ask, stop }) => sameAsk(ask, wanted) && !stop.signal.aborted);
    const delay = already ? 0 : courier.delay(wanted, flights);
    isOwed = delay > 0;
    if (already) already.turn = ++turns;
    else if (!isOwed) fly(wanted);
    else if (delay < Infinity) timer = setTimeout(sendWhenDue, Math.ceil(delay));
  }

  /** @param {A} ask */
  async function fly(ask) {
    const flight = { ask, since: performance.now(), turn: ++turns, stop: new AbortController() };
    flights.push(flight);
    const brought = courier.bring?.(ask, flight.stop.signal);
    const answer = await (brought ?? app.server.json(ask, flight.stop.signal)).catch((error) => error);
    flights = flights.filter((each) => each !== flight);
    if (app.signal.aborted) return;
    sendWhenDue();
    if (answer instanceof Error)
      return onRefusal((refusal) => sameAsk(ask, wanted) && refuse(refusal, ask))(answer);
    if (flight.turn < shownTurn) return;
    shownTurn = flight.turn;
    drawn = drawn
      .then(() => brought ?? unpack(answer))
      .then(() => void (wanted && !app.signal.aborted && show(answer, ask, sameAsk(ask, wanted))))
      .catch(reportError);
  }

  return (ask) => {
    if (sameAsk(ask, wanted)) return false;
    [wanted, isOwed] = [ask, true];
    if (!ask) for (const { stop } of flights) stop.abort();
    else if (flights.length) dropStale();
    sendWhenDue();
    return true;
  };
}

/**
 * For long work: a change stops the stream at once, and a new one starts when the changes settle.
 * @param {App} app
 * @param {(frame: any, first: boolean) => void} show
 * @param {(refusal: Refused) => void} refuse
 * @param {() => void} restart
 * @returns {(ask: Ask | null) => void}
 */
export function streamFollower(app, show, refuse, restart) {
  /** @type {Ask | null} */
  let wanted = null;
  let stop = new AbortController();
  let timer = 0;

  /** @type {(response: Response, heard: () => void, signal: AbortSignal) => Promise<void>} */
  async function read(response, heard, signal) {
    let first = true;
    for await (const frame of jsonLines(response)) {
      heard();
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
    const start = () => app.server.request(ask, (response, heard) => read(response, heard, signal), signal);
    timer = setTimeout(() => start().catch(onRefusal(refuse)), delay);
  };
}
