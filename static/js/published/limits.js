/** The one rule of a published page: settings take only recorded values, and only what was recorded is offered. */

/** @import {Boot} from "../shared/types.js" */
import { isPreference, Settings } from "../shared/settings.js";
import { stopSlider } from "./stop_slider.js";

/** @typedef {{link: Record<string, string>, stops: Record<string, string[]>, routes: string[]}} Recorded */

/** Whether a setting, or a part of the page that a link can name, needs no answer. @param {string} name */
const isFree = (name) => isPreference(name) || ["points", "views", "reset"].includes(name);

/** The stop itself or, among numbers or spots, the closest. @type {(stops: string[], value: string) => string | undefined} */
function closest(stops, value) {
  const wanted = value.split(",").map(Number);
  const distance = (/** @type {string} */ stop) =>
    Math.hypot(...stop.split(",").map((each, axis) => Number(each || Number.NaN) - wanted[axis]));
  if (stops.includes(value)) return value;
  return stops.filter((stop) => Number.isFinite(distance(stop))).sort((a, b) => distance(a) - distance(b))[0];
}

export class Limits {
  /** In place of the usual controls, by the kind of setting. @type {Record<string, import("../shared/widgets.js").Builder>} */
  builders = { whole: stopSlider, number: stopSlider };

  /** @param {Boot} boot @param {Recorded} recorded */
  constructor(boot, { link, stops, routes }) {
    this.link = new Settings(boot, link);
    /** By the link's key. */
    this.stops = new Map(Object.entries(stops));
    this.routes = routes;
  }

  /** @param {string} key A setting. @param {string} [value] */
  offers(key, value) {
    const stops = this.stops.get(key);
    return isFree(key) || (stops !== undefined && (value === undefined || stops.includes(value)));
  }

  /** @param {Settings} wanted */
  nearest(wanted) {
    const moved = [...this.stops].map(([key, stops]) => [
      key,
      closest(stops, wanted.get(key)) ?? this.link.get(key),
    ]);
    return this.link.with({ ...wanted.pick(isFree), ...Object.fromEntries(moved) }, (key) => !isFree(key));
  }
}
