/** Each member's error beside its signed weight. */

/** @import {Translate} from "../../shared/app.js" */
/** @import {Data, Panel} from "../../shared/types.js" */
import { fill, h, table } from "../../shared/dom.js";
import { signed } from "../../shared/format.js";
import { explained, hint, panelName, section, signedBar } from "./parts.js";

/** @type {(t: Translate, panel: Panel, place: number, data: Data) => HTMLElement} */
function weightTable(t, panel, place, data) {
  const members = panel.members ?? [];
  const parts = [...new Set([data.headline, "test", "held_out"])].filter(
    (part) => members[0].error[part] !== null,
  );
  const weighted = members[0].weight !== null;
  const largest = Math.max(...members.map(({ weight }) => Math.abs(weight ?? 0)));
  const rows = members.map(({ name, error_text, weight, kept }) => [
    name,
    ...parts.map((part) => error_text[part]),
    !kept
      ? t("view.left_out")
      : weight === null
        ? t("view.used")
        : signedBar(weight, largest, signed(weight)),
  ]);
  const whole = [t("view.together"), ...parts.map((part) => panel.error_text[part] ?? "–"), ""].map((text) =>
    h("b", {}, text),
  );
  const headings = parts.map((part) =>
    explained(
      t(`about_error.${part}`),
      t(data.classes ? "view.part_error" : "view.part_squared", { part: t(`error.${part}`) }),
    ),
  );
  const intercept = panel.intercept?.some(Boolean)
    ? t("view.intercept", { values: panel.intercept.map((value) => signed(value)).join(", ") })
    : "";
  const name = panelName(panel, place);
  const element = table(
    name,
    [t("view.member"), ...headings, t(weighted ? "view.weight" : "view.role")],
    [...rows, whole],
  );
  return section(name, element, hint(`${panel.rule} ${intercept}`));
}

/** @type {import("./stage.js").View} */
export function weights(stage) {
  const { t } = stage.app;
  stage.body.classList.add("spread");
  return ({ panels, data }) => {
    const tables = panels.flatMap((panel, index) =>
      panel.members ? [weightTable(t, panel, index + 1, data)] : [],
    );
    stage.say(tables.length ? "" : t("detail.no_combiner"));
    fill(stage.body, ...tables);
  };
}
