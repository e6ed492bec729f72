/** What the Theory page exports: a picture of each chart and diagram. */

/** @import {App} from "../shared/app.js" */
/** @import {Picture} from "../shared/pictures/sheet.js" */
import { linkLine, settingsLine } from "../shared/pictures/sheet.js";

/** @type {(app: App, topic: Element) => Picture[]} */
function picturesOf(app, topic) {
  const subject = topic.querySelector("h2")?.textContent ?? "";
  const holder = /** @type {Element} */ (topic.querySelector(".demo, .diagrams"));
  const dials = [...topic.querySelectorAll(".dials [data-control]")].map(
    (dial) => dial.getAttribute("data-control") ?? "",
  );
  // A drawing with no heading goes with the numbers above it.
  const untitled = [...topic.querySelectorAll('.result > [role="img"]')];
  return [...untitled, ...topic.querySelectorAll("section, figure")].map((element, index) => {
    const heading = element.querySelector("h3")?.textContent;
    const keys = element.getAttribute("data-reads")?.split(" ") ?? dials;
    const settings = app.state.with({}, (key) => keys.includes(key));
    return {
      name: `${topic.id}-${index + 1}`,
      title: heading ?? subject,
      about: heading ? subject : (element.ariaLabel ?? ""),
      holder,
      parts: heading ? [element] : [/** @type {Element} */ (topic.querySelector(".figures")), element],
      smallPrint: [settingsLine(settings, keys), linkLine(app, settings)],
    };
  });
}

/** @type {(app: App, topics: Element[]) => import("../shared/export_dialog.js").Offer} */
export const exportOffer = (app, topics) => ({
  files: {},
  heading: app.t("pictures.of_page"),
  pictures: () =>
    app.main.querySelector('.result[aria-busy="true"]')
      ? null
      : topics.filter((topic) => topic.clientWidth).flatMap((topic) => picturesOf(app, topic)),
});
