/** When to fetch and run Plotly, which weighs ten times as much as all that the first maps need. */

import { h } from "../shared/dom.js";
import { debounced } from "../shared/timing.js";

// Milliseconds.
const SLOW_SCRIPT = 350; // our own script takes longer to arrive at under about 3 Mbit/s
const LEFT_ALONE = 10_000;
const STILL = 600; // by then, the result at the end of a drag has been drawn

function isNetworkSlow() {
  const files = /** @type {PerformanceResourceTiming[]} */ (performance.getEntriesByType("resource"));
  const script = files.find(({ name }) => name.endsWith("/bundles/playground.js"));
  return !!script && script.responseEnd - script.responseStart > SLOW_SCRIPT;
}

/** A chart is in sight, the mouse is on a map that it may zoom, or Export is open. */
const isNeeded = () =>
  document.querySelector("dialog[open] .picture-list") !== null ||
  (matchMedia("(hover: hover)").matches && document.querySelector(".map:hover") !== null) ||
  [...document.querySelectorAll(".chart")].some(
    (chart) => chart.clientWidth > 0 && chart.getBoundingClientRect().top < innerHeight,
  );

/**
 * On a slow or crowded network it would halve the speed of a drag for many seconds, and a download cannot be
 * paused. So there it waits until it is needed, or until the page has been left alone.
 * @returns {Promise<void>}
 */
const downloadIsDue = () =>
  new Promise((resolve) => {
    if (!isNetworkSlow()) return resolve();
    const waiting = new AbortController();
    function finish() {
      waiting.abort();
      changes.disconnect();
      resolve();
    }
    const [finishWhenLeftAlone, check] = [debounced(LEFT_ALONE, finish), () => isNeeded() && finish()];
    const changes = new MutationObserver(debounced(100, check));
    changes.observe(document.body, { childList: true, subtree: true });
    const options = { capture: true, passive: true, signal: waiting.signal };
    for (const name of ["input", "pointerdown", "keydown"])
      addEventListener(name, finishWhenLeftAlone, options);
    for (const name of ["scroll", "pointerover"]) addEventListener(name, check, options);
    finishWhenLeftAlone();
    check();
  });

/** Running it stops the page for up to a second, so it is fetched first, and run when no control is moving. @param {string} href */
export async function plotlyIsDue(href) {
  let stillness = Promise.resolve();
  function restart() {
    stillness = new Promise((resolve) => setTimeout(resolve, STILL));
  }
  addEventListener("input", restart, { capture: true });
  await downloadIsDue();
  await new Promise((onload) =>
    document.head.append(h("link", { rel: "preload", as: "script", href, onload, onerror: onload })),
  );
  for (let awaited; awaited !== stillness; await awaited) awaited = stillness;
  removeEventListener("input", restart, { capture: true });
}
