/** One panel's own settings. They take the shared controls' place, so that its map stays in view. */

/** @import {Result} from "../shared/types.js" */
import { boot, t } from "../shared/boot.js";
import { bound } from "../shared/controls.js";
import { button, byId, field, h, select, setText } from "../shared/dom.js";
import { iconButton } from "../shared/icons.js";
import * as state from "../shared/state.js";
import { controlList } from "./control_list.js";
import { changeMethod, duplicatePanel, hasRoom, removePanel } from "./panel_list.js";

/** @type {() => [string, string][]} */
export const methodOptions = () => boot.controls.panels.choices.map((name) => [name, t(`method.${name}`)]);

/** The panel being edited; 0 for none. */
let place = 0;
/** @type {Result | null} */
let result = null;
/** @type {HTMLElement | null} */
let opener = null;

const heading = h("h2");
const method = select(methodOptions(), "", (chosen) => changeMethod(place, chosen));
const controls = controlList();
const duplicate = button(t("editor.duplicate"), () => duplicatePanel(place));
const remove = button(t("editor.remove"), () => {
  const removed = place;
  edit(0);
  removePanel(removed);
});
export const editor = bound(
  "panels",
  h(
    "fieldset",
    {
      class: "editor",
      hidden: true,
      onkeydown: (/** @type {KeyboardEvent} */ { key }) => key === "Escape" && edit(0),
    },
    h(
      "div",
      { class: "editor-head" },
      heading,
      iconButton("close", t("page.close"), () => edit(0)),
    ),
    field(t("editor.method"), method),
    h("div", { class: "pairs" }, duplicate, remove),
    controls.element,
  ),
);

/** @param {Result | null} [latest] */
export function showEditor(latest = result) {
  result = latest;
  const methods = state.list("panels");
  if (place > methods.length) place = 0;
  editor.hidden = !place;
  for (const [index, card] of [...byId("panels").children].entries())
    card.classList.toggle("edited", index + 1 === place);
  if (!place) return;
  setText(heading, t("editor.open", { place }));
  method.value = methods[place - 1];
  duplicate.disabled = !hasRoom();
  remove.disabled = methods.length === 1;
  controls.update((result?.panels[place - 1]?.uses ?? []).map((name) => `p${place}.${name}`));
}

/**
 * Open a panel's settings, or close them if they are open.
 * @param {number} chosen
 * @param {HTMLElement} [from] Where the keyboard goes back to afterwards.
 */
export function edit(chosen, from) {
  place = chosen === place ? 0 : chosen;
  opener = from ?? opener;
  showEditor();
  (place ? method : opener)?.focus({ preventScroll: true });
  opener?.closest(".card")?.scrollIntoView({ block: "nearest" });
}
