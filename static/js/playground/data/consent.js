/** Nothing is kept on the server for good until the reader has been told what, and has agreed. */

/** @import {App} from "../../shared/app.js" */
import { button, h } from "../../shared/dom.js";
import { onRefusal } from "../../shared/server.js";

/**
 * @param {App} app
 * @param {{title: string, terms: HTMLElement[], agree: string}} words
 * @param {(dialog: ReturnType<App["dialogs"]["open"]>) => Promise<unknown>} store It closes the dialog.
 */
export function askToStore({ dialogs, t }, words, store) {
  const problem = h("p", { class: "warning", role: "alert", hidden: true });
  async function agree() {
    if (agreeing.ariaBusy === "true") return;
    agreeing.ariaBusy = "true";
    await store(dialog).catch(
      onRefusal(({ message }) => Object.assign(problem, { hidden: false, textContent: message })),
    );
    agreeing.ariaBusy = "false";
  }
  const agreeing = button(words.agree, agree, { class: "primary" });
  const cancel = button(t("share.cancel"), () => dialog.close());
  const buttons = h("div", { class: "row" }, agreeing, cancel);
  const dialog = dialogs.open(words.title, "narrow", ...words.terms, problem, buttons);
  return dialog;
}

/** @type {(app: App, store: Parameters<typeof askToStore>[2]) => ReturnType<typeof askToStore>} */
export function askToStoreTrees(app, store) {
  const { t } = app;
  const terms = [h("p", {}, t("crowd.store_terms"))];
  return askToStore(app, { title: t("crowd.store_title"), terms, agree: t("crowd.store") }, store);
}
