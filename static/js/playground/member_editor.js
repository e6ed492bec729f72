/** Controls for a blend's member list and a stack's combiner: learners with settings of their own. */

/** @import {Builder} from "../shared/controls.js" */
import { boot, t } from "../shared/boot.js";
import { bound, builders, numberBox } from "../shared/controls.js";
import { button, field, h, refill, select } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";
import * as state from "../shared/state.js";
import { valueText } from "./wording.js";

/**
 * @param {string} key The setting that holds it.
 * @param {string} spec Such as `svm:c=10:gamma=1`.
 * @param {string} id
 * @param {(spec: string) => void} change
 */
function learnerFields(key, spec, id, change) {
  const [learner, ...pairs] = spec.split(":");
  const own = new Map(pairs.map((pair) => /** @type {[string, string]} */ (pair.split("="))));

  /** @param {string} name */
  function option(name) {
    const put = (/** @type {string | number | null} */ value) => {
      if (value) own.set(name, String(value));
      else own.delete(name);
      change([learner, ...[...own].map((pair) => pair.join("="))].join(":"));
    };
    const value = own.get(name) ?? "";
    const { kind, choices } = boot.controls[name];
    if (kind !== "choice") {
      const box = numberBox(name, put, { value, "data-key": `${id}-${name}` });
      const inherited = key.replace(/\w+$/, name);
      return bound(name, box, () =>
        Object.assign(box, { placeholder: valueText(name, state.get(inherited)) }),
      );
    }
    /** @type {[string, string][]} */
    const options = choices.map((choice) => [choice, t(`choice.${name}.${choice}`)]);
    return bound(
      name,
      select([["", t("editor.shared")], ...options], value, put, { "data-key": `${id}-${name}` }),
    );
  }

  /** @type {[string, string][]} */
  const learners = boot.controls.learner.choices.map((name) => [
    name,
    boot.texts[`choice.learner.${name}`] ?? t(`learner.${name}`),
  ]);
  return [
    select(learners, learner, change, { id, "aria-label": t("setting.learner"), "data-key": id }),
    h(
      "div",
      { class: "own-settings" },
      ...boot.learnerSettings[learner].map((name) => field(t(`setting.${name}`), option(name))),
    ),
  ];
}

/** @type {Builder} */
builders.member = (key, _, id) => {
  const below = h("div", { class: "member-row" });
  return {
    inputs: [],
    below,
    show: (spec) => refill(below, ...learnerFields(key, spec, id, (next) => state.set({ [key]: next }))),
  };
};

/** @type {Builder} */
builders.members = (key, { high }, id) => {
  const below = h("div", { class: "member-list" });
  const save = (/** @type {string[]} */ specs) => state.set({ [key]: specs.join() });

  /** @param {string} value */
  function show(value) {
    const specs = value.split(",");
    const rows = specs.map((spec, index) => {
      const replace = (/** @type {string[]} */ ...by) =>
        save([...specs.slice(0, index), ...by, ...specs.slice(index + 1)]);
      const [kind, own] = learnerFields(key, spec, index ? `${id}-${index}` : id, replace);
      const remove = iconButton("close", t("editor.remove_member"), () => replace(), {
        disabled: specs.length === 1,
      });
      return h("div", { class: "member-row" }, kind, remove, own);
    });
    const add = button(t("editor.add_member"), () => save([...specs, "tree"]), {
      disabled: specs.length >= high,
      "data-key": "add",
    });
    refill(below, ...rows, add);
  }
  return { inputs: [], below, show };
};
