/** A class's tallies as a file, which its teacher can have until the class expires. */

/** @import {App} from "../app.js" */
/** @import {Taught} from "./leader.js" */

const LAST_TAUGHT = "class last taught";
const LIFETIME = 24 * 3600 * 1000; // milliseconds, as in classes/leading.py

/** @type {(app: App, taught: Taught) => unknown} */
export const keepForTallies = ({ progress }, taught) =>
  progress.set(LAST_TAUGHT, { ...taught, until: Date.now() + LIFETIME });

/** The class that this browser ended last, unless it has expired. @param {App} app */
export function lastTaught({ progress }) {
  const last = progress.get(LAST_TAUGHT);
  return last?.until > Date.now() && last;
}

/** @type {(app: App, taught: Taught) => Promise<void>} */
export async function saveTallies(app, { code, key }) {
  const file = await app.server.file({ route: `classes/${code}/tallies.csv`, body: JSON.stringify({ key }) });
  app.save(`class-${code}-tallies.csv`, file);
}
