/** Settings and their values, in the words that the controls use. */

/** @import {App, Translate} from "../shared/app.js" */
/** @import {Data} from "../shared/types.js" */
import { labelOf } from "../shared/controls.js";
import { settingOf } from "../shared/settings.js";

/** @type {(app: App, key: string, value: string) => string} */
export function valueText({ t, texts }, key, value) {
  const name = settingOf(key);
  if (value === "auto") return t("page.auto");
  if (["true", "false"].includes(value)) return value === "true" ? "✓" : "✗";
  const prefixes = [`choice.${name}`, name, name === "panels" ? "method" : "choice.learner", "learner"];
  const word = (/** @type {string} */ item) => {
    const [kind, ...options] = item.split(":");
    const known = prefixes.map((prefix) => texts[`${prefix}.${kind}`]).find(Boolean);
    return [known ?? kind, ...options].join(" ");
  };
  return value.split(",").map(word).join(", ");
}

/** Such as "error on fresh points". @type {(t: Translate, data: Data) => string} */
export const headlineCaption = (t, { classes, headline }) =>
  t(classes ? "card.error_on" : "card.squared_on", { points: t(`points.${headline}`) });

/** How a panel's members make its answer, as a key of the `recipe` texts. @type {(shown: import("./results.js").Shown, place: number) => string} */
export function recipeOf({ result: { panels, data }, settings }, place) {
  const { curve, members, method, uses, row_weights_are } = panels[place - 1];
  const says = (/** @type {string} */ name) => uses.includes(name) && settings.get(`p${place}.${name}`);
  const equally = data.classes ? "vote" : "mean";
  if (members)
    return members[0].weight === null ? "stack" : says("blend") === "uniform" ? equally : "weighted";
  if (!curve) return "alone";
  if (method === "crowd") return method;
  if (row_weights_are !== "draws") return row_weights_are === "weights" ? "series" : "corrections";
  if (!says("sampling") || says("sampling") === "none") return equally;
  // A forest whose nodes see every feature is plain bagging.
  const perNode = Number(says("features")) || data.usual_k;
  return method === "forest" && perNode < data.feature_count ? "forest" : `sampled_${equally}`;
}

/** What a ring on a map stands for. @type {(t: Translate, data: Data, part: string) => string} */
export function ringCaption(t, { headline, mistakes_per_ring }, part) {
  const every = part === "test" ? 1 : mistakes_per_ring;
  const points = t(`points.${part === "test" ? part : headline}`);
  return t(every > 1 ? "map.mistakes_thinned" : "map.mistake", { every, points });
}

/** Such as "Depth 3". @type {(app: App, key: string, value: string) => string} */
export const settingText = (app, key, value) =>
  app.t("page.is", { setting: labelOf(app, key), value: valueText(app, key, value) });
