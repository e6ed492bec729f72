/** Homework with tasks: opening each on the student's own data, holding its locks, and keeping the work. */

/** @import {TaskReport} from "../api.d.ts" */
/** @import {App} from "../app.js" */
/** @import {Course} from "../course.js" */
/** @import {Values} from "./desk.js" */
import { labelOf } from "../controls.js";
import { follower } from "../follow.js";
import { carriedTo } from "../frame.js";
import { scrollToTop } from "../scrolling.js";
import { onRefusal } from "../server.js";
import { isAssignment, isPreference } from "../settings.js";
import { changed, changesFrom, Desk, isOfScreen } from "./desk.js";
import { openHandIn } from "./hand_in.js";
import { taskBar } from "./task_bar.js";

/** @param {App} app @param {Course} course */
export function startTasks(app, course) {
  const { boot, notices, root, state, t } = app;
  // The link's own screen is where a written challenge starts, and the student is about to change it.
  const needsStart = state.has("goal") && !state.has("start");
  state.correct({ homework: true, ...(needsStart ? { start: state.with({}, isOfScreen).query } : {}) });

  /** @type {Desk | null} */
  let desk = null;
  /** The task that is on its way to the screen. @type {object | null} */
  let opening = null;
  let [seen, isBusy, trouble] = [state.query, false, ""];
  /** The requests for screens that the student stopped at. Sweeping a slider past a goal does not meet it. */
  const stops = new Set();
  const refused = onRefusal(({ message }) => {
    trouble = message;
    show();
  });

  /** Zero if none is on screen. */
  function current() {
    const number = state.number("task") ?? 0;
    const isHere = (desk?.reports.get(number)?.page ?? boot.page) === boot.page;
    return !opening && isHere && desk?.names[number - 1] === state.get("lesson") ? number : 0;
  }

  function changes() {
    const start = desk?.reports.get(current())?.start;
    return start && changesFrom(start, state.pick(isOfScreen));
  }

  function keep() {
    const now = changes();
    if (!desk || !now) return;
    desk.write(current(), { now, stage: state.get("stage") });
    desk.latest = current();
  }

  /** @type {(values: Values, step: boolean) => void} */
  function become(values, step) {
    const gone = state.keys().filter((key) => !isAssignment(key) && !isPreference(key));
    state.correct({ ...Object.fromEntries(gone.map((key) => [key, null])), ...values }, { step });
  }

  /** @param {number} number @param {{step?: boolean, work?: Values}} [how] */
  async function open(number, { step = true, work } = {}) {
    if (!desk?.numbers.includes(number)) return;
    const [own, left, ticket] = [desk, current(), {}];
    keep();
    // Its last change may not have been judged yet.
    if (left && left !== number && isBusy) own.check(left).then(show, refused);
    [opening, trouble] = [ticket, ""];
    update({});
    const known = own.reports.get(number);
    const report = known ?? (await own.check(number).catch(refused));
    if (opening !== ticket || !report) return;
    const [lesson, { now = {}, stage = "1" }] = [own.names[number - 1], own.sheet(number)];
    const values = {
      ...changed(report.start, work ?? now),
      task: String(number),
      ...(lesson && { lesson, stage }),
    };
    if (report.page !== boot.page) {
      own.write(number, { now: work ?? now });
      own.latest = number;
      const page = report.page === "playground" ? "." : report.page;
      return app.site?.open(carriedTo(app, `${page}?${new URLSearchParams(values)}`), { replace: !step });
    }
    become(values, step);
    opening = null;
    keep();
    update({});
    scrollToTop(app);
  }

  function handIn() {
    keep();
    if (desk) openHandIn(app, desk).then(show);
  }
  const restart = () => open(current(), { work: {} });
  const showMet = () => open(current(), { work: desk?.sheet(current()).met });
  const bar = taskBar(app, { open, restart, showMet, handIn });
  app.main.querySelector(".assignment-title")?.after(bar.element);
  course.tasks = {
    restart,
    turn: (direction) =>
      current() + direction > (desk?.names.length ?? 0) ? handIn() : open(current() + direction),
  };

  function show() {
    const isReady = Boolean(desk?.reports.has(current()));
    bar.element.hidden = !desk;
    root.classList.toggle("in-tasks", state.hasTasks);
    root.classList.toggle(
      "between-tasks",
      state.hasTasks && !isReady && (boot.page === "playground" || !!opening),
    );
    if (desk) bar.show(desk, current(), isBusy, trouble);
  }

  const follow = follower(
    app,
    (/** @type {TaskReport} */ report, /** @type {ReturnType<Desk["ask"]>} */ ask, latest) => {
      ask.desk.note(ask.number, report, !stops.has(ask.query));
      if (latest) [isBusy, trouble] = [false, ""];
      if (latest && report.put_back.length) {
        state.correct(Object.fromEntries(report.put_back.map((key) => [key, report.screen[key] ?? null])));
        const settings = report.put_back.map((key) => labelOf(app, key)).join(", ");
        notices.show("task", t("tasks.put_back", { settings }), { tone: "note" });
      }
      update({});
    },
    (refusal) => {
      isBusy = false;
      refused(refusal);
    },
  );

  /** Every task is judged, which also has its data drawn by the time that it is opened. @param {Desk} own */
  async function checkAll(own) {
    for (const number of own.numbers) {
      if (desk !== own) return;
      if (!own.reports.has(number) && number !== current()) await own.check(number).then(show);
    }
  }

  function sitDown() {
    const isAnother = desk !== null;
    [desk, opening] = [new Desk(app), null];
    const own = desk;
    const opens = isAnother
      ? boot.page === "playground" || state.has("task")
      : !current() && boot.page === "playground";
    if (opens && state.has("work")) own.clear();
    Promise.resolve(opens && open(own.latest, { step: false }))
      .then(() => checkAll(own))
      .catch(refused);
  }

  /** @param {{restored?: boolean}} change */
  function update({ restored }) {
    const isNew = seen !== state.query;
    seen = state.query;
    if (restored) opening = null;
    if (!state.hasTasks || !state.has("student")) desk = null;
    else if (desk?.topic !== Desk.topicOf(state)) sitDown();
    else if (isNew && !opening && !current() && boot.page === "playground")
      open(desk.latest, { step: false });
    // Back passes through a task's earlier states on its way out of it, and those are not its work.
    else if (isNew && !restored) keep();
    const number = current();
    const ask = desk && number ? desk.ask(number, changes() ?? {}) : null;
    if (follow(ask)) isBusy = number > 0;
    if (ask && !state.isDragging) {
      stops.add(ask.query);
      // A drag can end where its last answer has already come.
      const report = ask.desk.reports.get(number);
      if (report && !isBusy && !trouble) ask.desk.note(number, report);
    }
    const isReading = boot.page !== "playground" && !number;
    state.allow(!state.hasTasks || isReading ? null : (desk?.reports.get(number)?.free ?? []));
    show();
  }
  app.watch(update);
  // Back may wake this page as it was when it left for a task on the other one.
  addEventListener("pageshow", ({ persisted }) => persisted && update({ restored: true }), {
    signal: app.signal,
  });
}
