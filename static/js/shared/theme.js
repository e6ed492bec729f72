/** The stylesheet's colours, for canvases and charts. */

import * as state from "./state.js";

/**
 * @typedef {object} Palette
 * @property {string} paper
 * @property {string} ink
 * @property {string} muted
 * @property {string} line
 * @property {string} accent
 * @property {string} ideal
 * @property {string} edge The outline of markers.
 * @property {string[]} classes
 * @property {string[]} series
 * @property {number} fontSize
 * @property {string} font
 */

const systemDark = matchMedia("(prefers-color-scheme: dark)");
/** @type {(() => void)[]} */
const listeners = [];
/** @type {Palette | undefined} */
let current;

export const isDark = () => (state.has("theme") ? state.get("theme") === "dark" : systemDark.matches);

/** The same object until the look changes. */
export function palette() {
  if (current) return current;
  const style = getComputedStyle(document.documentElement);
  const read = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).trim();
  const [paper, ink, muted, line, accent, ideal] = ["paper", "ink", "muted", "line", "accent", "ideal"].map(
    read,
  );
  const numbered = (/** @type {string} */ name, length = 8) =>
    Array.from({ length }, (_, i) => read(`${name}-${i}`));
  current = {
    ...{ paper, ink, muted, line, accent, ideal, edge: paper },
    classes: numbered("class"),
    series: numbered("series", 6),
    fontSize: Number.parseFloat(style.fontSize),
    font: style.fontFamily,
  };
  return current;
}

/** @param {() => void} listener */
export const onLookChange = (listener) => listeners.push(listener);

/** @param {string} colour As #rrggbb. */
export const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

function applyLook() {
  const root = document.documentElement;
  const [theme, present] = [isDark() ? "dark" : "light", state.get("present")];
  if (root.dataset.theme === theme && root.dataset.present === present) return;
  Object.assign(root.dataset, { theme, present });
  current = undefined;
  for (const listener of listeners) listener();
}

systemDark.addEventListener("change", applyLook);
state.watch(applyLook);
