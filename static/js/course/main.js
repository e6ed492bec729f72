/**
 * The course as a static site. One document shows every page, so that on file:// too they share the reader's
 * progress, and a presentation stays in full screen. The address names the page, by `lesson` or by `page`.
 */

import { recordedTransport } from "../published/recording.js";
import { publishedOptions } from "../published/surroundings.js";
/** @import {Place, SiteTexts} from "./places.js" */
import { h } from "../shared/dom.js";
import { valuesIn } from "../shared/settings.js";
import { memoryIn, never } from "../shared/standalone.js";
import { Assets } from "./assets.js";
import { lessonDials } from "./dials.js";
import { placeIn } from "./places.js";

const { assets: folder = "", missing = "" } = document.getElementById("course")?.dataset ?? {};
const assets = new Assets(folder);
const storage = { memory: memoryIn("sessionStorage"), progress: memoryIn("localStorage") };
/** What the address names, and what stops following it. */
let current = { name: "", life: new AbortController() };
/** @type {{unmount: () => void, restore: () => void} | null} */
let mounted = null;

/** @type {(page: string, query: URLSearchParams) => string} */
function href(page, query) {
  if (page !== "." && !query.has("lesson")) query.set("page", page);
  return `?${query}`;
}

/** A frame's steps would get in the way of Back on the page around it. @param {string} link */
function open(link, { replace = false } = {}) {
  history[window === top && !replace ? "pushState" : "replaceState"](null, "", link);
  if (!follow()) mounted?.restore();
}

/** @type {(site: SiteTexts, place: Place, signal: AbortSignal) => void} */
function show({ texts }, place, signal) {
  const { boot, link, limitsFor, recordings } = place;
  mounted?.unmount();
  for (const sheet of document.querySelectorAll("link[id]"))
    sheet.setAttribute(
      "media",
      (sheet.id === "playground") === (boot.page === "playground") ? "all" : "not all",
    );
  document.documentElement.lang = boot.lang === "zh" ? "zh-Hans" : boot.lang;
  document.title = [place.title, texts["page.name"]].filter(Boolean).join(" · ");
  document.body.replaceChildren(Object.assign(h("main"), { innerHTML: place.article }));
  scrollTo(0, 0);

  const transport = recordedTransport(texts, ({ route }) =>
    assets.recordings(["lessons", "glossary"].includes(route) ? ["common"] : recordings, boot),
  );
  const plotly = ["playground", "theory"].includes(boot.page) ? assets.plotly() : never();
  const options = publishedOptions({ boot, texts, link, limitsFor, transport, plotly, signal });
  const { state } = options;
  const site = { open, href, lessonControls: lessonDials(place.lesson) };
  const { unmount } = place.mount(document.body, { ...options, ...storage, site });
  mounted = { unmount, restore: () => state.restore(location.search) };
  document.body.classList.add("course-site");
  document.querySelector("main")?.focus({ preventScroll: true }); // so that a clicker goes on working
  // The browser looked for it before it was there, and only a navigation makes it the `:target`.
  if (document.getElementById(location.hash.slice(1))) location.replace(location.hash);

  const language = state.get("lang");
  state.watch(() => {
    if (state.get("lang") === language) return;
    history.replaceState(null, "", `?${state.query}${location.hash}`);
    follow();
  }, signal);
}

/** Shows the page that the address names. False if that is the one on screen. */
function follow() {
  const { lesson = "", page = "", lang } = valuesIn(location.search);
  const preferred = navigator.languages.find((each) => /^(en|zh)\b/.test(each))?.slice(0, 2) ?? "en";
  const language = ["en", "zh"].includes(lang) ? lang : preferred;
  const name = `${lesson} ${page} ${language}`;
  if (name === current.name) return false;
  current.life.abort();
  current = { name, life: new AbortController() };
  const { signal } = current.life;
  assets.site(language).then(
    (site) =>
      signal.aborted || show(site, placeIn(site, lesson.trim().toLowerCase(), page, language), signal),
    () => document.body.replaceChildren(h("p", { class: "warning" }, missing)),
  );
  return true;
}

addEventListener("popstate", follow);
follow();
