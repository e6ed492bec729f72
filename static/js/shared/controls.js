/** A control for any setting, built from the server's description of it and kept in step with the state. */

/** @import {App} from "./app.js" */
import { button, h, uniqueId } from "./dom.js";
import { iconButton } from "./icons.js";
import { settingOf } from "./settings.js";
import { BUILDERS } from "./widgets.js";

/**
 * @typedef {object} Advice What the result on screen says about the controls.
 * @property {(key: string) => boolean} isIdle Whether moving it would change nothing.
 * @property {(key: string) => number | null} autoValue What `auto` stands for, if that is one number.
 * @property {(key: string) => number | null} ceiling Where its slider ends, if the data decides that.
 * @property {(name: string, choice: string) => string | undefined} choiceName
 */

/** "Trees", or for `p2.trees`, "Trees (panel 2)". @type {(app: App, key: string) => string} */
export function labelOf({ t }, key) {
  const setting = t(`setting.${settingOf(key)}`);
  return key.includes(".") ? t("page.of_panel", { setting, place: key.slice(1, key.indexOf(".")) }) : setting;
}

export class Controls {
  builders = { ...BUILDERS };
  /** @type {Advice} */
  advice = { isIdle: () => false, autoValue: () => null, ceiling: () => null, choiceName: () => undefined };
  /** @type {WeakMap<Element, () => void>} */
  #updates = new WeakMap();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    app.watch(({ dragged }) => this.refresh(dragged));
  }

  /**
   * The state refuses a locked change anyway; this only lets the reader see that it would. What a published page
   * did not record is absent: by default the control's setting, or else its `data-route` or its `data-value`.
   * @param {Element} element
   */
  #refresh(element) {
    const { state } = this.#app;
    const name = element.getAttribute("data-control") ?? "";
    const { route, value, setting = name, lock = setting } = /** @type {HTMLElement} */ (element).dataset;
    const isOffered = route ? state.offersRoute(route) : state.offers(setting, value);
    element.classList.toggle("withheld", state.isHidden(name) || !isOffered);
    element.toggleAttribute("disabled", state.isLockedByLink(lock));
    for (const option of state.limits
      ? element.querySelectorAll(":scope > option, :scope > optgroup > option, :scope > .control-row option")
      : [])
      for (const mark of ["hidden", "disabled"])
        option.toggleAttribute(mark, !state.offers(setting, option.getAttribute("value") ?? ""));
    this.#updates.get(element)?.();
  }

  /** @param {string} [key] By default, all of them. */
  refresh(key) {
    const which = key ? `[data-control="${settingOf(key)}"]` : "[data-control]";
    for (const element of this.#app.root.querySelectorAll(which)) this.#refresh(element);
  }

  /**
   * Let a link hide or lock this button or fieldset by name, and keep it in step with the state.
   * @template {HTMLElement} E
   * @param {string} name
   * @param {E} element
   * @param {() => void} [update]
   */
  bound(name, element, update) {
    element.dataset.control = name;
    if (update) this.#updates.set(element, update);
    this.#refresh(element);
    return element;
  }

  /** @param {string} key A setting, or one panel's own value of it: `p2.trees`. */
  build(key, caption = labelOf(this.#app, key)) {
    const { boot, state, t } = this.#app;
    const name = settingOf(key);
    const [spec, id] = [boot.controls[name], uniqueId()];
    const builder = state.limits?.builders[spec.kind] ?? this.builders[spec.kind];
    const { inputs, below, show } = builder(this.#app, key, spec, id);
    const label = h("label", { for: id, "data-tip": this.#app.texts[`help.${name}`] }, caption);
    const idle = h("small", { class: "idle-mark", "data-tip": t("page.idle_why") }, t("page.idle"));
    const inherit =
      key !== name && iconButton("undo", t("page.use_shared"), () => state.set({ [key]: null }));
    const row = h("div", { class: "control-row" }, label, idle, inherit, ...inputs);
    const element = h("fieldset", { class: `control ${spec.kind}`, "data-setting": key }, row, below);
    return this.bound(name, element, () => {
      if (inherit) inherit.hidden = !state.has(key) || Boolean(state.limits);
      idle.hidden = !element.classList.toggle("idle", this.advice.isIdle(key));
      show(state.get(key));
    });
  }

  /**
   * A row of buttons, one for each choice.
   * @param {string} key
   * @param {object} [how]
   * @param {string[]} [how.choices]
   * @param {(choice: string) => boolean} [how.applies] Others are absent.
   * @param {() => string} [how.chosen] The choice in effect, where the link's does not apply.
   */
  segmented(key, { choices = this.#app.boot.controls[key].choices, applies, chosen } = {}) {
    const { state, t } = this.#app;
    const buttons = choices.map((choice) =>
      button(t(`choice.${key}.${choice}`), () => state.set({ [key]: choice })),
    );
    const element = h("fieldset", { class: "segmented", "aria-label": t(`setting.${key}`) }, ...buttons);
    return this.bound(key, element, () => {
      for (const [index, each] of buttons.entries()) {
        each.ariaPressed = String(choices[index] === (chosen?.() ?? state.get(key)));
        each.hidden = applies?.(choices[index]) === false || !state.offers(key, choices[index]);
      }
    });
  }
}
