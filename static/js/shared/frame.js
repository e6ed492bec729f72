/** What surrounds every page: the header's links and switches, the title, and notes about the link. */

/** @import {App} from "./app.js" */
/** @import {Child} from "./dom.js" */
import { button, fill, h, setText } from "./dom.js";
import { isPreference, Settings, valuesIn } from "./settings.js";

/**
 * A link to one of our pages, with the reader's preferences and assignment.
 * @param {App} app
 * @param {string} link
 * @param {Record<string, string>} [leaving] See `State.open`.
 */
export function carriedTo({ site, state }, link, leaving) {
  const query = new URLSearchParams({ v: "1", ...valuesIn(link), ...state.carried(leaving) });
  const page = link.slice(0, link.indexOf("?")) || ".";
  return site?.href?.(page, query) ?? `${page}?${query}`;
}

/** The playground as this tab last had it, so that a look at the theory loses nobody's work. @param {App} app */
function lastPlayground({ boot, state, memory }) {
  if (boot.page === "playground") {
    if (!state.has("lesson") || state.assignment) memory.set("playground", state.query);
    return "";
  }
  const last = new Settings(boot, valuesIn(memory.get("playground") ?? ""));
  if (state.assignment && state.assignment !== last.assignment) return "";
  return String(new URLSearchParams(last.pick((key) => !isPreference(key))));
}

/**
 * Fills the page's element: a header, a side, `app.main` and a footer.
 * @param {App} app
 * @param {{lessons: () => unknown, lessonCard?: Child, live?: Child, present?: Child, actions?: Child[], aside?: Child}} parts
 */
export function buildFrame(app, { lessons, lessonCard, live, present, actions = [], aside }) {
  const { boot, state, site, t } = app;
  /** @type {(page: string, label: string) => HTMLAnchorElement | undefined} */
  const pageLink = (page, label) => site && h("a", { "data-page": page }, label);
  const other = boot.lang === "zh" ? "en" : "zh";
  const language = button(t("page.other_language"), () => state.set({ lang: other }), {
    class: "quiet",
    lang: other === "zh" ? "zh-Hans" : other,
  });
  const theme = button("", () => state.set({ theme: app.look.isDark() ? "light" : "dark" }), {
    class: "quiet switch-theme",
    "aria-label": t("page.theme"),
  });
  const unfold = (/** @type {boolean} */ on) => Object.assign(menu, { ariaExpanded: String(on) });
  /** @type {HTMLButtonElement} */
  const menu = button(t("page.menu"), () => unfold(menu.ariaExpanded !== "true"), {
    class: "quiet menu",
    "aria-expanded": "false",
  });
  const extras = h(
    "div",
    { class: "extras", onclick: () => unfold(false) },
    boot.page !== "playground" && pageLink(".", t("page.playground")),
    boot.page !== "theory" && pageLink("theory", t("page.theory")),
    live,
    present,
    site && language,
    fill(theme, h("i"), h("span", {}, t("page.theme"))),
    ...actions,
  );
  const wholePage = site && h("a", { class: "whole-page", target: "_blank" }, t("page.whole_page"));
  const header = h(
    "header",
    {},
    button(t("page.skip"), () => app.main.focus(), { class: "skip" }),
    h("a", { class: "brand", "data-page": site && "." }, h("i"), h("h1", {}, t("page.name"))),
    h(
      "nav",
      {},
      wholePage,
      state.offersRoute("lessons") && button(t("page.lessons"), lessons, { class: "quiet open-lessons" }),
      menu,
      extras,
    ),
  );
  const title = h("p", { class: "assignment-title" });
  const footer = h(
    "footer",
    {},
    pageLink("glossary", t("page.glossary")),
    state.offersRoute("docs") && pageLink("docs", t("page.reference")),
  );
  app.main.prepend(app.notices.element, title, lessonCard || "");
  fill(app.root, header, aside, app.main, footer);

  app.watch(({ dragged }) => {
    if (dragged) return;
    setText(title, state.get("title"));
    title.hidden = !state.has("title");
    app.root.classList.toggle("embedded", state.isOn("embed"));
    const playground = lastPlayground(app);
    for (const link of [header, footer].flatMap((part) => [...part.querySelectorAll("a[data-page]")])) {
      const page = link.getAttribute("data-page");
      link.setAttribute("href", carriedTo(app, `${page}?${page === "." ? playground : ""}`));
    }
    wholePage?.setAttribute("href", `?${state.with({ embed: null }).query}`);
  });

  const problems = boot.problems.map(({ message }) => message).join(" ");
  if (problems) app.notices.show("link", t("page.bad_link", { problems }));
  if (boot.ignored.length)
    app.notices.show("ignored", t("page.ignored", { keys: boot.ignored.join(", ") }), { tone: "note" });
}
