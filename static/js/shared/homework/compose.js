/** The teacher's dialog: lessons and a challenge in, and one link out, with each task tried beforehand. */

/** @import {Playground} from "../../playground/playground.js" */
/** @import {Trial} from "../api.d.ts" */
/** @import {App} from "../app.js" */
/** @import {Listing} from "../course.js" */
/** @import {Settings} from "../settings.js" */
import { lessonNumber } from "../course_list.js";
import { field, fill, h } from "../dom.js";
import { onRefusal } from "../server.js";
import { isLoopback } from "../share.js";
import { debounced } from "../timing.js";
import { challengeEditor } from "./challenge_editor.js";
import { isOfScreen, taskNames } from "./desk.js";
import { linkToCopy, tick } from "./parts.js";

const TYPED = 400; // milliseconds without a change, before tasks are tried

/** @type {(app: App, lessons: Listing[], picked: Set<string>, onChange: () => void) => HTMLElement} */
function lessonPicker({ boot, t }, lessons, picked, onChange) {
  const boxes = lessons.map(({ id }) => h("input", { type: "checkbox", value: id, checked: picked.has(id) }));
  const full = h("p", { class: "hint" }, t("compose.most"));
  function limit() {
    full.hidden = picked.size < boot.controls.tasks.high;
    for (const box of boxes) box.disabled = !full.hidden && !box.checked;
  }
  for (const box of boxes) {
    box.addEventListener("change", () => {
      picked[box.checked ? "add" : "delete"](box.value);
      limit();
      onChange();
    });
  }
  limit();
  const items = lessons.flatMap((lesson, index) => [
    lesson.chapter !== lessons[index - 1]?.chapter && h("h4", {}, t(`chapter.${lesson.chapter}`)),
    h("label", { class: "check" }, boxes[index], h("small", {}, lessonNumber(lessons, lesson)), lesson.title),
  ]);
  const list = h(
    "div",
    { class: "lesson-picker", role: "group", "aria-label": t("compose.lessons") },
    ...items,
  );
  return h("section", {}, h("h3", {}, t("compose.lessons")), list, full);
}

/** Each task's verdict, asked for once for as long as the task stays the same. @type {(app: App, lessons: Listing[], closing: AbortSignal) => {element: HTMLElement, show: (link: Settings | null) => void}} */
function trials(app, lessons, closing) {
  const { server, t } = app;
  const element = h("ul", { class: "goals trials", role: "status" });
  /** @type {Map<string, Trial>} */
  const known = new Map();
  /** @type {{title: string, query: string}[]} */
  let tasks = [];
  let stop = new AbortController();
  closing.addEventListener("abort", () => stop.abort());

  /** A line for each task with a fault, or else one for them all. */
  function draw() {
    const isBusy = tasks.some(({ query }) => !known.has(query));
    const lines = tasks.flatMap(({ title, query }) => {
      const { fair = true, verdict } = known.get(query) ?? {};
      const words = h("span", {}, h("b", {}, title), " ", verdict);
      return fair ? [] : [h("li", { class: "unfair" }, tick(app, false, "!"), words)];
    });
    if (isBusy) lines.push(h("li", {}, tick(app, false), h("span", {}, t("compose.trying"))));
    else if (tasks.length && !lines.length)
      lines.push(h("li", {}, tick(app, true), h("span", {}, known.get(tasks[0].query)?.verdict)));
    fill(element, ...lines).ariaBusy = String(isBusy);
  }

  const tryAll = debounced(TYPED, async () => {
    const { signal } = stop;
    for (const { query } of tasks.filter((task) => !known.has(task.query))) {
      await server.json({ route: "task-trial", query }, signal).then(
        (trial) => known.set(query, trial),
        onRefusal(({ message }) => known.set(query, { fair: false, verdict: message })),
      );
      if (signal.aborted) return;
      draw();
    }
  });

  return {
    element,
    show(link) {
      const next = (link ? taskNames(link) : []).map((name) => {
        const own = (/** @type {string} */ key) =>
          /^(lock|hide)$/.test(key) || (!name && (isOfScreen(key) || /^(goal|free)$/.test(key)));
        const title = lessons.find(({ id }) => id === name)?.title ?? t("lesson.challenge");
        return { title, query: link?.with({ tasks: name }, own).query ?? "" };
      });
      if (JSON.stringify(next) === JSON.stringify(tasks)) return;
      stop.abort();
      [tasks, stop] = [next, new AbortController()];
      draw();
      tryAll();
    },
  };
}

