/** Writing a challenge on the present screen: its words, its goal, and what students may change. */

/** @import {App} from "../app.js" */
/** @import {Changes} from "../settings.js" */
/** @import {Result} from "../types.js" */
/** @import {Condition} from "./goal_editor.js" */
import { button, h, select } from "../dom.js";
import { goalEditor, goalOf, quantitiesOf } from "./goal_editor.js";

/** @typedef {{words: string, conditions: Condition[], free: string[], panel: string}} Challenge */

const USUALLY_FREE = ["depth", "trees"];

/** A little better than the last panel is now or, if a tree is being grown by hand, as good. @type {(app: App, result: Result) => Condition} */
function suggested({ state }, { panels, data }) {
  const byHand = state.get("view") === "grow";
  const error = (panels.at(-1)?.error[data.headline] ?? 0) * (data.classes ? 100 : 1) * (byHand ? 1 : 0.95);
  const quantity = `${byHand ? "hand" : `p${panels.length}`}.${data.headline}`;
  return { quantity, sign: "<", rival: "", amount: String(Number(error.toPrecision(3))) };
}

/**
 * @param {App} app
 * @param {Result} result
 * @param {Partial<Challenge>} earlier What is of no use on this screen is dropped.
 * @param {() => void} onChange
 */
export function challengeEditor(app, result, earlier, onChange) {
  const { boot, state, t } = app;
  const quantities = ["", ...quantitiesOf(app, result).map(([name]) => name)];
  const kept = earlier.conditions?.filter((each) =>
    [each.quantity, each.rival].every((name) => quantities.includes(name)),
  );
  const names = [
    ...new Set([...result.panels.flatMap(({ uses }) => uses), ...result.data_settings, "panels"]),
  ];
  const usual = state.get("view") === "grow" ? [] : USUALLY_FREE;
  /** @type {Challenge} */
  const challenge = {
    words: earlier.words ?? "",
    conditions: kept?.length ? kept : [suggested(app, result)],
    free: (earlier.free ?? usual).filter((name) => names.includes(name)),
    panel: result.panels[Number(earlier.panel) - 1] ? String(earlier.panel) : "",
  };
  /** @param {Partial<Challenge>} changes */
  function edit(changes) {
    Object.assign(challenge, changes);
    onChange();
  }

  const asked = t("compose.words");
  const attributes = {
    rows: 2,
    maxlength: boot.controls.challenge.high,
    placeholder: asked,
    "aria-label": asked,
  };
  const words = h("textarea", attributes, challenge.words);
  words.addEventListener("input", () => edit({ words: words.value }));

  /** @param {string} name */
  function chip(name) {
    const toggle = () => {
      const others = challenge.free.filter((each) => each !== name);
      const isFree = others.length === challenge.free.length;
      element.ariaPressed = String(isFree);
      edit({ free: isFree ? [...others, name] : others });
    };
    const label = t(name === "panels" ? "compose.methods" : `setting.${name}`);
    const element = button(label, toggle, { "aria-pressed": String(challenge.free.includes(name)) });
    return element;
  }

  /** @type {[string, string][]} */
  const places = result.panels.map((_, index) => [
    String(index + 1),
    t("compose.one_panel", { place: index + 1 }),
  ]);
  const where = select(
    [["", t("compose.all_panels")], ...places],
    challenge.panel,
    (panel) => edit({ panel }),
    {
      "aria-label": t("compose.where"),
    },
  );
  return {
    challenge,
    element: h(
      "div",
      { class: "challenge-editor" },
      words,
      h("h3", {}, t("compose.goal")),
      goalEditor(app, result, challenge.conditions, onChange),
      h(
        "div",
        { class: "row" },
        h("h3", {}, t("compose.free")),
        places.length > 1 && where,
        h("span", { class: "hint" }, t("compose.rest_locked")),
      ),
      h("div", { class: "chips", role: "group", "aria-label": t("compose.free") }, ...names.map(chip)),
    ),
    /** Its part of the link. @returns {Changes} */
    terms() {
      const isOwn = (/** @type {string} */ name) => challenge.panel && boot.modelSettings.includes(name);
      const free = challenge.free.map((name) => (isOwn(name) ? `p${challenge.panel}.${name}` : name));
      // With no name at all, every model setting would be free.
      return {
        challenge: challenge.words.trim(),
        goal: goalOf(challenge.conditions, result),
        free: free.join() || "cuts",
      };
    },
  };
}
