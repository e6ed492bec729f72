/** A class's links, which are relative to the playground's address and hold nobody's preferences. */

/** @import {App} from "../app.js" */
/** @import {Settings} from "../settings.js" */
import { isPreference, valuesIn } from "../settings.js";

/** @param {string} link */
export const pageOf = (link) => link.slice(0, link.indexOf("?")) || "playground";

/** @type {(settings: Settings) => string} */
export const linkOf = (settings) =>
  `${settings.boot.page === "playground" ? "" : settings.boot.page}?${settings.with({}, (key) => !isPreference(key)).query}`;

/** The lesson, if the link is at this step of one. @type {(link: string, stage: number) => string | undefined} */
export function lessonAt(link, stage) {
  const values = valuesIn(link);
  return Number(values.stage ?? 1) === stage ? values.lesson : undefined;
}

/**
 * Shows a link under the reader's own preferences, and adds nothing to the history.
 * @param {App} app
 * @param {string} link
 * @param {Record<string, string>} [forOtherPage] What its address should also hold.
 */
export function showLink({ boot, state }, link, forOtherPage) {
  const values = { ...valuesIn(link), ...state.pick(isPreference) };
  const page = pageOf(link);
  if (page === boot.page) return state.restore(String(new URLSearchParams(values)));
  const query = new URLSearchParams({ ...values, ...forOtherPage });
  location.replace(`${page === "playground" ? "." : page}?${query}`);
}
