/** Boosting, round by round: what a round was given, what it fitted, and the sum so far. */

/** @import {Descent, Reweighting, RoundView} from "../../shared/api.d.ts" */
/** @import {Translate} from "../../shared/app.js" */
/** @import {Data, Result} from "../../shared/types.js" */
/** @import {Scene} from "../map/scene.js" */
import { fill, h, refill, setText } from "../../shared/dom.js";
import { figure } from "../../shared/tips.js";
import { correctionText, favoured, residualKey, residualScene } from "../map/residuals.js";
import { modelScene } from "../map/scene.js";
import { headlineCaption } from "../wording.js";
import { classPicker, hint, thinnedText, within } from "./parts.js";
import { player } from "./playback.js";
import { descentSums, reweightingSums } from "./round_sums.js";

const SLOWNESS = 2.5; // there are three pictures to take in

/** @typedef {{scene: Scene, text: string}} Picture */

/** @type {(t: Translate, data: Data, reweighting: Reweighting, round: number) => Picture[]} */
function reweightingPictures(t, data, { weights, grid, wrong }, round) {
  const sizes = weights.values;
  const given = t(round > 1 ? "view.sizes_weights" : "rounds.equal_weights");
  const held = sizes.includes(0) ? t("rounds.sizes_held_out") : "";
  return [
    { scene: { ...modelScene(data, undefined), sizes }, text: `${given} ${held}` },
    {
      scene: { ...modelScene(data, grid), sizes, outlined: wrong?.values },
      text: t(wrong ? "rounds.fitted_vote" : "rounds.fitted_median"),
    },
  ];
}

/** @type {(t: Translate, data: Data, descent: Descent) => Picture[]} */
const descentPictures = (t, data, { loss, given, correction }) => [
  {
    scene: residualScene(t, data, correction, given),
    text: t(`rounds.given_${loss}`, { name: favoured(data, correction) }),
  },
  { scene: residualScene(t, data, correction), text: correctionText(t, data, correction) },
];

/** @type {(t: Translate, data: Data, answer: RoundView) => Picture} */
function sumPicture(t, data, { grid, previous, descent, learning_rate: rate }) {
  const scene = modelScene(data, grid);
  const rule = t(`rounds.sum_${descent ? "corrections" : data.classes ? "vote" : "median"}`, { rate });
  if (previous) scene.lines.unshift({ grid: previous, style: "thin" });
  return { scene, text: previous ? `${rule} ${t("rounds.previous")}` : rule };
}

/** @type {import("./stage.js").View} */
export function rounds(stage) {
  const { state, t } = stage.app;
  const pick = stage.picker("focus", "rounds");
  const playing = player(stage, { atRest: 1, slowness: SLOWNESS });
  const [classes, counter, sums] = [h("div", { class: "row" }), h("b", { class: "counter" }), h("div")];
  const slots = Array.from({ length: 3 }, () => ({
    title: h("h3"),
    map: stage.map(),
    below: h("div", { class: "facts" }),
  }));
  const row = slots.map(({ title, map, below }) => h("div", {}, title, map.element, below));
  stage.bar.append(classes, playing.element, counter);
  stage.body.append(h("div", { class: "map-row round" }, ...row), sums);
  /** @type {Result} */
  let result;
  let size = 1;

  const follow = stage.follow("rounds", (answer) => {
    const { data } = result;
    const { round, reweighting, descent, learning_rate: rate, error_text: errors } = answer;
    const own = descent
      ? descentPictures(t, data, descent)
      : reweightingPictures(t, data, /** @type {Reweighting} */ (reweighting), round);
    const titles = [
      descent ? "given_residuals" : "given_weights",
      "fitted",
      round > 1 ? "so_far" : "so_far_one",
    ];
    const marks = own[0].scene.residuals?.values ?? own[0].scene.sizes ?? [];
    own[0].text += thinnedText(t, marks.length, data.sizes.train);
    const figures = h(
      "div",
      { class: "figures" },
      figure(errors[data.headline], headlineCaption(t, data), t("meaning.so_far")),
      data.headline !== "train" && figure(errors.train, t("error.train"), t("about_error.train")),
    );
    for (const [index, { scene, text }] of [...own, sumPicture(t, data, answer)].entries()) {
      const [{ title, map, below }, heading] = [slots[index], t(`rounds.${titles[index]}`, { round })];
      setText(title, heading);
      map.show(scene, heading);
      fill(below, index < own.length ? residualKey(stage.app, scene) : figures, hint(text));
    }
    if (descent) fill(sums, ...descentSums(t, descent, rate, data.classes?.length ?? 0));
    if (reweighting) fill(sums, ...reweightingSums(t, reweighting, rate));
    playing.update(size, { frames: [] });
  });

  return (next) => {
    const focus = pick(next);
    stage.bar.hidden = !focus;
    if (!focus) return stage.say(t("rounds.no_boosting"));
    const panel = next.panels[focus - 1];
    [result, size] = [next, panel.size];
    const step = within(state, "step", size);
    refill(classes, panel.row_weights_are === "residuals" && classPicker(stage.app, next.data));
    setText(counter, t("rounds.of", { round: step, all: size }));
    playing.update(size, null); // Play waits for each round to be drawn
    follow({ focus, step });
  };
}
