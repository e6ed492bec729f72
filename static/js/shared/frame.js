/** What surrounds every page: the header's links and switches, the title, and notes about the link. */

import { boot, t } from "./boot.js";
import { byId, setText } from "./dom.js";
import { openCourse } from "./lessons.js";
import { notify } from "./notices.js";
import * as state from "./state.js";
import { isDark } from "./theme.js";
import { startTips } from "./tips.js";

/** The playground as this tab last had it, so that a look at the theory loses nobody's work. */
function lastPlayground() {
  try {
    if (boot.page !== "playground") return sessionStorage.getItem("playground");
    const own = (/** @type {string} */ key) => !state.isPreference(key);
    if (!state.has("lesson")) sessionStorage.setItem("playground", state.query({}, own));
  } catch {
    // A frame on another site may be refused storage.
  }
  return null;
}

/** @param {string} page */
function addressOf(page) {
  const query = new URLSearchParams((page === "." && lastPlayground()) || "v=1");
  for (const key of state.keys().filter(state.isPreference)) query.set(key, state.get(key));
  return `${page}?${query}`;
}

export function startFrame() {
  const language = state.get("lang");
  byId("language").addEventListener("click", () => state.set({ lang: boot.lang === "zh" ? "en" : "zh" }));
  byId("theme").addEventListener("click", () => state.set({ theme: isDark() ? "light" : "dark" }));
  byId("lessons").addEventListener("click", openCourse);
  const menu = byId("menu");
  menu.addEventListener("click", () =>
    Object.assign(menu, { ariaExpanded: String(menu.ariaExpanded !== "true") }),
  );
  byId("extras").addEventListener("click", () => Object.assign(menu, { ariaExpanded: "false" }));

  state.watch((dragged) => {
    if (dragged) return;
    if (state.get("lang") !== language) location.reload(); // the server writes the texts into the page
    const title = state.get("title");
    setText(byId("title"), title);
    byId("title").hidden = !title;
    document.title = [title, boot.page !== "playground" && t(`page.${boot.page}`), t("page.name")]
      .filter(Boolean)
      .join(" · ");
    document.body.classList.toggle("embedded", state.isOn("embed"));
    for (const link of document.querySelectorAll("a[data-page]")) {
      link.setAttribute("href", addressOf(link.getAttribute("data-page") ?? ""));
    }
    byId("whole-page").setAttribute("href", `?${state.query({ embed: null })}`);
  });

  if (boot.problems.length) {
    notify("link", t("page.bad_link", { problems: boot.problems.map(({ message }) => message).join(" ") }));
  }
  if (boot.ignored.length) notify("ignored", t("page.ignored", { keys: boot.ignored.join(", ") }), "note");
  startTips();
}
