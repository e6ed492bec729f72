/** Which of the link's settings each request carries: no more, so that equal work has one address. */

/** @import {Ask} from "../shared/api.js" */
import { boot } from "../shared/boot.js";
import * as state from "../shared/state.js";
import { draftJson } from "./data/drafts.js";

/** Changes that belong to one dataset's plane, and mean nothing on another. */
export const NEW_PLANE = { zoom: null, probe: null, node: null, x: null, y: null };

/**
 * @param {string} route
 * @param {string[]} [viewKeys] The view settings that the route reads.
 * @param {state.Changes} [changes]
 * @returns {Ask}
 */
export function ask(route, viewKeys = [], changes = {}) {
  const query = state.query(changes, (key) => !boot.viewSettings.includes(key) || viewKeys.includes(key));
  return { route, query, body: draftJson(state.get("data")) };
}

export const askToCompare = () => ask("compare", ["zoom", "bayes"]);
