/** The Share dialog: the link, its QR code, what students may touch, and a snippet for embedding. */

import { boot, t } from "./boot.js";
import { openDialog } from "./dialog.js";
import { button, field, h, select } from "./dom.js";
import * as state from "./state.js";

const LOOPBACK = /^(localhost|.*\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/;

/** The address of this page that other people can open, if there is one. */
export function pageAddress() {
  const here = LOOPBACK.test(location.hostname) && boot.publicUrl ? boot.publicUrl : location.href;
  return new URL(boot.page === "playground" ? "." : boot.page, here);
}

/**
 * @param {HTMLInputElement | HTMLTextAreaElement} input
 * @param {HTMLElement} status
 */
async function copy(input, status) {
  input.select();
  // The clipboard API exists only at secure addresses, which a classroom laptop is not.
  const written = await navigator.clipboard?.writeText(input.value).then(
    () => true,
    () => false,
  );
  status.textContent = t(written || document.execCommand("copy") ? "share.copied" : "share.copy_by_hand");
}

/**
 * @param {string[]} names
 * @param {(changes: state.Changes) => void} change
 */
function restrictions(names, change) {
  const lists = { hide: new Set(state.list("hide")), lock: new Set(state.list("lock")) };
  /** @type {[string, string][]} */
  const options = ["free", "lock", "hide"].map((option) => [option, t(`share.${option}`)]);
  const fields = names.map((name) => {
    const now = lists.hide.has(name) ? "hide" : lists.lock.has(name) ? "lock" : "free";
    const choose = (/** @type {string} */ chosen) => {
      for (const [key, members] of Object.entries(lists)) members[key === chosen ? "add" : "delete"](name);
      change({ hide: [...lists.hide].join(), lock: [...lists.lock].join() });
    };
    return field(boot.texts[`group.${name}`] ?? t(`setting.${name}`), select(options, now, choose));
  });
  return h("div", { class: "restrictions" }, ...fields);
}

/** @param {string[]} restrictable The controls that a teacher may hide or lock. */
export function openShare(restrictable) {
  /** @type {state.Changes} */
  const extras = { present: null };
  // Homework is handed out without an id, so that each student is asked for their own.
  const asHomework = (/** @type {boolean} */ on) => ({
    homework: on,
    student: on ? null : state.get("student"),
  });
  const address = pageAddress();
  const link = h("input", { readonly: true, "aria-label": t("share.link") });
  const snippet = h("textarea", { readonly: true, rows: 3, "aria-label": t("share.embed") });
  const status = h("p", { class: "hint", role: "status" });
  const code = h("img", {
    alt: t("share.qr"),
    onerror: () => Object.assign(code, { alt: t("refusal.long_qr") }),
  });
  const enlarge = h("button", { type: "button", class: "qr" }, code, h("span", {}, t("share.enlarge")));

  /** @param {state.Changes} changes */
  function change(changes) {
    Object.assign(extras, changes);
    link.value = `${address}?${state.query(extras)}`;
    code.src = `api/qr?link=${encodeURIComponent(link.value)}`;
    const src = `${address}?${state.query({ ...extras, embed: true })}`;
    const look = { width: "100%", height: 680, style: "border:0", allow: "fullscreen; clipboard-write" };
    snippet.value = h("iframe", { loading: "lazy", title: t("page.name"), ...look, src }).outerHTML;
    status.textContent = "";
  }

  const title = h("input", { value: state.get("title"), maxlength: boot.controls.title.high });
  title.addEventListener("input", () => change({ title: title.value }));
  const homework =
    "homework" in boot.controls && h("input", { type: "checkbox", checked: state.isOn("homework") });
  if (homework) homework.addEventListener("change", () => change(asHomework(homework.checked)));
  const dialog = openDialog(
    t("page.share"),
    "share",
    h(
      "div",
      { class: "row" },
      link,
      button(t("share.copy"), () => copy(link, status), { class: "primary" }),
    ),
    status,
    LOOPBACK.test(address.hostname) && h("p", { class: "warning" }, t("share.localhost")),
    enlarge,
    h(
      "details",
      {},
      h("summary", {}, t("share.for_students")),
      field(t("share.title"), title),
      homework && h("label", { class: "check" }, homework, t("share.homework")),
      homework && h("p", { class: "hint key-hint" }, t("share.key")),
      restrictions(restrictable, change),
      button(t("share.copy_set_up"), () => copy(link, status), { class: "primary" }),
    ),
    h(
      "details",
      {},
      h("summary", {}, t("share.embed")),
      snippet,
      button(t("share.copy_snippet"), () => copy(snippet, status)),
    ),
  );
  enlarge.addEventListener("click", () => dialog.classList.toggle("hall"));
  change(homework ? asHomework(homework.checked) : {});
  copy(link, status);
}
