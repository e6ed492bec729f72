/** The Share dialog: the link, its QR code, what students may touch, and a snippet for embedding. */

/** @import {App} from "./app.js" */
/** @import {Changes, Settings} from "./settings.js" */
import { button, field, h, select } from "./dom.js";
import { onRefusal } from "./server.js";
import { valuesIn } from "./settings.js";

/** @param {{hostname: string}} url */
export const isLoopback = ({ hostname }) =>
  /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** The address of this page that other people can open, if there is one. @param {App} app */
export const pageAddress = ({ site, boot }) =>
  site?.address ? new URL(boot.page === "playground" ? "." : boot.page, site.address) : undefined;

/** Homework is handed out with no id in it, so that each student is asked for their own. @param {Settings} settings */
function handedOut(settings) {
  if (!settings.isOn("homework")) return settings;
  const { student, ...pin } = settings.has("pin") ? valuesIn(settings.get("pin")) : { student: "" };
  return settings.with({ student: null, ...(student ? { pin: String(new URLSearchParams(pin)) } : {}) });
}

/** @type {(app: App, input: HTMLInputElement | HTMLTextAreaElement, status: HTMLElement) => Promise<void>} */
export async function copy({ t }, input, status) {
  input.select();
  // The clipboard API exists only at secure addresses, which a classroom laptop is not.
  const written = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  status.textContent = t(written || document.execCommand("copy") ? "share.copied" : "share.copy_by_hand");
}

/** @type {(app: App, names: string[], given: Settings, change: (changes: Changes) => void) => HTMLElement} */
function restrictions({ t, texts }, names, given, change) {
  const lists = { hide: new Set(given.list("hide")), lock: new Set(given.list("lock")) };
  /** @type {[string, string][]} */
  const options = ["free", "lock", "hide"].map((option) => [option, t(`share.${option}`)]);
  const fields = names.map((name) => {
    const now = lists.hide.has(name) ? "hide" : lists.lock.has(name) ? "lock" : "free";
    const choose = (/** @type {string} */ chosen) => {
      for (const [key, members] of Object.entries(lists)) members[key === chosen ? "add" : "delete"](name);
      change({ hide: [...lists.hide].join(), lock: [...lists.lock].join() });
    };
    return field(texts[`group.${name}`] ?? t(`setting.${name}`), select(options, now, choose));
  });
  return h("div", { class: "restrictions" }, ...fields);
}

/** @param {App} app */
function qrCode(app) {
  const { t } = app;
  const image = h("img", { alt: "" });
  /** @param {string} [source] */
  function show(source) {
    URL.revokeObjectURL(image.src);
    image.alt = source ? t("share.qr") : ""; // with words and no picture, a browser draws a broken one
    if (source) image.src = source;
    else image.removeAttribute("src");
  }
  let stop = new AbortController();
  return {
    image,
    /** Never the code of another link: the old one goes at once. @param {string | null} link */
    async update(link) {
      stop.abort();
      stop = new AbortController();
      show();
      if (!link) return;
      await app.server
        .file({ route: "qr", query: `link=${encodeURIComponent(link)}` }, stop.signal)
        .then((file) => show(URL.createObjectURL(file)))
        .catch(onRefusal(({ message }) => Object.assign(image, { alt: message })));
    },
  };
}

/**
 * @param {App} app
 * @param {string[]} restrictable The controls that a teacher may hide or lock.
 * @param {string} [caveat] What a teacher must know before setting this data as homework.
 */
export function openShare(app, restrictable, caveat) {
  const { boot, memory, state, t } = app;
  const address = /** @type {URL} */ (pageAddress(app));
  // The set-up binds the students, not the teacher's own screen, so it is kept beside the state.
  const topic = `set-up ${boot.page} ${state.assignment}`;
  const shared = () => handedOut(state.with({ present: null, ...memory.get(topic) }));
  const link = h("input", { readonly: true, "aria-label": t("share.link") });
  const snippet = h("textarea", { readonly: true, rows: 3, "aria-label": t("share.embed") });
  const status = h("p", { class: "hint", role: "status" });
  const code = qrCode(app);
  const enlarge = h("button", { type: "button", class: "qr" }, code.image, h("span", {}, t("share.enlarge")));

  function show() {
    if (link.value === `${address}?${shared().query}`) return;
    link.value = `${address}?${shared().query}`;
    code.update(link.value);
    const src = `${address}?${shared().with({ embed: true }).query}`;
    const look = { width: "100%", height: 680, style: "border:0", allow: "fullscreen; clipboard-write" };
    snippet.value = h("iframe", { loading: "lazy", title: t("page.name"), ...look, src }).outerHTML;
    status.textContent = "";
  }

  /** @param {Changes} changes */
  function change(changes) {
    memory.set(topic, { ...memory.get(topic), ...changes });
    show();
  }

  const title = h("input", { value: shared().get("title"), maxlength: boot.controls.title.high });
  title.addEventListener("input", () => change({ title: title.value }));
  const homework =
    boot.page === "playground" && h("input", { type: "checkbox", checked: shared().isOn("homework") });
  if (homework) homework.addEventListener("change", () => change({ homework: homework.checked }));
  const copyLink = (/** @type {string} */ label) =>
    button(label, () => copy(app, link, status), { class: "primary" });
  async function setHomework() {
    const { compose } = await import("./homework/compose.js");
    if (!dialog.signal.aborted)
      await compose(app, shared()).catch(onRefusal(({ message }) => app.notices.show("link", message)));
  }
  const dialog = app.dialogs.open(
    t("page.share"),
    "share",
    h("div", { class: "row" }, link, copyLink(t("share.copy"))),
    status,
    isLoopback(address) && h("p", { class: "warning" }, t("share.localhost")),
    enlarge,
    button(t("compose.open"), setHomework),
    h(
      "details",
      { open: shared().assignment !== state.assignment },
      h("summary", {}, t("share.for_students")),
      field(t("share.title"), title),
      homework && h("label", { class: "check" }, homework, t("share.homework")),
      homework && caveat && h("p", { class: "warning key-hint" }, caveat),
      homework && h("p", { class: "hint key-hint" }, t("share.key")),
      restrictions(app, restrictable, shared(), change),
      copyLink(t("share.copy_set_up")),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("share.embed")),
      snippet,
      button(t("share.copy_snippet"), () => copy(app, snippet, status)),
    ),
  );
  enlarge.addEventListener("click", () => dialog.element.classList.toggle("hall"));
  dialog.signal.addEventListener("abort", () => code.update(null));
  state.watch(show, dialog.signal);
  copy(app, link, status);
}

/** The header's button, where there is an address to share. @type {(app: App, share: () => unknown) => HTMLElement | undefined} */
export const shareButton = ({ site, t }, share) =>
  site?.address ? button(t("page.share"), share, { class: "primary open-share" }) : undefined;
