/** For a newcomer: what the screen shows, what to try, and the way into the course. */

/** @import {Course} from "../shared/course.js" */
/** @import {Playground} from "./playground.js" */
import { button, fill, h, setText } from "../shared/dom.js";
import { isRegression } from "./advice.js";

/** @type {(app: Playground, course: Course) => HTMLElement} */
export function welcome(app, course) {
  const { results, state, t } = app;
  const words = h("p");
  const start = button("", () => course.resume(), { class: "primary", "data-once": true });
  const element = h("div", { class: "welcome" }, words, state.offersRoute("lessons") && start);
  let said = "";
  function show() {
    if (element.hidden !== state.isLed) element.hidden = state.isLed;
    setText(start, t(course.hasBegun ? "welcome.continue" : "welcome.start"));
    const bagsTrees = state.list("panels").some((method, index) => {
      const own = (/** @type {string} */ name) => state.get(`p${index + 1}.${name}`);
      return method === "bagging" && own("learner") === "tree" && own("sampling") !== "none";
    });
    const topic = bagsTrees && !isRegression(app) ? "bagging" : "any";
    if (topic !== said) fill(words, h("b", {}, t(`welcome.${topic}`)), " ", t(`welcome.try_${topic}`));
    said = topic;
  }
  app.watch(({ dragged }) => dragged || show());
  results.onDraw(() => state.isDragging || show());
  course.changes.addEventListener("forget", show);
  return element;
}
