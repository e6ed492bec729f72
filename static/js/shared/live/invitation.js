/** The projector's invitation: a QR code, the address to type, and how many have come. */

/** @import {Leader} from "./leader.js" */
import { button, fill, h, setText } from "../dom.js";
import { count } from "../format.js";
import { onRefusal } from "../server.js";
import { isLoopback } from "../share.js";
import { spacedCode } from "./codes.js";
import { wholeScreen } from "./places.js";

/** @type {(leader: Leader, fold: () => void, signal: AbortSignal) => void} */
function showInvitation(leader, fold, signal) {
  const { server, site, t } = leader.app;
  const address = new URL(site?.address ?? location.href);
  const picture = h("div", { class: "class-qr" });
  const link = `${address}?class=${leader.code}`;
  server.file({ route: "qr", query: `link=${encodeURIComponent(link)}` }, signal).then(
    (file) => {
      const src = URL.createObjectURL(file);
      fill(picture, h("img", { src, alt: t("share.qr"), onload: () => URL.revokeObjectURL(src) }));
    },
    onRefusal(({ message }) => fill(picture, message)),
  );
  const joined = h("b");
  leader.watch((now) => setText(joined, count(now.joined)), signal);
  fill(
    wholeScreen(leader.page, "class-invitation", signal),
    picture,
    h(
      "div",
      {},
      h("h2", {}, t("live.scan")),
      h(
        "p",
        { class: "class-address" },
        address.host + address.pathname,
        h("wbr"),
        h("span", {}, `?class=${leader.code}`),
      ),
      isLoopback(address) && h("p", { class: "warning" }, t("share.localhost")),
      h("p", { class: "class-prompt" }, t("live.code")),
      h("p", { class: "class-code" }, spacedCode(leader.code)),
      h("p", { class: "class-joined" }, joined, " ", t("live.joined")),
      button(t("live.fold"), fold, { class: "primary" }),
    ),
  );
}

/** The button in the bar, into which the invitation folds. @param {Leader} leader */
export function invitation(leader) {
  const { t } = leader.app;
  /** @type {AbortController | null} */
  let shown = null;
  /** @param {boolean} open */
  function unfold(open) {
    shown?.abort();
    shown = open ? new AbortController() : null;
    element.ariaExpanded = String(open);
    if (shown) showInvitation(leader, () => unfold(false), shown.signal);
  }
  const joined = h("span");
  const element = h(
    "button",
    {
      type: "button",
      class: "class-invite",
      "aria-expanded": "false",
      "data-tip": t("live.invite"),
      onclick: () => unfold(!shown),
    },
    h("i"),
    h("b", {}, spacedCode(leader.code)),
    joined,
  );
  let showing = "";
  leader.watch((now) => {
    setText(joined, `${count(now.joined)} ${t("live.joined")}`);
    // The teacher has gone on to something that the hall must see.
    const next = `${now.poll?.number} ${now.link}`;
    if (showing && next !== showing && shown) unfold(false);
    showing = next;
  });
  leader.onClose(() => unfold(false));
  return { element, unfold, isOpen: () => shown !== null };
}
