/** Sharing own data stores it on the server, so it asks first and says exactly what. */

/** @import {Changes, Settings} from "../../shared/settings.js" */
/** @import {Table} from "../../shared/types.js" */
/** @import {Playground} from "../playground.js" */
import { h } from "../../shared/dom.js";
import { count } from "../../shared/format.js";
import { openShare } from "../../shared/share.js";
import { pinnedSettings, pinOf } from "../pin.js";
import { askToStore } from "./consent.js";
import { cutToTrained, trainedOrigin } from "./trained_columns.js";

/** @typedef {{id: string, settings: Settings, table: Table, body: string, changes: Changes}} Unshared */

const RESTRICTABLE = [
  ...["dataset", "noise", "trees", "n", "classes", "depth", "test_size"],
  ...["seed", "split_seed", "model_seed", "more", "panels", "views"],
];

/** @type {(app: Playground, table: Table) => HTMLElement} */
function contents({ t }, { target, feature_names, target_name }) {
  const values = { rows: count(target.length), columns: [...feature_names, target_name].join(", ") };
  return h("p", {}, h("b", {}, t("share.contents", values)));
}

/** An id reseeds the data or its split, and a drawing has neither seed. @param {Playground} app */
function openLink(app) {
  const { shown } = app.results;
  const drawn = shown?.result.data.is_drawing;
  openShare(app, RESTRICTABLE, drawn ? app.t("share.same_drawing") : undefined);
}

/** What must be stored for these settings to open elsewhere. @type {(app: Playground, settings: Settings | null) => Promise<Unshared | null>} */
async function unshared({ drafts }, settings) {
  const id = settings?.get("data") ?? "";
  const draft = await drafts.read(id);
  if (!settings || !draft) return null;
  const { table, changes } = cutToTrained(JSON.parse(draft), settings);
  return { id, settings, table, changes, body: JSON.stringify(table) };
}

/** @param {Playground} app @param {() => unknown} [then] What follows once others can open the data. */
export async function share(app, then = () => openLink(app)) {
  const { drafts, server, state, t } = app;
  const pinned = pinnedSettings(state);
  const parts = await Promise.all([state.with(), pinned].map((settings) => unshared(app, settings)));
  const tables = new Map(parts.flatMap((part) => (part ? [[part.body, part.table]] : [])));
  if (!tables.size) return then();

  /** Closing the dialog, in any way, stops it. @type {(part: Unshared | null) => Promise<Changes>} */
  async function stored(part) {
    if (!part) return {};
    const [answer, origin] = [
      await server.json({ route: "datasets", body: part.body }, dialog.signal),
      await drafts.origin(part.id),
    ];
    if (origin) drafts.keepOrigin(answer.id, trainedOrigin(origin, part.settings));
    return { ...part.changes, data: answer.id };
  }

  async function store() {
    const [changes, pinChanges] = await Promise.all(parts.map(stored));
    dialog.signal.throwIfAborted();
    state.correct({ ...changes, pin: pinned && pinOf(pinned.with(pinChanges)) });
    dialog.close();
    then();
  }

  const terms = [
    ...[...tables.values()].map((table) => contents(app, table)),
    h("p", {}, t("share.store_terms")),
  ];
  const dialog = askToStore(app, { title: t("share.store_title"), terms, agree: t("share.store") }, store);
  // It asked about this data, and Back can put other data on screen behind it.
  const { steps } = state;
  state.watch(() => state.steps !== steps && dialog.close(), dialog.signal);
}
