/** Numbers as people read them. */

const minus = (/** @type {string} */ text) => text.replace(/^-(?=[0.]*%?$)/, "").replace(/^-/, "−");

/** @param {number} share */
export const percent = (share, digits = 1) => minus(`${(100 * share).toFixed(digits)}%`);

export const count = new Intl.NumberFormat("en", { maximumFractionDigits: 0 }).format;

/** To so many significant digits. @param {number} value */
export function decimal(value, digits = 3) {
  const size = Math.abs(value);
  if (size >= 10 ** digits && size < 1e12) return minus(count(value));
  return minus(size && size < 1e-4 ? value.toExponential(digits - 1) : value.toPrecision(digits));
}

/** @param {number} value */
export const signed = (value, digits = 2) => minus(value.toFixed(digits)).replace(/^(?!−)/, "+");

/**
 * With just enough digits to tell apart values on an axis this long.
 * @param {number} value
 * @param {number} span
 */
export function coordinate(value, span) {
  const places = 2 - Math.floor(Math.log10(span));
  return places > 8 || places < -9 ? decimal(value, 5) : minus(value.toFixed(Math.max(0, places)));
}

/**
 * A share of mistakes, or a mean squared error.
 * @param {number | null | undefined} value
 * @param {{classes: unknown}} data
 */
export function errorText(value, data) {
  if (value == null) return "–";
  return data.classes ? percent(value) : decimal(value);
}
