/** An experiment file: the link, with the tables and classes' trees behind the screen and its pin. */

/** @import {Table} from "../../shared/types.js" */
/** @import {Playground} from "../playground.js" */
/** @import {Shown} from "../results.js" */
import { isPreference, valuesIn } from "../../shared/settings.js";
import { ask } from "../asking.js";
import { pinnedSettings, pinOf } from "../pin.js";
import { askToStoreTrees } from "./consent.js";

/** @type {(app: Playground, shown: Shown, signal: AbortSignal) => Promise<Blob>} */
export async function experimentFile({ boot, drafts, server }, shown, signal) {
  const wholeScreen = boot.viewSettings.filter((key) => !["lang", "present"].includes(key));
  const saved = await server.json(ask(shown, "export/experiment.json", wholeScreen), signal);
  // A request carries one table, so the server has not seen the pin's if that is unshared too.
  const pinned = await drafts.read(pinnedSettings(shown.settings)?.get("data") ?? "");
  if (pinned) saved.pinned_table = JSON.parse(pinned);
  saved.version = Math.max(saved.version, saved.pinned_table?.version ?? 1);
  return new Blob([JSON.stringify(saved)], { type: "application/json" });
}

/** @type {(app: Playground, file: Blob, signal: AbortSignal) => Promise<void>} */
export async function openSaved(app, file, signal) {
  const { server, state } = app;
  const opened = await server.json({ route: "open", body: file }, signal);
  if (!opened.unstored_crowds.length || !server.isHttp) return show(app, file, opened, signal);
  askToStoreTrees(app, async (dialog) => {
    const before = state.query;
    await server.json({ route: "crowds", body: file }, dialog.signal);
    await show(app, file, opened, dialog.signal);
    dialog.close();
    // The page may be at this very link, with results from before its trees were there.
    if (opened.unstored_crowds.some((/** @type {string} */ id) => before.includes(id))) location.reload();
  });
}

/** @type {(app: Playground, file: Blob, opened: {link: string, table: Table | null}, signal: AbortSignal) => Promise<void>} */
async function show({ drafts, state }, file, { link, table }, signal) {
  /** The server has just checked it. @type {{pinned_table?: Table}} */
  const { pinned_table } = JSON.parse(await file.text());
  const given = state.with(valuesIn(link), () => false);
  const data = table && drafts.keep(table);
  const same = JSON.stringify(table) === JSON.stringify(pinned_table);
  const pinned =
    pinned_table && pinnedSettings(given)?.with({ data: same ? data : drafts.keep(pinned_table) });
  const evading = ["members", "combiner", ...given.keys()].filter((key) => state.evadesLock(key, given));
  const kept = Object.fromEntries(evading.map((key) => [key, state.get(key)]));
  const changes = { data, ...kept, ...(pinned ? { pin: pinOf(pinned) } : {}), ...state.lockedIn(state) };
  const opened = given.with(changes, (key) => !state.isLocked(key));
  await drafts.written();
  signal.throwIfAborted();
  state.open(opened.pick((key) => !isPreference(key) || key === "theme"));
}
