/** What a blend or a stack sees: held-out points, placed by two members' scores. */

/** @import {Result} from "../../shared/types.js" */
import { field, fill, h, refill, select } from "../../shared/dom.js";
import { modelScene } from "../map/scene.js";
import { classPicker, hint, within } from "./parts.js";

/** @type {import("./stage.js").View} */
export function combiner(stage) {
  const { controls, state, t } = stage.app;
  const pick = stage.picker("focus", "combiner");
  const [pickers, map, words] = [h("div", { class: "row" }), stage.map({ linked: false }), h("div")];
  stage.bar.append(pickers);
  stage.body.classList.add("beside");
  stage.body.append(map.element, words);
  /** @type {Result} */
  let result;
  const follow = stage.follow("combiner", (answer) => {
    /** @type {{names: string[], pair: number[]}} */
    const { names, pair } = answer;
    const { data } = result;
    const { classes, target } = data;
    const features = pair.map((number) => ({ ...target, name: names[number - 1], number, categories: null }));
    const name = classes?.[classes.length > 2 ? within(state, "score_class", classes.length) - 1 : 1] ?? "–";
    const axes = classes ? t("view.combiner_axes", { name }) : t("view.combiner_predictions");
    const scene = modelScene({ ...data, features, slice: null, frame: answer.frame }, answer.grid);
    map.show({ ...scene, dots: answer.points }, t("about.combiner"));
    fill(
      words,
      h("p", {}, axes),
      h("p", {}, t(`view.rows_${answer.rows}`)),
      names.length > 2 && hint(t("view.other_members")),
    );
    const menus = ["x", "y"].map((axis, index) => {
      /** @type {[string, string][]} */
      const options = names.map((each, place) => [pair.with(index, place + 1).join(), each]);
      const choose = (/** @type {string} */ chosen) => state.set({ pair: chosen });
      return field(
        t(`setting.${axis}`),
        controls.bound("pair", select(options, pair.join(), choose, { "data-key": axis })),
      );
    });
    refill(pickers, ...menus, classPicker(stage.app, data));
  });
  return (next) => {
    result = next;
    const focus = pick(result);
    const size = result.panels[focus - 1]?.size;
    const pair = state.list("pair").map((number) => Math.min(Number(number), size));
    pickers.hidden = !focus;
    follow(focus ? { focus, pair: pair.join() || null } : null);
    if (!focus) stage.say(t("detail.no_combiner"));
  };
}
