/** A homework link asks for an id, from which the server derives the student's own data. */

/** @import {Playground} from "./playground.js" */
import { button, fill, h } from "../shared/dom.js";
import { askForId } from "../shared/student_id.js";

/** @param {Playground} app */
export function homeworkBanner(app) {
  const { state, results, t } = app;
  const banner = h("div", { class: "homework" });
  let said = "";

  function show() {
    const [{ needsId }, student] = [state, state.get("student")];
    const text = needsId ? t("homework.waiting") : student && t("homework.for", { student });
    // Numbers for no id, or for another, would be handed in by mistake.
    const anothers = results.shown !== null && results.shown.settings.get("student") !== student;
    app.root.classList.toggle("unnamed", needsId || anothers);
    banner.hidden = !text;
    if (text === said) return;
    said = text;
    const change = button(t(needsId ? "homework.enter" : "homework.change"), () => askForId(app));
    fill(banner, h("span", {}, text), needsId ? change : app.controls.bound("student", change));
    // By then the page is put together, and can hold a dialog.
    if (needsId) queueMicrotask(() => app.signal.aborted || askForId(app));
  }
  app.watch(show);
  results.onDraw(show);
  return banner;
}
