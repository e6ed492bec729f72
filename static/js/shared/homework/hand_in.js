/** Hand in: how each task stands, and the one link that holds all the work. */

/** @import {App} from "../app.js" */
/** @import {Desk} from "./desk.js" */
import { h } from "../dom.js";
import { onRefusal } from "../server.js";
import { goalLine, linkToCopy } from "./parts.js";

/** @type {(app: App, desk: Desk) => Promise<void>} */
export async function openHandIn(app, desk) {
  const { state, t } = app;
  const [link, count] = [linkToCopy(app), h("b")];
  const list = h("div", { class: "handed-tasks", "aria-busy": "true" });
  link.show("", t("tasks.checking"));
  const dialog = app.dialogs.open(
    t("tasks.hand_in"),
    "hand-in",
    h(
      "p",
      { class: "met-count" },
      h("span", {}, t("homework.for", { student: state.get("student") })),
      count,
    ),
    link.row,
    link.status,
    h("p", { class: "hint" }, t("tasks.paste")),
    list,
  );
  // Back can put other work on screen behind it.
  const { steps } = state;
  state.watch(() => state.steps !== steps && dialog.close(), dialog.signal);

  async function check() {
    const reports = [];
    for (const number of desk.numbers) {
      const { report, isEarlier } = await desk.best(number, dialog.signal);
      const goals = h("ul", { class: "goals" }, ...report.goals.map((goal) => goalLine(app, goal)));
      const earlier = isEarlier && h("p", { class: "hint" }, t("tasks.sends_earlier"));
      list.append(h("section", {}, h("h3", {}, `${number}. ${report.titles[number - 1]}`), goals, earlier));
      reports.push(report);
    }
    const met = reports.filter((report) => report.met).length;
    count.textContent = t("tasks.count", { met, all: reports.length });
    count.classList.toggle("good", met === reports.length);
    link.show(`${app.site?.address ?? ""}?${desk.handedIn(reports)}`);
  }
  await check().catch(
    onRefusal(({ message }) => link.row.replaceWith(h("p", { class: "warning", role: "alert" }, message))),
  );
  list.ariaBusy = "false";
}
