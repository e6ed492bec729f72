/** The start of every bundled script. web/bundles.py turns each module into a function, and this runs them. */

/** @typedef {Record<string, (require: (name: string) => object, load: (name: string) => Promise<object>) => object>} Definitions */

const RETRY = 3000; // milliseconds

/** For shared/server.js, which says what is wrong. @type {(name: string, isLost: boolean) => unknown} */
const tell = (name, isLost) => dispatchEvent(new CustomEvent("chunk", { detail: { name, isLost } }));

/** @type {(definitions: Definitions, entry: string, fetchChunk: (address: string) => Promise<{default: Definitions}>) => void} */
export function run(definitions, entry, fetchChunk) {
  /** What each module exports, once it has run. @type {Record<string, object>} */
  const modules = {};

  /** @param {string} name */
  function require(name) {
    modules[name] ??= definitions[name](require, load);
    return modules[name];
  }

  /** @param {string} name */
  async function load(name) {
    await null; // as with `import()`, the caller finishes first
    while (!definitions[name]) {
      try {
        Object.assign(definitions, (await fetchChunk(name + (failures ? `?${failures}` : ""))).default);
      } catch (error) {
        if (!(error instanceof TypeError)) throw error; // which is how the network is reported
        failures++;
        tell(name, true);
        await new Promise((resolve) => setTimeout(resolve, RETRY));
      }
    }
    tell(name, false);
    return require(name);
  }

  let failures = 0; // a browser never asks again for an address that has failed
  require(entry);
}