/** @param {App & Partial<Playground>} app @param {Settings} shared The screen, as Share has set it up. */
export async function compose(app, shared) {
  const { boot, memory, t } = app;
  const address = new URL(app.site?.address ?? "");
  const dialog = app.dialogs.open(
    t("compose.title"),
    "compose",
    h("p", { class: "hint" }, t("compose.about")),
  );
  /** @type {[Listing[], import("../../playground/results.js").Shown | undefined]} */
  const [lessons, shown] = await Promise.all([
    app.server.json({ route: "lessons" }, dialog.signal),
    app.results?.current(dialog.signal),
  ]);
  const earlier = memory.get("homework draft") ?? {};
  /** @type {Set<string>} */
  const picked = new Set(earlier.lessons ?? [shared.get("lesson")].filter(Boolean));
  const title = h("input", {
    value: earlier.title ?? shared.get("title"),
    maxlength: boot.controls.title.high,
  });
  const editor = shown && challengeEditor(app, shown.result, earlier.challenge ?? {}, show);
  const writes = h("input", { type: "checkbox", checked: Boolean(editor && earlier.writes) });
  const [link, tried] = [linkToCopy(app), trials(app, lessons, dialog.signal)];
  const preview = h("a", { target: "_blank", rel: "noopener" }, t("compose.preview"));
  link.row.append(preview);

  function show() {
    const draft = { title: title.value, lessons: [...picked], writes: writes.checked };
    memory.set("homework draft", { ...earlier, ...draft, ...(editor && { challenge: editor.challenge }) });
    if (editor) editor.element.hidden = !writes.checked;
    const terms = writes.checked ? editor?.terms() : null;
    const tasks = lessons.filter(({ id }) => picked.has(id)).map(({ id }) => id);
    const settings = shared.with(
      { ...terms, title: title.value, tasks: tasks.join(), homework: true },
      (key) => /^(lock|hide|lang)$/.test(key) || (Boolean(terms) && isOfScreen(key)),
    );
    const isWhole = terms ? Boolean(terms.goal) : tasks.length > 0;
    // Even in double quotes, a shell would expand "!" in grade's command.
    preview.href = `${address}?${settings.query.replaceAll("!", "%21")}`;
    preview.hidden = !isWhole;
    link.show(isWhole ? preview.href : "", t(terms ? "compose.incomplete" : "compose.nothing"));
    tried.show(isWhole ? settings : null);
  }
  title.addEventListener("input", show);
  writes.addEventListener("change", show);
  show();
  const own = h(
    "section",
    {},
    field(t("compose.name"), title),
    editor && h("label", { class: "check" }, writes, h("h3", {}, t("compose.write"))),
    editor?.element,
  );
  dialog.element.firstElementChild?.append(
    h("div", { class: "compose-parts" }, lessonPicker(app, lessons, picked, show), own),
    h(
      "div",
      { class: "compose-foot" },
      tried.element,
      link.row,
      link.status,
      h("p", { class: "hint" }, t("compose.grade")),
      isLoopback(address) && h("p", { class: "warning" }, t("share.localhost")),
    ),
  );
  // Back can put another screen behind it.
  const { steps } = app.state;
  app.state.watch(() => app.state.steps !== steps && dialog.close(), dialog.signal);
}
