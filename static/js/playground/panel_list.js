/** Adding, removing and duplicating panels, whose own settings and pins move with them. */

import { boot } from "../shared/boot.js";
import * as state from "../shared/state.js";

/** Indexes into one panel's members, which mean nothing in another. */
export const NEW_MEMBERS = { member: null, step: null, node: null, pair: null };

const places = () => state.list("panels").map((_, index) => index + 1);

/**
 * A query with just the panels from these places, in this order.
 * @param {string} query
 * @param {number[]} order
 */
function rearranged(query, order) {
  const given = new URLSearchParams(query);
  const methods = (given.get("panels") ?? boot.controls.panels.default).split(",");
  const kept = order.filter((from) => from <= methods.length);
  const next = new URLSearchParams([...given].filter(([key]) => !key.includes(".")));
  for (const [index, from] of kept.entries()) {
    for (const [key, value] of given) {
      if (key.startsWith(`p${from}.`)) next.set(`p${index + 1}.${state.settingOf(key)}`, value);
    }
  }
  next.set("panels", kept.map((from) => methods[from - 1]).join());
  return kept.length ? String(next) : null;
}

/** @param {state.Changes} changes */
const change = (changes) => state.set({ ...changes, ...NEW_MEMBERS, focus: null, versus: null });

/** @param {number[]} order */
function arrange(order) {
  const pin = state.has("pin") ? rearranged(state.get("pin"), order) : null;
  change({ ...state.changesTo(`?${rearranged(state.query(), order)}`, () => false), pin });
}

export const hasRoom = () => places().length < boot.controls.panels.high;

/** @param {string} method */
export const addPanel = (method) => change({ panels: [...state.list("panels"), method].join() });

/** @param {number} place */
export const removePanel = (place) => arrange(places().filter((each) => each !== place));

/** @param {number} place */
export const duplicatePanel = (place) => arrange(places().toSpliced(place, 0, place));

/** @type {(place: number, method: string) => void} */
export const changeMethod = (place, method) =>
  change({
    panels: state
      .list("panels")
      .with(place - 1, method)
      .join(),
  });
