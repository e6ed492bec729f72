/** Which of the link's settings each request carries: no more, so that equal work has one address. */

/** @import {Ask} from "../shared/server.js" */
/** @import {Changes, Settings} from "../shared/settings.js" */

/** @typedef {{settings: Settings, body?: string}} Source Settings, with the table that they name if it is unshared. */

/** What says where the other columns are held. */
export const SLICE = ["through", "slice"];

/** And, with that, where the maps lie. */
export const WINDOW = ["zoom", ...SLICE];

/** The view settings that a result depends on. */
export const COMPARE_READS = [...WINDOW, "bayes"];

/** Changes that belong to two axes, and mean nothing on others. */
export const NEW_AXES = { zoom: null, probe: null, cuts: null };

/** And those that belong to one dataset. */
export const NEW_PLANE = {
  ...NEW_AXES,
  node: null,
  x: null,
  y: null,
  columns: null,
  vary: null,
  through: null,
  slice: null,
};

/** Whether the numbers depend on it. @type {(settings: Settings, key: string) => boolean} */
export const isComputed = (settings, key) => settings.isExperiment(key) || key === "student";

/**
 * @param {Source} source
 * @param {string} route
 * @param {string[]} [viewKeys] The view settings that the route reads.
 * @param {Changes} [changes]
 * @returns {Ask & {body?: string}}
 */
export function ask({ settings, body }, route, viewKeys = [], changes = {}) {
  const { query } = settings.with(changes, (key) => isComputed(settings, key) || viewKeys.includes(key));
  return { route, query, body };
}
