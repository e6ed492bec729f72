/** Sharing own data stores it on the server, so it asks first and says exactly what. */

/** @import {Table} from "../../shared/types.js" */
import { Refused, requestJson } from "../../shared/api.js";
import { t } from "../../shared/boot.js";
import { openDialog } from "../../shared/dialog.js";
import { button, h } from "../../shared/dom.js";
import { count } from "../../shared/format.js";
import { openShare } from "../../shared/share.js";
import * as state from "../../shared/state.js";
import { draftJson, isDraft } from "./drafts.js";

const RESTRICTABLE = [
  "dataset",
  "noise",
  "trees",
  "n",
  "depth",
  "test_size",
  "seed",
  "model_seed",
  "more",
  "panels",
  "views",
];

/** @param {string} id */
async function stored(id) {
  return isDraft(id)
    ? /** @type {string} */ ((await requestJson({ route: "datasets", body: draftJson(id) })).id)
    : id;
}

export function share() {
  const pin = new URLSearchParams(state.get("pin"));
  const ids = [state.get("data"), pin.get("data") ?? ""];
  /** @type {Table[]} */
  const tables = [...new Set(ids)].flatMap((id) => (draftJson(id) ? [JSON.parse(draftJson(id) ?? "")] : []));
  if (!tables.length) return openShare(RESTRICTABLE);

  const problem = h("p", { class: "warning", role: "alert", hidden: true });
  async function store() {
    try {
      const [data, pinned] = await Promise.all(ids.map(stored));
      if (pinned) pin.set("data", pinned);
      state.set({ data, pin: String(pin) }, { replace: true });
      dialog.close();
      openShare(RESTRICTABLE);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      Object.assign(problem, { hidden: false, textContent: error.message });
    }
  }
  const contents = tables.map(({ target, feature_names, target_name }) =>
    h(
      "p",
      {},
      h(
        "b",
        {},
        t("share.contents", {
          rows: count(target.length),
          columns: [...feature_names, target_name].join(", "),
        }),
      ),
    ),
  );
  const actions = h(
    "div",
    { class: "row" },
    button(t("share.store"), store, { class: "primary" }),
    button(t("share.cancel"), () => dialog.close()),
  );
  const dialog = openDialog(
    t("share.store_title"),
    "narrow",
    ...contents,
    h("p", {}, t("share.store_terms")),
    problem,
    actions,
  );
}
