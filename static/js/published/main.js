/** A playground in one file: everything that it needs is inside its own HTML. */

import { mount } from "../playground/mount.js";
import { h } from "../shared/dom.js";
import { inflated } from "./embedded.js";
import { Limits } from "./limits.js";
import { Recording, recordedTransport } from "./recording.js";
import { publishedOptions } from "./surroundings.js";

/** @param {string} id */
const content = (id) => inflated(document.getElementById(id)?.textContent ?? "");

const [setup, shared, words, plotlySource] = ["setup", "shared", "words", "plotly"].map(content);
const { boot, texts, limits: recorded } = JSON.parse(await setup);
const limits = new Limits(boot, recorded);
const recordings = Promise.all([shared, words]).then((lines) => [new Recording(boot, ...lines)]);
const plotly = plotlySource.then((source) => {
  document.head.append(h("script", {}, source));
  return Reflect.get(window, "Plotly");
});
const transport = recordedTransport(texts, () => recordings);
mount(
  document.body,
  publishedOptions({ boot, texts, link: recorded.link, limitsFor: () => limits, transport, plotly }),
);

// With no control for them, nothing else would say what the data is.
const { link } = limits;
const data = link.has("data") || limits.stops.has("dataset") ? "" : texts[`dataset.${link.get("dataset")}`];
const note = h("p", { class: "hint recorded" }, data && h("b", {}, data), texts["publish.recorded"]);
document.querySelector(".controls .sheet")?.append(note);
