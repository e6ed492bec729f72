/** The way into a live class. All the rest of this folder is loaded only when there is one. */

/** @import {App} from "../app.js" */
/** @import {Course} from "../course.js" */
import { button, h } from "../dom.js";

/**
 * @typedef {object} Page What a class works with. Its code is never in the state, so no link can hold it.
 * @property {App} app
 * @property {Course} course
 * @property {ReturnType<typeof import("../lesson_card.js").lessonCard>} lesson
 * @property {HTMLElement} [views]
 * @property {(then: () => unknown) => unknown} [storeData] Asks before it stores data that only this browser has.
 */

/** In the browser's storage, the class that it leads and its key; in the tab's, the class that it attends. */
export const [TAUGHT, ATTENDED] = ["class taught", "class attended"];

const RETRY = 3000; // milliseconds

/** @type {(href: string) => Promise<unknown>} */
const loadSheet = (href) =>
  new Promise(function load(resolve) {
    const onerror = () => setTimeout(() => load(resolve), RETRY);
    document.head.append(h("link", { rel: "stylesheet", href, onload: resolve, onerror }));
  });

/** Takes up this tab's class, and gives the header's button. @param {Page} page */
export function liveClass(page) {
  const { boot, memory, progress, root, site, state, t } = page.app;
  if (!site?.classes || state.isOn("embed")) return;
  // A link from elsewhere, such as homework, must not be taken over by the morning's lecture.
  if (!site.classes.isReturning && memory.get(ATTENDED)) memory.set(ATTENDED, false);
  const code = site.classes.invitation || memory.get(ATTENDED);
  /** @type {Promise<unknown> | undefined} */
  let styled;
  async function door() {
    styled ??= loadSheet(`static/${boot.build}/css/live.css`);
    return (await Promise.all([import("./door.js"), styled]))[0];
  }
  if (code) {
    root.classList.add("class-joining");
    door().then(({ arrive }) => arrive(page, code));
  } else if (progress.get(TAUGHT)) door().then(({ resumeTeaching }) => resumeTeaching(page));
  return button(t("live.open"), async () => (await door()).openDoor(page), { class: "quiet open-class" });
}
