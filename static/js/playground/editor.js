/** One panel's own settings. They take the shared controls' place, so that its map stays in view. */

/** @import {Playground} from "./playground.js" */
import { button, field, h, select, setText } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";
import { usedBy } from "./advice.js";
import { controlList } from "./control_list.js";
import { changeMethod, duplicatePanel, hasRoom, methodOptions, removePanel } from "./panel_list.js";

/** @param {Playground} app */
export function panelEditor(app) {
  const { state, results, t } = app;
  /** The panel being edited; 0 for none. */
  let place = 0;
  /** Where the keyboard goes back to afterwards. @type {HTMLElement | undefined} */
  let opener;
  const toggles = new EventTarget();

  const heading = h("h2");
  const method = select(methodOptions(app), "", (chosen) => changeMethod(state, place, chosen));
  // A link may name a learner in place of a method.
  const unlisted = app.boot.controls.panels.choices.filter((name) => !app.boot.methods.includes(name));
  method.append(...unlisted.map((name) => h("option", { value: name, hidden: true }, t(`method.${name}`))));
  const controls = controlList(app);
  const duplicate = button(t("editor.duplicate"), () => duplicatePanel(state, place), { "data-once": true });
  const remove = button(t("editor.remove"), () => {
    const removed = place;
    toggle(0);
    removePanel(state, removed);
  });
  const close = iconButton("close", t("page.close"), () => toggle(0));
  const element = h(
    "fieldset",
    { class: "editor", hidden: true, "data-lock": "editor" },
    h("div", { class: "editor-head" }, heading, close),
    field(t("editor.method"), method),
    h("div", { class: "pairs" }, duplicate, remove),
    controls.element,
  );
  element.addEventListener("keydown", ({ key }) => key === "Escape" && toggle(0));

  function show() {
    const methods = state.list("panels");
    if (place > methods.length) place = 0;
    element.hidden = !place;
    if (!place) return controls.update([]);
    setText(heading, t("editor.open", { place }));
    if (method.value !== methods[place - 1]) method.value = methods[place - 1];
    method.disabled = state.isLocked("panels");
    duplicate.disabled = method.disabled || !hasRoom(state);
    remove.disabled = method.disabled || methods.length === 1;
    const used = results.shown ? usedBy(app, results.shown, place) : [];
    controls.update(used.map((name) => `p${place}.${name}`));
  }

  /** Open a panel's settings, or close them if they are open. @type {(chosen: number, from?: HTMLElement) => void} */
  function toggle(chosen, from) {
    place = chosen === place ? 0 : chosen;
    opener = from ?? opener;
    show();
    toggles.dispatchEvent(new Event("toggle"));
    (place ? method : opener)?.focus({ preventScroll: true });
    element.parentElement?.scrollTo(0, 0);
    opener?.closest(".card")?.scrollIntoView({ block: "nearest" });
  }

  results.onDraw(show);
  return {
    element: app.controls.bound("panels", element),
    toggle,
    place: () => place,
    /** @param {() => void} listener */
    onToggle: (listener) => toggles.addEventListener("toggle", listener),
  };
}
