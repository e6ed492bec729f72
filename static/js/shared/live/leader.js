/** The teacher's session: commands in their order, and the screen sent after each change. */

/** @import {TeacherState} from "../api.d.ts" */
/** @import {Settings} from "../settings.js" */
/** @import {Page} from "./entry.js" */
import { onRefusal } from "../server.js";
import { valuesIn } from "../settings.js";
import { throttled } from "../timing.js";
import { linkOf } from "./screens.js";
import { Session } from "./session.js";

/** @typedef {{code: string, key: string}} Taught */

const GENTLY = 1000; // milliseconds between the screens of a drag, for each of which every phone wants a result

/** Whether it shows data that only this browser has. @param {Settings} settings */
export const isUnshared = (settings) =>
  [settings.pick(), valuesIn(settings.pick().pin ?? "")].some(({ data }) => data?.startsWith("draft-"));

/** @extends {Session<TeacherState>} */
export class Leader extends Session {
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #sent = "";
  #isShowQueued = false;
  #key;

  /** @param {Page} page @param {Taught} taught */
  constructor(page, { code, key }) {
    super(page, code);
    this.#key = key;
    const { state } = this.app;
    const showSoon = throttled(GENTLY, () => this.#show());
    // Play replaces the latest step with every frame, which is as busy as a drag.
    state.watch(({ step }) => (state.isDragging || step === false ? showSoon() : this.#show()), this.signal);
  }

  /** @template T @param {() => Promise<T> | undefined} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Any of the teacher's routes. It rejects if refused. @param {string} name @param {object} [body] */
  request(name, body) {
    return this.#inTurn(() => this.post(name, { ...body, key: this.#key }));
  }

  /** The same, with a refusal shown as a notice. @param {string} name @param {object} [body] */
  command(name, body) {
    return this.request(name, body).catch(this.complain);
  }

  complain = onRefusal(({ message }) => this.app.notices.show("class", message));

  /** The screen is read when its turn comes, so a slow network skips those in between. */
  #show() {
    if (this.#isShowQueued) return;
    this.#isShowQueued = true;
    this.#inTurn(() => {
      const { state } = this.app;
      this.#isShowQueued = false;
      if (isUnshared(state) || linkOf(state) === this.#sent) return;
      this.#sent = linkOf(state);
      return this.post("show", { link: this.#sent, key: this.#key });
    }).catch(this.complain);
  }

  /** Does something with a link to this screen, once phones can open its data. @param {(link: string) => unknown} act */
  withLink(act) {
    const { app, storeData } = this.page;
    const go = () => act(linkOf(app.state));
    return storeData ? storeData(go) : go();
  }
}
