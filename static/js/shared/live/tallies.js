/** A class's tallies as a file, which its teacher can have until the class expires. */

export const LAST_TAUGHT = "class last taught";

/** @type {(app: import("../app.js").App, taught: {code: string, key: string}) => Promise<void>} */
export async function saveTallies(app, { code, key }) {
  const file = await app.server.file({ route: `classes/${code}/tallies.csv`, body: JSON.stringify({ key }) });
  app.save(`class-${code}-tallies.csv`, file);
}
