/** What the server wrote into the page: settings' ranges, the link's state, and the texts. */

/** @type {import("./types.js").Boot} */
export const boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

/**
 * A text in the page's language.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const text = boot.texts[key];
  if (text === undefined) throw new Error(`There is no text called ${key}`);
  return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
}
