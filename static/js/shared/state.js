/** The one state: the link's settings that differ from their defaults, mirrored in the address bar. */

import { boot } from "./boot.js";
import { throttled } from "./timing.js";

/** @typedef {Record<string, string | number | boolean | null>} Changes Null returns a setting to its default. */

// Browsers stop honouring history calls that come much faster than this.
const ADDRESS_EVERY = 120;
const ORDER = Object.keys(boot.controls);

let values = new Map(Object.entries(boot.query));
/** The drag that owns the newest history entry. @type {string | null} */
let gesture = null;
/** @type {((dragged?: string) => void)[]} */
const listeners = [];

/** The setting behind a key: `trees` for `p2.trees`. @param {string} key */
export const settingOf = (key) => key.slice(key.indexOf(".") + 1);

/** @param {string} key */
export const has = (key) => values.has(key);

export const keys = () => [...values.keys()];

/** A panel's own value, or else the shared one, or else the default. @param {string} key */
export function get(key) {
  return values.get(key) ?? values.get(settingOf(key)) ?? boot.controls[settingOf(key)].default;
}

/** @param {string} key */
export const isOn = (key) => get(key) === "true";

/** @param {string} key */
export const list = (key) => (get(key) === "auto" ? [] : get(key).split(",").filter(Boolean));

/** Null for `auto`. @param {string} key */
export const number = (key) => (get(key) === "auto" ? null : Number(get(key)));

/**
 * @param {Map<string, string>} base
 * @param {Changes} changes
 */
function merged(base, changes) {
  const next = new Map(base);
  for (const [key, value] of Object.entries(changes)) {
    if (value === null || String(value) === boot.controls[key]?.default) next.delete(key);
    else next.set(key, String(value));
  }
  return next;
}

/**
 * The state as a query, in the order that the server writes it.
 * @param {Changes} [changes]
 * @param {(key: string) => boolean} [wanted]
 */
export function query(changes = {}, wanted = () => true) {
  const rank = (/** @type {string} */ key) =>
    ORDER.indexOf(settingOf(key)) +
    (key.includes(".") ? Number.parseInt(key.slice(1), 10) * ORDER.length : 0);
  const pairs = [...merged(new Map([...values].filter(([key]) => wanted(key))), changes)]
    .filter(([key]) => key !== "v")
    .sort(([a], [b]) => rank(a) - rank(b));
  const spell = (/** @type {string} */ value) =>
    encodeURIComponent(value).replace(/%2C|%3A|%3D/g, decodeURIComponent);
  return [`v=${get("v")}`, ...pairs.map(([key, value]) => `${key}=${spell(value)}`)].join("&");
}

/** The link as it was handed over, which history keeps across reloads. @type {string} */
export const opened = history.state?.opened ?? query();

const writeAddress = () => history.replaceState({ opened }, "", `?${query()}${location.hash}`);
const writeAddressSoon = throttled(ADDRESS_EVERY, writeAddress);

/** @param {string} [dragged] */
function announce(dragged) {
  for (const listener of [...listeners]) listener(dragged);
}

/**
 * @param {Changes} changes
 * @param {{drag?: string, replace?: boolean}} [how] A drag takes one history entry; `replace` takes none.
 */
export function set(changes, { drag, replace } = {}) {
  if (query(changes) === query()) return;
  const continues = drag !== undefined && drag === gesture;
  if (gesture && !continues) writeAddress();
  values = merged(values, changes);
  gesture = drag ?? null;
  if (continues) writeAddressSoon();
  else if (replace) writeAddress();
  else history.pushState({ opened }, "", `?${query()}`);
  announce(continues ? drag : undefined);
}

export function endDrag() {
  if (!gesture) return;
  writeAddress();
  gesture = null;
  announce();
}

/**
 * The changes that turn the state into another link's, apart from the settings to keep.
 * @param {string} link
 * @param {(key: string) => boolean} keep
 * @returns {Changes}
 */
export function changesTo(link, keep) {
  const cleared = keys().flatMap((key) => (keep(key) ? [] : [[key, null]]));
  return Object.fromEntries([...cleared, ...new URLSearchParams(link.slice(link.indexOf("?") + 1))]);
}

/** How this reader likes to see things, which a lesson or a reset leaves alone. @param {string} key */
export const isPreference = (key) => ["lang", "theme", "present", "embed"].includes(key);

/**
 * Calls the listener now, and after every change.
 * @param {(dragged?: string) => void} listener Mid-drag it is told the key, so that it can skip other work.
 */
export function watch(listener) {
  listeners.push(listener);
  listener();
}

addEventListener("popstate", () => {
  values = new Map(new URLSearchParams(location.search));
  gesture = null;
  announce();
});
writeAddress();
