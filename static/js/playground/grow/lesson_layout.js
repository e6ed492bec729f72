import { valuesIn } from "../../shared/settings.js";

/** Whether a view is a map to cut. @param {string} view */
export const isByHand = (view) => view === "grow" || view === "crowd";

/**
 * A lesson whose link opens the hand-grown tree shows nothing else, so that nobody has to look for the map.
 * @param {import("../../shared/app.js").App} app
 * @returns {(step: {id: string, link: string}) => void} Call it with each step that is shown.
 */
export function layOutByHand(app) {
  const { root, state } = app;
  /** @type {string | null} */
  let lesson = null;
  const isWrittenTask = () =>
    state.has("task") && !state.has("lesson") && state.get("goal").includes("hand.");
  const update = () =>
    root.classList.toggle(
      "by-hand",
      (state.get("lesson") === lesson || isWrittenTask()) &&
        isByHand(state.get("view")) &&
        !state.isHidden("views"),
    );
  app.watch(update);
  return ({ id, link }) => {
    lesson = isByHand(valuesIn(link).view) ? id : null;
    update();
  };
}
