/** Adding, removing and duplicating panels, whose own settings move with them. */

import { boot } from "../shared/boot.js";
import * as state from "../shared/state.js";

/** @typedef {{method: string, from?: number}} Slot `from` is the place whose own settings it takes. */

const slots = () => state.list("panels").map((method, index) => ({ method, from: index + 1 }));

/** Indexes into one panel's members, which mean nothing in another. */
export const NEW_MEMBERS = { member: null, step: null, node: null, pair: null };

/** @param {Slot[]} next */
function arrange(next) {
  const own = state.keys().filter((key) => key.includes("."));
  /** @type {state.Changes} */
  const changes = {
    ...NEW_MEMBERS,
    focus: null,
    versus: null,
    ...Object.fromEntries(own.map((key) => [key, null])),
  };
  for (const [index, { from }] of next.entries()) {
    for (const key of own.filter((each) => each.startsWith(`p${from}.`))) {
      changes[`p${index + 1}.${state.settingOf(key)}`] = state.get(key);
    }
  }
  state.set({ ...changes, panels: next.map(({ method }) => method).join() });
}

export const hasRoom = () => slots().length < boot.controls.panels.high;

/** @param {string} method */
export const addPanel = (method) => arrange([...slots(), { method }]);

/** @param {number} place */
export const removePanel = (place) => arrange(slots().filter(({ from }) => from !== place));

/** @param {number} place */
export const duplicatePanel = (place) =>
  arrange(slots().flatMap((slot) => (slot.from === place ? [slot, slot] : [slot])));

/** @type {(place: number, method: string) => void} */
export const changeMethod = (place, method) =>
  arrange(slots().map((slot) => (slot.from === place ? { ...slot, method } : slot)));
