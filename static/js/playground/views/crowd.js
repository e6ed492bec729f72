/** Playing alone, among simulated classmates. The cuts live in the link, so Back undoes one. */

import { fill, h } from "../../shared/dom.js";
import { figure } from "../../shared/tips.js";
import { desk } from "../crowd/desk.js";
import { classRounds } from "../crowd/rounds.js";
import { wholeMap } from "../grow/parts.js";
import { headlineCaption } from "../wording.js";
import { hint } from "./parts.js";

const READERS_SEAT = 0;

/** @type {import("./stage.js").View} */
export function crowd(stage) {
  const { app } = stage;
  const { controls, state, t } = app;
  /** The cuts that were made, and the link's cuts that asked for them. @type {{made: string[], asked: string} | null} */
  let shown = null;
  const mine = desk(app, stage.map({ linked: false }), {
    get: () => (shown?.asked === state.get("cuts") ? shown.made : state.list("cuts")),
    set: (cuts) => state.set({ cuts: cuts.join() }),
  });
  controls.bound("cuts", mine.tools);
  const [rounds, figures] = [classRounds(app, READERS_SEAT), h("div", { class: "figures result" })];
  stage.body.classList.add("play-alone");
  stage.body.append(
    h("div", {}, mine.element, figures),
    h("div", { class: "result" }, rounds.element, hint(t("crowd.simulated"))),
  );
  const follow = stage.follow("crowd", ({ yours, own, same }) => {
    const { result, settings } = stage.shown;
    const data = wholeMap(result.data);
    shown = { made: yours.cuts, asked: settings.get("cuts") };
    mine.show(data, yours, !state.isLocked("cuts"));
    const measure = headlineCaption(t, data);
    fill(
      figures,
      figure(yours.tree.error_text[data.headline], t("crowd.your_tree"), measure),
      figure(own.vote.text, t("crowd.vote"), measure),
    );
    rounds.show(
      data,
      [
        { title: t("crowd.simulated_own"), round: own },
        { title: t("crowd.simulated_same"), round: same },
      ],
      yours.notes,
    );
  });
  return () => follow({});
}
