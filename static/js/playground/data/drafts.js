/** Data that has not been shared. It lives in this browser, and travels with each request. */

/** @import {Table} from "../../shared/types.js" */
import { t } from "../../shared/boot.js";
import { notify } from "../../shared/notices.js";

/** As JSON; null where this browser has no such draft. @type {Map<string, string | null>} */
const drafts = new Map();
/** @type {Promise<IDBDatabase> | undefined} */
let database;

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function shelf(mode) {
  if (!database) {
    const opening = indexedDB.open("ensemble-playground", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("drafts");
    database = outcome(opening);
  }
  return (await database).transaction("drafts", mode).objectStore("drafts");
}

/** @param {string} id */
export const isDraft = (id) => id.startsWith("draft-");

/** Whether a request about this data can be made yet. @param {string} id */
export const isLoaded = (id) => !isDraft(id) || drafts.has(id);

/** @param {string} id */
export const draftJson = (id) => drafts.get(id) ?? undefined;

/** @param {string} id */
export async function loadDraft(id) {
  const json = await shelf("readonly")
    .then((store) => outcome(store.get(id)))
    .catch(() => null);
  if (!drafts.has(id)) drafts.set(id, json ?? null);
}

/** @type {(table: Table, id?: string) => string} */
export function keepDraft(table, id = `draft-${Math.random().toString(36).slice(2, 12)}`) {
  const json = JSON.stringify(table);
  drafts.set(id, json);
  shelf("readwrite")
    .then((store) => outcome(store.put(json, id)))
    .catch(() => notify("drafts", t("data.cannot_keep")));
  return id;
}
