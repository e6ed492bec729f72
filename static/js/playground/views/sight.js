/** Bringing the views, which lie under the maps, into sight. */

import { byId } from "../../shared/dom.js";
import { prefersStillness } from "../../shared/timing.js";

const NEAR = 4; // pixels

/** Scrolls down to them. Returns false if they are in sight already, or hidden. */
export function showViews() {
  const views = byId("views");
  const lesson = byId("lesson");
  const covered = getComputedStyle(lesson).position === "sticky" ? lesson.offsetHeight : 0;
  const room = document.documentElement.scrollHeight - innerHeight - scrollY;
  const distance = Math.min(room, views.getBoundingClientRect().top - covered - 2 * NEAR);
  if (distance < NEAR || !views.offsetHeight) return false;
  scrollBy({ top: distance, behavior: prefersStillness() ? "auto" : "smooth" });
  return true;
}
