/** The kinds of poll, and showing the one that a class is at. */

/** @import {PollState} from "../api.d.ts" */
/** @import {Leader} from "./leader.js" */
/** @import {Session} from "./session.js" */
/** @import {Student} from "./student.js" */
import { scrollToTop } from "../scrolling.js";
import { challenge } from "./challenge.js";
import { panel, wholeScreen } from "./places.js";
import { prediction } from "./prediction.js";
import { question } from "./question.js";

/**
 * @typedef {object} Showing One poll, from when it comes until the signal aborts.
 * @property {HTMLElement} place
 * @property {PollState} poll As it came.
 * @property {(listener: (poll: PollState) => void) => void} watch Now, and after any change of the session.
 * @property {AbortSignal} signal
 *
 * @typedef {object} Kind
 * @property {(leader: Leader, showing: Showing) => void} lead On the projector.
 * @property {(student: Student, showing: Showing) => void} attend On a phone.
 */

/** @type {Record<string, {load: () => Promise<Kind>, place: typeof panel, page?: string}>} */
const KINDS = {
  prediction: { load: async () => prediction, place: panel },
  challenge: { load: async () => challenge, place: panel },
  question: { load: async () => question, place: wholeScreen },
  trees: { load: () => import("../../playground/crowd/poll.js"), place: wholeScreen, page: "playground" },
};

/** @param {PollState | null} poll */
export const pageNeededBy = (poll) => (poll ? KINDS[poll.kind]?.page : undefined);

/** @param {PollState | null} poll */
export const fillsScreen = (poll) => poll !== null && KINDS[poll.kind]?.place === wholeScreen;

/** @type {(session: Session<any>, start: (kind: Kind, showing: Showing) => unknown) => void} */
export function showPolls(session, start) {
  let [number, life] = [0, new AbortController()];
  session.onClose(() => life.abort());
  session.watch(async (/** @type {{poll: PollState | null}} */ { poll }) => {
    if ((poll?.number ?? 0) === number) return;
    life.abort();
    [number, life] = [poll?.number ?? 0, new AbortController()];
    const { signal } = life;
    const { load, place, page = session.app.boot.page } = KINDS[poll?.kind ?? ""] ?? {};
    if (!poll || !load || page !== session.app.boot.page) return;
    const kind = await load();
    if (signal.aborted) return;
    if (!poll.revealed) scrollToTop(session.app);
    /** @type {Showing["watch"]} */
    const watch = (listener) => session.watch((now) => listener(now.poll), signal);
    start(kind, { place: place(session.page, poll.kind, signal), poll, watch, signal });
  });
}
