/** The shared controls. A newcomer sees five sliders; the rest unfold where they apply. */

/** @import {Result} from "../shared/types.js" */
import { boot, t } from "../shared/boot.js";
import { bound, control, nextSeed } from "../shared/controls.js";
import { button, byId, fill, h } from "../shared/dom.js";
import { restartLesson } from "../shared/lessons.js";
import * as state from "../shared/state.js";
import { controlList } from "./control_list.js";
import { dataPicker } from "./data/picker.js";
import { editor, showEditor } from "./editor.js";

const SLIDERS = ["noise", "trees", "n", "classes", "depth", "test_size"];
const ASSIGNMENT = ["title", "hide", "lock", "homework"];

const generator = () => (state.has("data") ? undefined : boot.thumbnails[state.get("dataset")]);

/** @param {string} name */
function applies(name) {
  if (name === "classes") return Boolean(generator()?.chooses_classes);
  return !["noise", "n", "seed"].includes(name) || Boolean(generator());
}

/** Back to the defaults or, in a lesson or an assignment, to where that began. */
function reset() {
  if (state.has("lesson")) return restartLesson();
  const personal = (/** @type {string} */ key) => key === "student" || state.isPreference(key);
  const given = [...new URLSearchParams(state.opened)].filter(([key]) => !personal(key));
  const assigned = given.some(([key]) => ASSIGNMENT.includes(key));
  state.set(state.changesTo(String(new URLSearchParams(assigned ? given : [])), personal));
}

function newBootstrap() {
  const keys = ["model_seed", ...state.keys().filter((key) => key.endsWith(".model_seed"))];
  state.set(Object.fromEntries(keys.map((key) => [key, nextSeed(key)])));
}

export function startSidebar() {
  const sliders = SLIDERS.map((name) => control(name));
  const dataSeed = () => (generator() ? "seed" : "split_seed");
  const newData = button("", () => state.set({ [dataSeed()]: nextSeed(dataSeed()) }), {
    "data-tip": t("help.seed"),
  });
  const actions = h(
    "div",
    { class: "pairs" },
    bound("seed", newData, () => {
      Object.assign(newData, {
        textContent: t(generator() ? "page.new_data" : "page.new_split"),
        hidden: state.isOn("homework"),
      });
    }),
    bound("model_seed", button(t("page.new_bootstrap"), newBootstrap, { "data-tip": t("help.model_seed") })),
  );
  const others = controlList();
  const more = h("details", {}, h("summary", {}, t("group.more")), others.element);
  const last = h(
    "div",
    { class: "last-row" },
    bound("more", h("fieldset", {}, more)),
    bound("reset", button(t("page.reset"), reset, { class: "quiet" })),
  );
  const sheet = button(
    t("page.all_controls"),
    () => Object.assign(sheet, { ariaExpanded: String(sheet.ariaExpanded !== "true") }),
    {
      class: "sheet-toggle",
      "aria-expanded": "false",
    },
  );
  fill(
    byId("controls"),
    editor,
    sheet,
    h("div", { class: "sheet" }, h("div", { class: "sliders" }, ...sliders), dataPicker(), actions, last),
  );
  state.watch((dragged) => {
    if (dragged) return;
    for (const [index, name] of SLIDERS.entries()) sliders[index].hidden = !applies(name);
  });

  /** @type {string[]} */
  let used = [];
  const showOthers = () =>
    more.open &&
    others.update(
      [...new Set([...used, "seed", "split_seed", "resolution"])].filter(
        (name) => !SLIDERS.includes(name) && applies(name),
      ),
    );
  more.addEventListener("toggle", showOthers);
  return (/** @type {Result} */ result) => {
    used = result.panels.flatMap((panel) => panel.uses);
    for (const name of ["trees", "depth"])
      sliders[SLIDERS.indexOf(name)].classList.toggle("idle", !used.includes(name));
    showOthers();
    showEditor(result);
  };
}
