/** The dialog in which a student types a code, or a teacher starts a class. */

/** @import {Page} from "./entry.js" */
import { button, h } from "../dom.js";
import { onRefusal } from "../server.js";
import { plainCode, spacedCode } from "./codes.js";
import { ATTENDED, TAUGHT } from "./entry.js";
import { lastTaught, saveTallies } from "./tallies.js";

const LAST_CODE = "class last attended";

/** @type {(page: Page, typed: string, signal?: AbortSignal) => Promise<void>} */
async function join(page, typed, signal) {
  const { attend } = await import("./student.js");
  await attend(page, plainCode(typed), signal);
  page.app.memory.set(LAST_CODE, plainCode(typed));
}

/** With a code from the address, or from before a reload. @type {(page: Page, code: string) => Promise<void>} */
export const arrive = (page, code) =>
  join(page, code).catch(
    onRefusal(({ message }) => {
      page.app.root.classList.remove("class-joining");
      page.app.memory.set(ATTENDED, false);
      openDoor(page, code, message);
    }),
  );

/** @param {Page} page */
export async function resumeTeaching(page) {
  (await import("./teacher.js")).resume(page);
}

/** @type {(page: Page, typed?: string, refusal?: string) => void} */
export function openDoor(page, typed = page.app.memory.get(LAST_CODE) ?? "", refusal = "") {
  const { app } = page;
  const { dialogs, progress, t } = app;
  const problem = h("p", { class: "warning", role: "alert", hidden: !refusal }, refusal);

  /** One press does it once. @type {(pressed: HTMLElement, work: () => Promise<unknown>) => Promise<void>} */
  async function attempt(pressed, work) {
    if (dialog.element.querySelector("[aria-busy=true]")) return;
    pressed.ariaBusy = "true";
    await work().catch(
      onRefusal(({ message }) => Object.assign(problem, { hidden: false, textContent: message })),
    );
    pressed.ariaBusy = "false";
  }

  const code = h("input", {
    value: typed,
    required: true,
    maxlength: 30,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
    "aria-label": t("live.code"),
    placeholder: t("live.code"),
  });
  const enter = h("button", {}, t("live.join"));
  function entered() {
    dialog.close();
    history.pushState(history.state, ""); // after the class, Back leads to what the student was doing
  }
  /** @param {Event} event */
  function submit(event) {
    event.preventDefault();
    attempt(enter, () => join(page, code.value, dialog.signal).then(entered));
  }

  // Another tab may have started one since this page was loaded.
  const taught = progress.get(TAUGHT);
  const start = button(
    taught ? t("live.lead_here") : t("live.start"),
    () => attempt(start, async () => (await import("./teacher.js")).start(page, dialog)),
    { class: "primary" },
  );
  const last = lastTaught(app);
  /** @type {HTMLElement} */
  const tallies =
    last &&
    button(
      t("live.tallies_of", { code: spacedCode(last.code) }),
      () => attempt(tallies, () => saveTallies(app, last)),
      { class: "quiet" },
    );
  const dialog = dialogs.open(
    t("live.open"),
    "narrow class-door",
    h(
      "form",
      { onsubmit: submit },
      h("h3", {}, t("live.for_students")),
      h("div", { class: "row" }, code, enter),
    ),
    problem,
    h("section", {}, h("h3", {}, t("live.for_teachers")), h("p", {}, t("live.about")), start, tallies),
  );
  code.focus();
}
