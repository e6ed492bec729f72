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
 * Runs once the calls have paused for this long, or have gone on for `longest`.
 * @param {number} milliseconds
 * @param {() => void} action
 */
export function debounced(milliseconds, action, longest = Infinity) {
  let [timer, deadline] = [0, Infinity];
  function run() {
    deadline = Infinity;
    action();
  }
  return () => {
    deadline = Math.min(deadline, performance.now() + longest);
    clearTimeout(timer);
    timer = setTimeout(run, Math.min(milliseconds, deadline - performance.now()));
  };
}

/** Ends early if the signal aborts. @type {(milliseconds: number, signal: AbortSignal) => Promise<unknown>} */
export const pause = (milliseconds, signal) =>
  new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal.addEventListener("abort", resolve);
  });

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/**
 * Acts on one item in each frame, so that two which arrive together are both seen. A longer queue loses its oldest.
 * @template Item
 * @param {(item: Item) => void} act
 */
export function onePerFrame(act) {
  /** @type {Item[]} */
  let queue = [];
  let frame = 0;
  function next() {
    const item = queue.shift();
    frame = queue.length && requestAnimationFrame(next);
    if (item) act(item);
  }
  return {
    /** @param {Item} item */
    add(item) {
      queue = [...queue.slice(-1), item];
      if (!frame) frame = requestAnimationFrame(next);
    },
    clear() {
      queue = [];
    },
  };
}
