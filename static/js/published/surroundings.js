/** The mount options of a published page, which may be a file on disk, or a frame that is refused storage. */

/** @import {Options, Transport} from "../shared/app.js" */
/** @import {LimitsFor} from "../shared/state.js" */
/** @import {Boot} from "../shared/types.js" */
import { followInAddressBar } from "../shared/address_bar.js";
import { settingOf, valuesIn } from "../shared/settings.js";
import { State } from "../shared/state.js";

/** An address that the page wrote has `v`, and is whole. One that was typed changes only what it names. @type {(boot: Boot, link: Record<string, string>) => Record<string, string>} */
function opening({ controls }, link) {
  const given = valuesIn(location.search);
  const usable = Object.entries(given).filter(([key, value]) => {
    const control = Object.hasOwn(controls, settingOf(key)) && controls[settingOf(key)];
    return control && (control.kind !== "choice" || control.choices.includes(value));
  });
  return { ...("v" in given ? {} : link), ...Object.fromEntries(usable) };
}

/**
 * @param {object} given
 * @param {Boot} given.boot
 * @param {Record<string, string>} given.texts
 * @param {Record<string, string>} given.link What it opens on, unless the address says otherwise.
 * @param {LimitsFor} given.limitsFor
 * @param {Transport} given.transport
 * @param {Promise<any>} given.plotly
 * @param {AbortSignal} [given.signal] Lets go of the address bar.
 * @returns {Options}
 */
export function publishedOptions({ boot, texts, link, limitsFor, transport, plotly, signal }) {
  const state = new State(boot, opening(boot, link), undefined, limitsFor);
  state.home = link;
  // A frame's steps would get in the way of Back on the page around it.
  if (window === top) followInAddressBar(state, signal);
  const shelf = { get: async () => null, put: async () => {} };
  return { boot, texts, state, transport, plotly, shelf, screen: document.documentElement };
}
