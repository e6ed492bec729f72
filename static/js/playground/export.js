/** The Export dialog. */

/** @import {Result} from "../shared/types.js" */
import { Refused, request } from "../shared/api.js";
import { boot, t } from "../shared/boot.js";
import { openDialog } from "../shared/dialog.js";
import { h } from "../shared/dom.js";
import { ask } from "./asking.js";
import { figureUrl } from "./figure.js";

const FILES = ["script.py", "figure.png", "figure.svg", "data.csv", "results.csv", "experiment.json"];
const KEEP_BLOB = 60_000; // milliseconds, for the browser to finish saving

/** @type {(name: string, result: Result) => Promise<string>} */
async function fileUrl(name, result) {
  if (name.startsWith("figure")) return figureUrl(result, name.endsWith("png") ? "png" : "svg");
  const wholeScreen = boot.viewSettings.filter((key) => !["lang", "present", "pin"].includes(key));
  const blob = await request(ask(`export/${name}`, name.endsWith("json") ? wholeScreen : []), (response) =>
    response.blob(),
  );
  const url = URL.createObjectURL(blob);
  setTimeout(() => URL.revokeObjectURL(url), KEEP_BLOB);
  return url;
}

/** @param {Result} result */
export function openExport(result) {
  const problem = h("p", { class: "warning", role: "alert", hidden: true });
  const choices = FILES.map((name) => {
    const key = name.replace(".", "_");
    async function save() {
      choice.ariaBusy = "true";
      try {
        h("a", { href: await fileUrl(name, result), download: `ensemble-${name}` }).click();
      } catch (error) {
        if (!(error instanceof Refused)) throw error;
        Object.assign(problem, { hidden: false, textContent: error.message });
      } finally {
        choice.ariaBusy = "false";
      }
    }
    const choice = h(
      "button",
      { type: "button", onclick: save },
      h("b", {}, t(`export.${key}`)),
      h("span", {}, t(`export.${key}_about`)),
    );
    return choice;
  });
  openDialog(t("page.export"), "wide", h("div", { class: "exports" }, ...choices), problem);
}
