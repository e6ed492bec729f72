/** Opening a file or pasted cells: a preview, a choice of columns, and nothing stored. */

import { Refused, requestJson } from "../../shared/api.js";
import { boot, t } from "../../shared/boot.js";
import { isRestricted } from "../../shared/controls.js";
import { openDialog } from "../../shared/dialog.js";
import { button, field, h, refill, select, table } from "../../shared/dom.js";
import { follower } from "../../shared/follow.js";
import { count } from "../../shared/format.js";
import { dismiss, notify } from "../../shared/notices.js";
import * as state from "../../shared/state.js";
import { debounced } from "../../shared/timing.js";
import { NEW_PLANE } from "../asking.js";
import { keepDraft } from "./drafts.js";

/** @type {Record<string, string[]>} */
const READING = { decimal: ["point", "comma"], dates: ["day_first", "month_first"] };
const ENCODINGS = ["utf-8", "utf-16", "gb18030", "big5", "shift_jis", "cp1252", "cp1251", "cp1250"];

/** @type {(name: string, values: string[]) => [string, string][]} */
const labelled = (name, values) => values.map((value) => [value, t(`upload.${name}_${value}`)]);

/** @param {Blob} file */
async function openSaved(file) {
  const { link, table: own } = await requestJson({ route: "open", body: file });
  state.set({ ...state.changesTo(link, state.isPreference), data: own && keepDraft(own) });
}

/**
 * @param {any} preview
 * @param {Record<string, string>} choice
 * @param {(changes: Record<string, string>) => void} choose
 */
function pickers(preview, choice, choose) {
  /** @type {(name: string, options: [string, string][], value: string) => HTMLElement} */
  const picker = (name, options, value) =>
    field(
      t(`upload.${name}`),
      select(options, value, (chosen) => choose({ [name]: chosen }), { "data-key": name, name }),
    );
  /** @type {[string, string][]} */
  const columns = (preview?.columns ?? []).map((/** @type {any} */ column) => [column.key, column.name]);
  /** @type {[string, string]} */
  const guess = ["", t("upload.guess")];
  const { x, y, label, task, sheet } = preview?.chosen ?? {};
  const offered = (/** @type {string | null} */ chosen) => (chosen ? columns : [guess, ...columns]);
  return [
    preview?.sheets.length > 1 &&
      picker(
        "sheet",
        preview.sheets.map((/** @type {string} */ name) => [name, name]),
        sheet,
      ),
    preview && picker("x", offered(x), x),
    preview && picker("y", [...offered(y), ["none", t("upload.no_y")]], y),
    preview && picker("label", offered(label), label),
    preview &&
      picker("task", [...(task ? [] : [guess]), ...labelled("task", ["classes", "regression"])], task),
    ...Object.entries(READING).map(([name, values]) =>
      picker(name, [guess, ...labelled(name, values)], choice[name] ?? ""),
    ),
    picker(
      "encoding",
      [guess, ...ENCODINGS.map((name) => /** @type {[string, string]} */ ([name, name]))],
      choice.encoding ?? "",
    ),
  ];
}

/** The last file and the choices made for it, so that its columns can be changed. @type {Blob | undefined} */
let source;
/** @type {Record<string, string>} */
let choice = {};
let lastDraft = "";

/** Whether the data on screen came from the file that is still at hand. */
export const canChangeColumns = () => state.get("data") === lastDraft && Boolean(lastDraft);

/** @param {Blob} [dropped] */
export function openUpload(dropped) {
  const result = h("div", { class: "upload-result", "aria-live": "polite" });

  /** @type {(preview: any, problem: string | null) => void} */
  function show(preview, problem) {
    const use = () => {
      dialog.close();
      lastDraft = keepDraft(preview.table);
      state.set({ ...NEW_PLANE, data: lastDraft });
      if (preview.notes.length) notify("rows", preview.notes.join(" "), "note");
    };
    const choose = (/** @type {Record<string, string>} */ changes) => {
      // Another sheet has other columns, and another label may be another kind of thing.
      const { x, y, label } = "sheet" in changes || "encoding" in changes ? {} : (preview?.chosen ?? {});
      const kept = Object.entries({ x, y, label }).filter(([, key]) => !Object.values(changes).includes(key));
      read({
        ...choice,
        x: "",
        y: "",
        label: "",
        ...Object.fromEntries(kept),
        ...("label" in changes ? { task: "" } : {}),
        ...changes,
      });
    };
    result.ariaBusy = "false";
    refill(
      result,
      preview &&
        table(
          t("upload.preview"),
          preview.columns.map((/** @type {any} */ column) => column.name),
          preview.rows,
        ),
      h("div", { class: "pickers" }, ...pickers(preview, choice, choose)),
      ...(preview?.notes ?? []).map((/** @type {string} */ note) => h("p", { class: "hint" }, note)),
      problem && h("p", { class: "warning", role: "alert" }, problem),
      preview?.table &&
        button(t("upload.use", { used: count(preview.used), all: count(preview.row_count) }), use, {
          class: "primary",
        }),
    );
  }

  const follow = follower(
    (preview, _, latest) => latest && show(preview, preview.problem),
    (refusal) => show(null, refusal.message),
  );

  /** @param {Record<string, string>} next */
  function read(next) {
    choice = Object.fromEntries(Object.entries(next).filter(([, value]) => value));
    if (!follow({ route: "import", query: String(new URLSearchParams(choice)), body: source })) return;
    result.ariaBusy = "true";
    result.querySelector(".primary")?.setAttribute("disabled", "");
  }

  /** @param {Blob | undefined} file */
  async function take(file) {
    if (!file) return;
    const refuse = (/** @type {string} */ text) =>
      refill(result, h("p", { class: "warning", role: "alert" }, text));
    if (file.size > boot.limits.bytes)
      return refuse(t("refusal.too_large", { megabytes: boot.limits.bytes / 2 ** 20 }));
    // A copy, since a file that is saved again while this dialog is open can no longer be read.
    lastDraft = "";
    source = new Blob([await file.arrayBuffer()]);
    if (!(file instanceof File && /\.json$/i.test(file.name))) return read({});
    await openSaved(source).then(
      () => dialog.close(),
      (error) => (error instanceof Refused ? refuse(error.message) : reportError(error)),
    );
  }

  const input = h("input", {
    type: "file",
    accept: ".csv,.tsv,.txt,.xlsx,.json",
    onchange: () => take(input.files?.[0]),
  });
  const pasted = h("textarea", { rows: 3, spellcheck: "false", wrap: "off" });
  pasted.addEventListener(
    "input",
    debounced(300, () => pasted.value.trim() && take(new Blob(["\ufeff", pasted.value]))),
  );
  const sources = h(
    "div",
    { class: "sources" },
    field(t("upload.file"), input),
    field(t("upload.paste"), pasted),
  );
  const dialog = openDialog(
    t("upload.title"),
    "wide upload",
    h("p", { class: "hint" }, t("upload.privacy")),
    sources,
    result,
  );
  dialog.addEventListener("close", () => follow(null));
  if (dropped) take(dropped);
  else if (canChangeColumns()) read(choice);
}

state.watch(() => canChangeColumns() || dismiss("rows"));

export function acceptDroppedFiles() {
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (isRestricted("dataset")) return;
    document.querySelector("dialog")?.close();
    openUpload(file);
  });
}
