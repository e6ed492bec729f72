/** Settings and their values, in the words that the controls use. */

import { boot, t } from "../shared/boot.js";
import { labelOf } from "../shared/controls.js";
import { settingOf } from "../shared/state.js";

/** @type {(key: string, value: string) => string} */
export function valueText(key, value) {
  const name = settingOf(key);
  if (value === "auto") return t("page.auto");
  if (["true", "false"].includes(value)) return value === "true" ? "✓" : "✗";
  const prefixes = [`choice.${name}`, name, "method", "learner"];
  const word = (/** @type {string} */ item) => {
    const [kind, ...options] = item.split(":");
    const known = prefixes.map((prefix) => boot.texts[`${prefix}.${kind}`]).find(Boolean);
    return [known ?? kind, ...options].join(" ");
  };
  return value.split(",").map(word).join(", ");
}

/** Such as "Depth 3". @type {(key: string, value: string) => string} */
export const settingText = (key, value) =>
  t("page.is", { setting: labelOf(key), value: valueText(key, value) });
