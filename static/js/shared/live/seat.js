/** A student's session: a seat, and one answer to each poll. */

/** @import {ClassState} from "../api.d.ts" */
/** @import {Page} from "./entry.js" */
import { onRefusal } from "../server.js";
import { randomToken } from "./codes.js";
import { Session } from "./session.js";

/** @typedef {{code: string, token: string, answers: Record<string, string>}} Ticket All tabs of a browser share it. */

const [TICKETS, MOST_TICKETS] = ["class tickets", 5];

/** @extends {Session<ClassState>} */
export class Seat extends Session {
  /** Counted from 1. */
  seat = 0;
  /** Answers that the server has yet to acknowledge, by poll. They outlast a reload. @type {Record<string, string>} */
  #unsent = {};
  /** @type {Record<string, string>} */
  #refusals = {};
  #isSending = false;
  #ticket;

  /** @param {Page} page @param {string} code */
  constructor(page, code) {
    super(page, code);
    this.#ticket = this.#stored() ?? { code, token: randomToken(), answers: {} };
    addEventListener("storage", () => this.changed(), { signal: this.signal });
  }

  /** @returns {Ticket[]} */
  #tickets() {
    return this.app.progress.get(TICKETS) ?? [];
  }

  #stored() {
    return this.#tickets().find(({ code }) => code === this.code);
  }

  /** @param {Record<string, string>} answers */
  #keep(answers) {
    const others = this.#tickets().filter(({ code }) => code !== this.code);
    this.app.progress.set(TICKETS, [{ ...this.#ticket, answers }, ...others].slice(0, MOST_TICKETS));
  }

  /** @param {AbortSignal} [signal] */
  async join(signal) {
    const tickets = this.#tickets();
    this.#keep(this.#ticket.answers); // before asking, or a second tab would take a second seat
    const { seat, answers } = await this.post("join", { token: this.token }, signal).catch((error) => {
      if (error.problems) this.app.progress.set(TICKETS, tickets); // typing errors must not crowd out a seat
      throw error;
    });
    this.seat = seat;
    this.#keep(answers);
    this.#unsent = this.app.memory.get(`class unsent ${this.code}`) ?? {};
    this.#send();
  }

  get token() {
    return this.#ticket.token;
  }

  /** What the server has acknowledged, what is on its way, and why the last answer was refused. @param {number} poll */
  own(poll) {
    /** @type {{sent?: string, unsent?: string, refusal?: string}} */
    const own = {
      sent: this.#stored()?.answers[poll],
      unsent: this.#unsent[poll],
      refusal: this.#refusals[poll],
    };
    return own;
  }

  /** It is sent until it is acknowledged or refused. Watchers hear of both. @param {number} poll @param {string} answer */
  answer(poll, answer) {
    this.#unsent[poll] = answer;
    delete this.#refusals[poll];
    this.#noteUnsent();
    this.#send();
  }

  #noteUnsent() {
    this.app.memory.set(`class unsent ${this.code}`, this.#unsent);
    this.changed();
  }

  /** One at a time, so that the last answer given is the last to arrive. */
  async #send() {
    const [next] = Object.entries(this.#unsent);
    if (!next || this.#isSending || this.signal.aborted) return;
    const [poll, answer] = next;
    this.#isSending = true;
    await this.post("answer", { token: this.token, poll: Number(poll), answer }).then(
      () => this.#keep({ ...this.#stored()?.answers, [poll]: answer }),
      onRefusal(({ message }) => Object.assign(this.#refusals, { [poll]: message })),
    );
    this.#isSending = false;
    if (this.signal.aborted) return;
    if (this.#unsent[poll] === answer) delete this.#unsent[poll];
    this.#noteUnsent();
    this.#send();
  }
}
