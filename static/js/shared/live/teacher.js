/** Starting a class, and taking it up again. The browser holds its key, and one of its tabs leads. */

/** @import {Dialog} from "../dialog.js" */
/** @import {Page} from "./entry.js" */
/** @import {Taught} from "./leader.js" */
import { button, h } from "../dom.js";
import { onRefusal } from "../server.js";
import { isPreference } from "../settings.js";
import { randomToken, spacedCode } from "./codes.js";
import { TAUGHT } from "./entry.js";
import { isUnshared, Leader } from "./leader.js";
import { showBar } from "./places.js";
import { showPolls } from "./polls.js";
import { linkOf, pageOf, showLink } from "./screens.js";
import { isGone } from "./session.js";
import { keepForTallies, saveTallies } from "./tallies.js";
import { teacherBar } from "./teacher_bar.js";

/** The tab that leads has the same claim in its own storage as the browser has. */
const CLAIM = "class claim";

/** @param {Page} page */
function claim({ app }) {
  const token = randomToken();
  for (const storage of [app.memory, app.progress]) storage.set(CLAIM, token);
  return token;
}

/** @type {(page: Page, taught: Taught, how: "ended" | "expired") => void} */
function forget({ app }, taught, how) {
  const { progress } = app;
  if (progress.get(TAUGHT)?.code === taught.code) progress.set(TAUGHT, false);
  if (how === "ended") keepForTallies(app, taught);
}

/** @type {(page: Page, taught: Taught) => ReturnType<typeof teacherBar>} */
function lead(page, taught) {
  const { app } = page;
  const { dialogs, notices, progress, t } = app;
  const [token, leader] = [claim(page), new Leader(page, taught)];
  const save = () => saveTallies(app, taught).catch(leader.complain);
  function giveWay() {
    if (progress.get(CLAIM) === token) return;
    leader.close();
    standBy(page, taught);
  }
  addEventListener("storage", giveWay, { signal: leader.signal });
  showPolls(leader, (kind, showing) => kind.lead(leader, showing));
  leader.listen({ key: taught.key }).then((how) => {
    if (how === "closed") return;
    leader.close();
    forget(page, taught, how);
    if (how === "expired") return notices.show("class", t("live.teacher_expired"), { tone: "note" });
    const download = button(t("live.tallies_long"), save, { class: "primary" });
    dialogs.open(t("live.ended_title"), "narrow", h("p", {}, t("live.ended_terms")), download);
  });
  return teacherBar(leader, save);
}

/** A tab with nothing of its own to show takes up the class's screen, and not the other way round. @type {(page: Page, taught: Taught) => Promise<void>} */
async function takeOver(page, taught) {
  const { boot, server, state } = page.app;
  if (boot.page === "playground" && state.keys().every(isPreference)) {
    const { link } = await server.json({ route: `classes/${taught.code}` }).catch((error) => {
      if (isGone(error)) forget(page, taught, "expired"); // or no other class could be started
      throw error;
    });
    claim(page);
    showLink(page.app, link);
    if (pageOf(link) !== boot.page) return;
  }
  lead(page, taught);
}

/** This tab sends nothing, and holds no connection. @type {(page: Page, taught: Taught) => void} */
function standBy(page, taught) {
  const { notices, progress, t } = page.app;
  const life = new AbortController();
  function leadHere() {
    life.abort();
    takeOver(page, taught).catch(onRefusal(({ message }) => notices.show("class", message)));
  }
  const bar = h(
    "div",
    { class: "class-bar waiting-by" },
    h("b", {}, t("live.running", { code: spacedCode(taught.code) })),
    button(t("live.lead_here"), leadHere, { class: "primary" }),
  );
  showBar(page.app, bar, life.signal);
  addEventListener("storage", () => progress.get(TAUGHT)?.code === taught.code || life.abort(), life);
}

/** @param {Page} page */
export async function resume(page) {
  const { memory, progress, server } = page.app;
  const taught = progress.get(TAUGHT);
  if (!taught) return;
  if (memory.get(CLAIM) === progress.get(CLAIM)) return void lead(page, taught);
  await server.json({ route: `classes/${taught.code}` }).then(
    ({ ended }) => (ended ? forget(page, taught, "ended") : standBy(page, taught)),
    onRefusal((refusal) => isGone(refusal) && forget(page, taught, "expired")),
  );
}

/** @type {(page: Page, door: Dialog) => Promise<unknown>} */
export async function start(page, door) {
  const { dialogs, notices, progress, server, state } = page.app;
  /** @param {AbortSignal} [signal] */
  async function begin(signal) {
    const taught = await server.json(
      { route: "classes", body: JSON.stringify({ link: linkOf(state) }) },
      signal,
    );
    progress.set(TAUGHT, taught);
    dialogs.current?.close();
    notices.dismiss("class");
    lead(page, taught).unfold(true);
  }
  if (progress.get(TAUGHT)) return takeOver(page, progress.get(TAUGHT)).then(door.close);
  if (!isUnshared(state) || !page.storeData) return begin(door.signal);
  return page.storeData(() => begin().catch(onRefusal(({ message }) => notices.show("class", message))));
}
