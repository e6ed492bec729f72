/** A gallery of one panel's members, beside a large map of one of them or of the ensemble so far. */

/** @import {App, Translate} from "../../shared/app.js" */
/** @import {Child} from "../../shared/dom.js" */
/** @import {Panel, Result} from "../../shared/types.js" */
/** @import {Scene} from "../map/scene.js" */
import { fill, h, refill, setText } from "../../shared/dom.js";
import { count, decimal, signed } from "../../shared/format.js";
import { figure } from "../../shared/tips.js";
import { paint } from "../map/painting.js";
import { correctionText, residualKey, residualScene } from "../map/residuals.js";
import { modelScene, panelsOwnScene } from "../map/scene.js";
import { headlineCaption } from "../wording.js";
import { classPicker, hint, thinnedText, within } from "./parts.js";
import { frameAt, player } from "./playback.js";

const THUMBNAIL = 128;

/** @type {(app: App, member: any, number: number, result: Result) => HTMLElement} */
function thumbnail({ look, state, t }, { name, error_text, grid, kept }, number, { data }) {
  const canvas = h("canvas", { width: THUMBNAIL, height: THUMBNAIL });
  paint(canvas, { ...modelScene(data, grid), dots: undefined }, data.frame, look.palette, 2);
  const onclick = () =>
    state.set({ member: state.number("member") === number ? null : number, step: null, node: null });
  const caption = error_text ?? String(number);
  const tip = kept ? name : `${name} (${t("view.left_out")})`;
  if (!state.offers("member", String(number)))
    return h("div", { class: kept ? "" : "dropped", "data-tip": tip }, canvas, caption);
  return h(
    "button",
    {
      type: "button",
      class: kept ? "" : "dropped",
      onclick,
      "data-key": number,
      "data-tip": tip,
      "aria-label": `${tip}, ${caption}`,
    },
    canvas,
    caption,
  );
}

/** @type {(t: Translate, member: any, result: Result) => Child[]} */
function memberFigures(t, { error_text, weight, sample, correction }, { data }) {
  const tallies = ["draws", "distinct", "left_out"].map(
    (key) => sample && figure(count(sample[key]), t(`sample.${key}`), t(`meaning.${key}`)),
  );
  return [
    error_text && figure(error_text, headlineCaption(t, data), t("meaning.alone")),
    weight !== null &&
      figure(
        correction ? decimal(weight) : signed(weight),
        t(correction ? "setting.learning_rate" : "view.weight"),
        t("meaning.member_weight"),
      ),
    ...tallies,
  ];
}

/** @type {import("./stage.js").View} */
export function members(stage) {
  const { look, state, t } = stage.app;
  const pick = stage.picker("focus");
  const [map, playing] = [stage.map(), player(stage)];
  const [heading, figures, key] = [h("h3"), h("div", { class: "figures" }), hint()];
  // It takes the keyboard itself, to be scrolled while its buttons are locked.
  const scrolled = { class: "gallery", tabindex: 0, role: "group", "aria-label": t("choice.view.members") };
  const [gallery, correlation] = [h("div", scrolled), hint()];
  const classes = h("div", { class: "row" });
  stage.bar.append(classes);
  stage.body.classList.add("beside");
  stage.body.append(
    h("div", {}, playing.element, map.element),
    h("div", {}, heading, figures, key, gallery, correlation),
  );
  /** @type {Result} */
  let result;
  /** @type {Panel} */
  let panel;
  /** @type {unknown[]} */
  let drawn = [];

  /** @type {(title: string, scene: Scene, numbers: Child[], about?: string) => void} */
  function showLarge(title, scene, numbers, about) {
    setText(heading, title);
    map.show(scene, title);
    fill(figures, ...numbers, residualKey(stage.app, scene));
    const crossed = scene.ramp && panel.row_weights_are === "draws";
    const sizes = `view.sizes_${crossed ? "surface" : panel.row_weights_are}`;
    const marks = scene.residuals?.values ?? scene.sizes ?? result.data.train.answers.values;
    const thinned = thinnedText(t, marks.length, result.data.sizes.train);
    const held =
      panel.row_weights_are === "weights" && panel.stopped_at && scene.sizes
        ? ` ${t("rounds.sizes_held_out")}`
        : "";
    setText(key, (about ?? t(scene.sizes ? sizes : "view.choose_member")) + held + thinned);
    key.toggleAttribute("data-on-screen", !scene.sizes && !about);
  }

  const followGallery = stage.follow("members", (answer) => {
    if (drawn[0] !== answer || drawn[1] !== look.palette) {
      refill(
        gallery,
        ...answer.members.map((member, index) => thumbnail(stage.app, member, index + 1, result)),
      );
    }
    drawn = [answer, look.palette];
    setText(
      correlation,
      answer.correlation === null
        ? ""
        : t(result.data.classes ? "view.correlation" : "view.correlation_squared", {
            value: decimal(answer.correlation, 2),
          }),
    );
    for (const [index, each] of [...gallery.children].entries()) {
      each.ariaPressed = String(state.has("member") && index + 1 === within(state, "member", panel.size));
      each.classList.toggle("later", index >= (state.number("step") ?? Infinity));
    }
  });
  const followMember = stage.follow("member", (member) => {
    const [{ data }, { name, grid, sizes, correction }] = [result, member];
    const scene = correction
      ? residualScene(t, data, correction)
      : { ...modelScene(data, grid), sizes: sizes?.values };
    showLarge(
      name,
      scene,
      memberFigures(t, member, result),
      correction ? correctionText(t, data, correction) : undefined,
    );
  });
  const followFilm = stage.follow("playback", (film) => {
    playing.update(panel.size, film);
    const {
      size,
      scene,
      figures: numbers,
    } = frameAt(t, film, within(state, "step", panel.size), result.data);
    showLarge(t("view.first_members", { size, all: panel.size }), scene, numbers);
  });

  return (next) => {
    const focus = pick(next);
    if (!focus) return stage.say(t("summary.nothing"));
    [result, panel] = [next, next.panels[focus - 1]];
    const inFilm = state.has("step") && !state.has("member");
    playing.update(panel.size, null);
    refill(
      classes,
      panel.row_weights_are === "residuals" && state.has("member") && classPicker(stage.app, result.data),
    );
    if (!inFilm && !state.has("member")) showLarge(panel.title, panelsOwnScene(result.data, panel), []);
    followGallery({ focus });
    followMember(state.has("member") ? { focus, member: within(state, "member", panel.size) } : null);
    followFilm(inFilm ? { focus } : null);
  };
}
