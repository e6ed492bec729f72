/**
 * Runs at once, then at most every so often, always ending with the latest call.
 * @param {number} milliseconds
 * @param {() => void} action
 */
export function throttled(milliseconds, action) {
  let resting = false;
  let wanted = false;
  return function call() {
    wanted = resting;
    if (resting) return;
    resting = true;
    setTimeout(() => {
      resting = false;
      if (wanted) call();
    }, milliseconds);
    action();
  };
}

/**
 * Runs once the calls have paused for this long.
 * @param {number} milliseconds
 * @param {() => void} action
 */
export function debounced(milliseconds, action) {
  let timer = 0;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(action, milliseconds);
  };
}

/** @param {number} milliseconds */
export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
