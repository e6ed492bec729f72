/** Above the maps: the tasks with their ticks, Hand in, and a written challenge's card. */

/** @import {TaskReport} from "../api.d.ts" */
/** @import {App} from "../app.js" */
/** @import {Desk} from "./desk.js" */
import { button, fill, h, refill, setText } from "../dom.js";
import { iconButton } from "../icons.js";
import { settingOf } from "../settings.js";
import { askForId } from "../student_id.js";
import { goalLine, tick } from "./parts.js";

const MOST_CONTROLS = 4; // on the card; more would push the maps off the screen
const MOST_TITLES = 4; // beyond that, only the open task shows its own
const PHONE = matchMedia("(max-width: 760px)");
const SMALL_KINDS = ["whole", "number", "choice", "flag"];

/**
 * @param {App} app
 * @param {{open: (number: number) => unknown, restart: () => unknown, showMet: () => unknown, handIn: () => unknown}} acts
 */
export function taskBar(app, { open, restart, showMet, handIn }) {
  const { boot, controls, state, t } = app;
  const [tabs, who] = [h("ol"), h("span", { class: "who" })];
  const change = button(t("homework.change"), () => askForId(app), { class: "quiet" });
  const handing = button(t("tasks.hand_in"), handIn, { class: "primary" });
  const bar = h(
    "nav",
    { class: "task-bar", "aria-label": t("tasks.list") },
    tabs,
    h("div", {}, who, change, handing),
  );
  const remark = h("span");
  const recall = button(t("tasks.show_it"), showMet);
  const remarks = h("p", { class: "task-remark", role: "status" }, remark, recall);
  const [words, goals] = [h("p", { class: "lesson-text" }), h("ul", { class: "goals", role: "status" })];
  const levers = h("div", { class: "levers" });
  const card = h(
    "section",
    { class: "written-task", "aria-label": t("lesson.challenge") },
    h("div", {}, words, goals),
    levers,
    iconButton("undo", t("tasks.restart"), restart),
  );
  let [listed, judged, built] = ["", "", ""];

  /** @type {(desk: Desk, current: number) => void} */
  function showTabs(desk, current) {
    const titles = [...desk.reports.values()][0]?.titles ?? [];
    const met = desk.numbers.map((number) => Boolean(desk.sheet(number).met));
    if (listed === JSON.stringify([titles, met, current])) return;
    listed = JSON.stringify([titles, met, current]);
    const items = desk.numbers.map((number, index) => {
      const title = titles[index] ?? t("tasks.numbered", { number });
      const attributes = { "aria-current": number === current && "step", "data-key": number, title };
      const tab = button("", () => open(number), attributes);
      return h("li", {}, fill(tab, tick(app, met[index], String(number)), h("span", {}, title)));
    });
    refill(tabs, ...items);
    tabs.classList.toggle("many", items.length > (PHONE.matches ? 1 : MOST_TITLES));
    handing.classList.toggle("primary", met.every(Boolean));
  }

  /** @param {TaskReport} report */
  function showChallenge({ goals: found, free }) {
    setText(words, state.get("challenge"));
    if (judged !== JSON.stringify(found)) fill(goals, ...found.map((goal) => goalLine(app, goal)));
    judged = JSON.stringify(found);
    const isSmall = (/** @type {string} */ key) =>
      key !== "dataset" && SMALL_KINDS.includes(boot.controls[settingOf(key)]?.kind);
    const keys = state.list("free").filter((key) => free.includes(key) && isSmall(key));
    const fits = keys.length <= MOST_CONTROLS || state.isLocked("editor");
    if (built !== String(keys)) fill(levers, ...(fits ? keys : []).map((key) => controls.build(key)));
    built = String(keys);
  }

  return {
    element: h("div", { class: "tasks", hidden: true }, bar, remarks, card),
    /** @type {(desk: Desk, current: number, isBusy: boolean, trouble: string) => void} */
    show(desk, current, isBusy, trouble) {
      const [report, student] = [desk.reports.get(current), state.get("student")];
      const isHandedIn = state.has("work");
      showTabs(desk, current);
      setText(who, t(isHandedIn ? "tasks.handed_in" : "homework.for", { student }));
      change.hidden = isHandedIn || state.isLocked("student");
      recall.hidden = !report || report.met || !desk.sheet(current).met;
      const said = [
        trouble || (!report && (current || boot.page === "playground") && t("tasks.preparing")),
        report && isHandedIn && !state.get("work").endsWith(`/${report.mark}`) && t("tasks.altered"),
        report && !report.met && report.caveat,
        !recall.hidden && t("tasks.met_earlier"),
      ].filter(Boolean);
      // Mid-drag it would come and go, and move the slider from under the pointer.
      if (!state.isDragging) remarks.hidden = !said.length;
      if (said.length) setText(remark, said.join(" "));
      card.hidden = !report || desk.names[current - 1] !== "";
      card.ariaBusy = String(isBusy);
      if (report && !card.hidden) showChallenge(report);
    },
  };
}
