/** The browser's address bar and history, as one subscriber to a state. */

/** @import {State} from "./state.js" */
import { debounced } from "./timing.js";

// A history call costs the browser half a frame, and it stops honouring those that come much faster than this.
const AT_REST = 120; // milliseconds
const RETRY = 1000;

/** @param {State} state @param {AbortSignal} [signal] Stops it. */
export function followInAddressBar(state, signal) {
  const entry = { handout: state.handout.query };
  let latest = state.query;
  let retry = 0;

  /** @param {"pushState" | "replaceState"} method */
  function write(method = "replaceState") {
    const url = new URL(`?${latest}${location.hash}`, location.href).href;
    clearTimeout(retry);
    if (signal?.aborted || (url === location.href && history.state)) return;
    try {
      history[method](entry, "", url);
    } catch {
      // Safari throws where Chromium ignores the call.
    }
    if (url !== location.href) retry = setTimeout(write, RETRY);
  }
  const writeSoon = debounced(AT_REST, write);

  state.watch(({ step, dragged }) => {
    if (step) write();
    latest = state.query;
    if (step) write("pushState");
    else if (dragged) writeSoon();
    else write();
  }, signal);
  addEventListener("popstate", () => state.restore(location.search), { signal });
}
