/** The Export dialog: a page's files, and a picture of each thing that it has drawn. */

/** @import {App} from "./app.js" */
/** @import {Picture} from "./pictures/sheet.js" */
import { button, fill, h } from "./dom.js";
import { onRefusal } from "./server.js";
import { pause } from "./timing.js";

/**
 * @typedef {object} Offer
 * @property {Record<string, (signal: AbortSignal) => Promise<Blob>>} files By name.
 * @property {Record<string, () => unknown>} [dialogs] For files that need choices first: what opens each one's dialog.
 * @property {string} heading Over the pictures.
 * @property {() => Picture[] | null} pictures Null while any is out of date or unfinished.
 */

const LOOK_AGAIN = 100; // milliseconds

/** @type {(offer: Offer, signal: AbortSignal) => Promise<Picture[]>} */
async function finished(offer, signal) {
  for (;;) {
    signal.throwIfAborted();
    const pictures = offer.pictures();
    if (pictures) return pictures;
    await pause(LOOK_AGAIN, signal);
  }
}

/** @type {(app: App, offer: Offer) => import("./dialog.js").Dialog} */
function openExport(app, offer) {
  const { t } = app;
  const problem = h("p", { class: "warning", role: "alert", hidden: true });
  const explain = onRefusal(({ message }) => Object.assign(problem, { hidden: false, textContent: message }));

  /** @type {(name: string, make: (signal: AbortSignal) => Promise<Blob | undefined>, ...label: (Node | string)[]) => HTMLElement} */
  function saver(name, make, ...label) {
    async function save() {
      if (element.ariaBusy === "true") return;
      element.ariaBusy = "true";
      problem.hidden = true;
      await make(signal)
        .then((file) => file && app.save(`ensemble-${name}`, file))
        .catch(explain)
        .finally(() => Object.assign(element, { ariaBusy: "false" }));
    }
    const element = h("button", { type: "button", onclick: save, "data-once": true }, ...label);
    return element;
  }

  /** @param {Picture} picture */
  function row({ name, title }) {
    const savers = ["png", "svg"].map((format) => {
      // The page may have moved on behind the dialog, as it does while an ensemble grows.
      async function make() {
        const { pictureFile } = await import("./pictures/sheet.js");
        const picture = (await finished(offer, signal)).find((each) => each.name === name);
        return picture ? pictureFile(app, picture, format) : void listPictures();
      }
      const label = format.toUpperCase();
      const ariaLabel = t("pictures.save", { title, format: label });
      return Object.assign(saver(`${name}.${format}`, make, label), { ariaLabel });
    });
    return h("li", {}, h("span", {}, title), ...savers);
  }

  const note = (/** @type {string} */ text) => h("li", { class: "hint" }, text);
  const listPictures = () =>
    finished(offer, signal)
      .then((pictures) => fill(list, ...pictures.map(row), !pictures.length && note(t("pictures.none"))))
      .catch(explain);

  /** @param {string} name */
  function face(name) {
    const key = name.replace(".", "_");
    return [h("b", {}, t(`export.${key}`)), h("span", {}, t(`export.${key}_about`))];
  }
  const files = [
    ...Object.entries(offer.files).map(([name, make]) => saver(name, make, ...face(name))),
    ...Object.entries(offer.dialogs ?? {}).map(([name, onclick]) =>
      h("button", { type: "button", class: "with-choices", onclick, "data-once": true }, ...face(name)),
    ),
  ];
  const list = h("ul", { class: "picture-list", "aria-live": "polite" }, note(t("pictures.waiting")));
  const dialog = app.dialogs.open(
    t("page.export"),
    "wide",
    files.length > 0 && h("div", { class: "exports" }, ...files),
    h("h3", {}, offer.heading),
    list,
    problem,
  );
  const { signal } = dialog;
  listPictures();
  return dialog;
}

/** Nothing can be saved while a lesson or homework hides the results. @type {(app: App, loadOffer: () => Promise<Offer>) => HTMLElement} */
export function exportButton(app, loadOffer) {
  const { state, t } = app;
  /** @type {import("./dialog.js").Dialog | undefined} */
  let dialog;
  async function open() {
    element.ariaBusy = "true";
    const offer = await loadOffer();
    element.ariaBusy = "false";
    // The reader may have gone on to something else while its code was on the way.
    if (!(app.dialogs.current || element.matches(":disabled") || app.signal.aborted))
      dialog = openExport(app, offer);
  }
  const element = button(t("page.export"), open, { class: "open-export" });
  app.watch(() => {
    if (element.toggleAttribute("disabled", state.needsId || state.isVeiled)) dialog?.close();
  });
  return element;
}
