/** How often to ask in mid-drag: enough to fill the network's round trip, and never so much that a queue grows. */

const MOST_IN_FLIGHT = 5; // a browser has six connections, and a live class takes one
const UNTIL_KNOWN = 2; // in flight, before an answer has said whether the settings are dear
const SLACK = 60; // milliseconds that an answer may take, beyond the network's own, before asking slows
const SMOOTHING = 0.3;
const CROWDED = 30; // milliseconds of pause

/** About one value in four, and the same ones on every phone. @param {string} value */
const isCommonStop = (value) => [...value].reduce((sum, digit) => sum + (Number(digit) || 0), 0) % 4 === 0;

/**
 * @typedef {object} Timing What one answer tells, in milliseconds.
 * @property {number} took From asking to having it.
 * @property {number} inServer
 * @property {number} pause What the server asks for between requests.
 * @property {boolean} isDear
 */

export class Pace {
  #room = UNTIL_KNOWN;
  /** The shortest round trip so far, less the server's part in it. */
  #network = Infinity;
  #took = 0;
  #pause = 0;

  /** The settings may have become dear since the last drag. */
  begin() {
    this.#room = Math.min(this.#room, UNTIL_KNOWN);
  }

  /** @param {Timing} timing */
  learn({ took, inServer, pause, isDear }) {
    this.#network = Math.min(this.#network, Math.max(0, took - inServer));
    this.#took += (took - this.#took) * (this.#took ? SMOOTHING : 1);
    this.#pause = pause;
    this.#room = isDear ? 1 : MOST_IN_FLIGHT;
  }

  /** @param {number} inFlight */
  hasRoom(inFlight) {
    return inFlight < this.#room;
  }

  /** Whether the settings are cheap and the server has no crowd. */
  get hasSpare() {
    return this.#room === MOST_IN_FLIGHT && !this.#pause;
  }

  /**
   * The time to leave between two requests.
   * @param {number[]} ages Of those in flight.
   * @param {string} value A crowd holds out for common stops, so that the server has fewer to compute.
   */
  gap(ages, value) {
    if (this.#pause >= CROWDED && !isCommonStop(value)) return Infinity;
    if (!ages.length) return this.#pause;
    const queued = Math.max(this.#took, ...ages) - this.#network - SLACK;
    // Spread over the round trip, or results would come in bursts.
    return Math.max(this.#pause, this.#took / MOST_IN_FLIGHT, queued);
  }
}
