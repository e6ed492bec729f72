/** The page inside a widget's frame, with the kernel as its server and as its adbootFor bar. */

/** @import {Addresses, Model} from "./host.js" */
import { mount } from "../playground/mount.js";
import { h } from "../shared/dom.js";
import { valuesIn } from "../shared/settings.js";
import { State } from "../shared/state.js";
import { throttled } from "../shared/timing.js";
import { Channel, channelTransport, kernelShelf } from "./channel.js";

const EVERY = 250; // milliseconds between reports of a drag

/** @type {{model: Model, files: Addresses}} */
const { model, files } = Reflect.get(/** @type {Element} */ (frameElement), "widget");
const channel = new Channel(model);

/** The served page says what the playground needs, so there is no second list. @param {string} [language] */
async function bootFor(language) {
  // Without `v`, it would be sent on to a link that names the user's models.
  const html = await (await channel.request("/", language ? `v=1&lang=${language}` : "v=1")).text();
  const served = new DOMParser().parseFromString(html, "text/html");
  document.documentElement.lang = served.documentElement.lang;
  const { texts, query, ...boot } = JSON.parse(served.getElementById("boot")?.textContent ?? "");
  for (const key of Object.keys(texts)) texts[key] = texts[`notebook.${key}`] ?? texts[key];
  return { boot, texts };
}

/** @type {{link: string, edition: number, firstLink: string, notes: Record<string, string[]>}} */
const start = await new Promise((resolve) => {
  channel.listen((message) => message.kind === "start" && message.id === channel.id && resolve(message));
  channel.tell("start");
  document.body.textContent = model.get("_waiting");
});
let { link, edition } = start;
/** @type {State | undefined} */
let state;
let reported = "";
channel.listen((message) => {
  if (message.kind !== "link" || message.source === channel.id) return;
  ({ link, edition } = message);
  reported = state?.with(valuesIn(link), () => false).query ?? "";
  state?.restore(link);
});

const plotly = new Promise((resolve) => {
  const onload = () => resolve(Reflect.get(window, "Plotly"));
  document.head.append(h("script", { src: files["plotly.min.js"], onload }));
});
const language = valuesIn(link).lang;
const { boot, texts } = await bootFor(language);
state = new State(boot, valuesIn(link), start.firstLink);
state.home = valuesIn(start.firstLink); // nothing else leads back to the caller's data
reported = state.query;
follow(state);
mount(document.body, {
  ...{ boot, texts, state, plotly, screen: document.documentElement },
  transport: channelTransport(channel, boot.lang),
  shelf: kernelShelf(channel),
});
const notes = start.notes[boot.lang].map((note) => h("p", { class: "hint" }, note));
document.querySelector("main")?.prepend(...notes);
state.watch(() => {
  for (const note of notes) note.hidden = state.get("data") !== state.handout.get("data");
});

/** Tells Python of each change. @param {State} state */
function follow(state) {
  function report() {
    if (state.query !== reported) channel.tell("moved", { link: `?${state.query}`, edition });
    reported = state.query;
  }
  const reportSoon = throttled(EVERY, report);
  state.watch(({ dragged }) => {
    if (dragged) return reportSoon();
    report();
    if (state.pick().lang !== language) location.reload(); // for the other language's texts
  });
}
