/** The pictures that any view can be saved as: each of its sections, and whatever else it draws. */

/** @import {Picture, Redrawing} from "../../shared/pictures/sheet.js" */
/** @import {Scene} from "../map/scene.js" */
/** @import {Stage} from "./stage.js" */
import { h } from "../../shared/dom.js";
import { DENSITY, linkLine, settingsLine } from "../../shared/pictures/sheet.js";
import { isAssignment, isPreference } from "../../shared/settings.js";
import { isComputed } from "../asking.js";
import { isDraft } from "../data/drafts.js";
import { MapView } from "../map/map.js";
import { classTag } from "../map/markers.js";
import { corruptedKey, rampLegend } from "../toolbar.js";

const BESIDE_THE_POINT = ["lesson", "stage", "pin"];

/**
 * Which slice its maps show, the settings that shaped the panels, defaults or not, and then the link.
 * @param {Pick<Stage, "app" | "bar" | "shown">} stage
 * @param {boolean} hasMaps
 */
function smallPrint({ app, bar, shown: { result, settings } }, hasMaps) {
  const shaping = settings.with(
    {},
    (key) =>
      isComputed(settings, key) ||
      !(isAssignment(key) || isPreference(key) || BESIDE_THE_POINT.includes(key)),
  );
  const source = result.data.generated
    ? ["dataset", "n", "noise", "seed"]
    : settings.has("data")
      ? []
      : ["dataset"];
  const changed = shaping.keys().filter((key) => !["v", "data", "view"].includes(key));
  const dials = [...bar.querySelectorAll(".control")].map((dial) => dial.getAttribute("data-control") ?? "");
  const keys = [
    ...source,
    "test_size",
    "split_seed",
    ...result.panels.flatMap(({ uses }) => uses),
    ...dials,
    ...changed,
  ];
  const link = linkLine(app, shaping);
  return [
    ...(hasMaps && result.data.slice ? [result.data.slice.label] : []),
    settingsLine(settings, keys),
    link && isDraft(settings.get("data")) ? app.t("figures.unshared") : link,
  ];
}

/** On screen, the view's maps borrow the legend of the maps above them. @type {(stage: Stage, scenes: Scene[]) => import("../../shared/dom.js").Child[]} */
function legend({ app: { t }, shown: { result } }, scenes) {
  const { classes, target } = result.data;
  const ramp = scenes.find((scene) => scene.ramp && !scene.ramp.heat && !classes)?.ramp;
  const styles = scenes.flatMap(({ lines }) => lines.map(({ style }) => style));
  const ideal = styles.includes("ideal") && t("map.ideal", { error: result.bayes?.error_text.fresh ?? "" });
  return [
    ...(classes && scenes.some(({ dots }) => dots)
      ? classes.map((_, label) => classTag(classes, label))
      : []),
    scenes.some(({ dots }) => dots?.corrupted) && corruptedKey(t, result.data),
    ramp && rampLegend(target.name, ramp.low, ramp.high),
    ideal && h("span", { class: "tag" }, h("i", { class: "swatch ideal" }), ideal),
  ];
}

/** What the view's menus and buttons have chosen, where the picture does not say so itself. @type {(stage: Stage, parts: Element[]) => string[]} */
function choices({ bar }, parts) {
  const chosen = [...bar.querySelectorAll('option:checked, .segmented [aria-pressed="true"]')];
  const headings = parts.flatMap((part) => [...part.querySelectorAll("h3")].map((each) => each.textContent));
  return chosen.flatMap((element) => {
    const [value, menu] = [element.textContent ?? "", element.closest("select")];
    const label = menu?.dataset.key !== "focus" && menu?.previousElementSibling?.textContent;
    return headings.includes(value) ? [] : [label ? `${label} ${value}` : value];
  });
}

/** @type {(stage: Pick<Stage, "app" | "maps">, element: Element) => Redrawing | undefined} */
function mapAgain({ app, maps }, element) {
  const { scene, linked } = maps.find((map) => map.element === element) ?? {};
  if (!scene) return undefined;
  // A thin line is one pixel wide at any density, and would fade away.
  const density = scene.lines.some(({ style }) => style === "thin") ? DENSITY / 2 : DENSITY;
  const map = new MapView(app, { linked, density });
  map.area.append(...[...element.querySelectorAll("[data-over-map]")].map((layer) => layer.cloneNode(true)));
  function draw() {
    map.show(/** @type {Scene} */ (scene), "");
    return map.ready;
  }
  return { element: map.element, draw, dispose: () => map.dispose() };
}

/** @param {Stage} stage @returns {Picture[]} */
export function picturesOf(stage) {
  const { app, body, maps } = stage;
  if (body.hidden) return [];
  const view = stage.shown.settings.get("view");
  const viewName = app.texts[`choice.view.${view}`] ?? app.t(`tab.${view}`);
  /** @type {(name: string, details: string[], parts: Element[]) => Picture} */
  function picture(name, details, parts) {
    const inside = maps.filter(({ element }) => parts.some((part) => part.contains(element)));
    return {
      ...{ name, parts, holder: body, smallPrint: smallPrint(stage, inside.length > 0) },
      title: details.length ? app.t("page.is", { setting: viewName, value: details.join(" · ") }) : viewName,
      about: app.texts[`picture_about.${view}`] ?? app.t(`about.${view}`),
      legend: legend(
        stage,
        inside.flatMap(({ scene }) => scene ?? []),
      ),
      redraw: (element) => mapAgain(stage, element),
    };
  }
  const sections = [...body.querySelectorAll("section")];
  const rest = [...body.children].filter((child) => !sections.some((section) => child.contains(section)));
  const whole = rest.length ? rest : sections.length > 1 ? sections : [];
  return [
    ...(whole.length ? [picture(view, choices(stage, whole), whole)] : []),
    ...sections.map((section, index) =>
      picture(`${view}-${index + 1}`, [section.querySelector("h3")?.textContent ?? ""], [section]),
    ),
  ];
}

/** The cards, as they stand. @type {(app: Stage["app"], shown: Stage["shown"], panels: {row: Element, cards: import("../card.js").Card[]}) => Picture} */
export function panelsPicture(app, shown, { row, cards }) {
  return {
    ...{ name: "maps", parts: [row], holder: row, about: shown.result.summary },
    title: shown.settings.get("title") || app.t("page.maps"),
    legend: [...(app.root.querySelector(".toolbar .legend")?.cloneNode(true).childNodes ?? [])],
    smallPrint: smallPrint({ app, shown, bar: h("div") }, true),
    redraw(element) {
      // A map that is lent to one member takes that member's name.
      const card = element.matches("h2") && cards.find((each) => each.element.contains(element));
      if (card) return { element: h("h2", {}, card.headline.title), draw() {} };
      return mapAgain({ app, maps: cards.map(({ map }) => map) }, element);
    },
  };
}
