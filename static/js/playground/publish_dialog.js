/** Export's way to a page that needs no server: choose what moves, see the size, and record it. */

/** @import {PublishPlan} from "../shared/api.d.ts" */
/** @import {Source} from "./asking.js" */
/** @import {Playground} from "./playground.js" */
import { labelOf } from "../shared/controls.js";
import { button, fill, h, refill, select, setText } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { iconButton } from "../shared/icons.js";
import { jsonLines, onRefusal } from "../shared/server.js";
import { ask } from "./asking.js";

const COUNTS = [2, 3, 6, 12, 21, 51, 101];
const MOST_SLIDERS = 4;
const READERS_OWN = ["lang", "present", "embed"];

/** What the publisher has chosen. Until the first plan comes, the server chooses. */
class Wishes {
  /** For each slider: nothing, `:count` or `=values`. @type {Map<string, string> | null} */
  sliders = null;
  /** @type {Set<string>} */
  views = new Set();
  play = false;

  /** The page is to have exactly what was shown. @param {PublishPlan} plan */
  settle({ stops, views }) {
    this.sliders = new Map(Object.entries(stops).map(([key, values]) => [key, `=${values}`]));
    this.views = new Set(views);
  }

  get query() {
    const sliders =
      this.sliders?.size === 0 ? ["none"] : [...(this.sliders ?? [])].map((each) => each.join(""));
    const others = { views: [...this.views].join(), play: String(this.play) };
    return String(
      new URLSearchParams([...sliders.map((each) => ["slider", each]), ...Object.entries(others)]),
    );
  }
}

/** @type {(label: string, key: string, checked: boolean, set: (on: boolean) => void) => HTMLElement} */
function check(label, key, checked, set) {
  const input = h("input", {
    type: "checkbox",
    checked,
    "data-key": key,
    onchange: () => set(input.checked),
  });
  return h("label", { class: "check" }, input, label);
}

/** @type {(app: Playground, key: string, stops: string[], choose: (wish: string | null) => void) => HTMLElement} */
function sliderRow(app, key, stops, choose) {
  const [{ t }, setting] = [app, labelOf(app, key)];
  const values = h("input", {
    ...{ value: stops.join(", "), autocomplete: "off", "data-key": `stops ${key}` },
    "aria-label": t("publish.stops_of", { setting }),
    onchange: () =>
      choose(
        `=${values.value
          .normalize("NFKC")
          .split(/[\s,;、]+/)
          .filter(Boolean)}`,
      ),
  });
  // The link's own value and `auto` come on top of a count.
  const fewer = COUNTS.findLast((each) => each < stops.length - 2) ?? 2;
  const more = COUNTS.find((each) => each >= 1.6 * stops.length) ?? COUNTS.at(-1);
  /** @type {(icon: "minus" | "plus" | "close", text: string, wish: string | null) => HTMLElement} */
  const action = (icon, text, wish) =>
    iconButton(icon, t(`publish.${text}`, { setting }), () => choose(wish), { "data-key": `${text} ${key}` });
  return h(
    "li",
    {},
    h("b", {}, setting),
    h("span", { class: "hint" }, t("publish.count", { count: stops.length })),
    action("minus", "fewer", `:${fewer}`),
    action("plus", "more", `:${more}`),
    action("close", "remove", null),
    values,
  );
}

/** @type {(app: Playground, plan: PublishPlan, wishes: Wishes, changed: () => void) => HTMLElement[]} */
function choices(app, plan, wishes, changed) {
  const { state, texts, t } = app;
  const chooser = (/** @type {string} */ key) => (/** @type {string | null} */ wish) => {
    if (wish === null) wishes.sliders?.delete(key);
    else wishes.sliders?.set(key, wish);
    changed();
  };
  const rows = Object.entries(plan.stops).map(([key, stops]) => sliderRow(app, key, stops, chooser(key)));
  const others = plan.offered_sliders.filter((key) => !(key in plan.stops || state.isLocked(key)));
  const add = select(
    [
      ["", t("publish.add")],
      ...others.map((key) => /** @type {[string, string]} */ ([key, labelOf(app, key)])),
    ],
    "",
    (key) => key && chooser(key)(":6"),
    {
      "aria-label": t("publish.add"),
      "data-key": "add",
      hidden: rows.length >= MOST_SLIDERS || !others.length,
    },
  );
  const views = plan.offered_views.map((view) =>
    check(texts[`choice.view.${view}`] ?? t(`tab.${view}`), view, wishes.views.has(view), (on) => {
      wishes.views[on ? "add" : "delete"](view);
      if (!wishes.views.size) wishes.views.add(state.get("view"));
      changed();
    }),
  );
  const play = check(t("publish.play"), "play", wishes.play, (on) => {
    wishes.play = on;
    changed();
  });
  const heading = (/** @type {string} */ name) => h("h3", {}, t(`publish.${name}_heading`));
  return [
    h("section", {}, heading("sliders"), h("ul", { class: "stop-list" }, ...rows), add),
    h(
      "section",
      { hidden: state.isLocked("view") },
      heading("views"),
      h("div", { class: "view-list" }, ...views),
      play,
    ),
  ];
}

/** @type {(response: Response, heard: () => void, report: (done: number, total: number) => void) => Promise<Blob>} */
async function readPage(response, heard, report) {
  const pieces = [];
  for await (const { done, total, html, more } of jsonLines(response)) {
    heard();
    if (total) report(done, total);
    else pieces.push(html);
    if (more === false) return new Blob(pieces, { type: "text/html" });
  }
  throw new TypeError("The page was cut short"); // as a lost connection is, so it is asked for again
}

/** @param {Playground} app @param {Source} source */
export function openPublish(app, source) {
  const { boot, server, t } = app;
  const wishes = new Wishes();
  const carried = boot.viewSettings.filter((key) => !READERS_OWN.includes(key));
  const asking = (/** @type {string} */ route) => {
    const { query, body } = ask(source, route, carried);
    return { route, query: `${query}&${wishes.query}`, body };
  };
  const [cautions, form] = [h("div", { class: "cautions" }), h("fieldset", { class: "wishes" })];
  const problem = h("p", { class: "warning", role: "alert", hidden: true });
  const status = h("p", { role: "status" });
  const progress = h("progress", { hidden: true, "aria-label": t("view.progress") });
  const start = button(t("publish.start"), record, { class: "primary", "data-once": true });
  const cancel = button(t("publish.cancel"), () => work.abort(), { hidden: true, "data-once": true });
  const dialog = app.dialogs.open(
    t("export.page_html"),
    "publish",
    h("p", { class: "hint" }, t("publish.about")),
    cautions,
    form,
    h("div", { class: "publish-foot" }, problem, progress, status, cancel, start),
  );
  let work = new AbortController();
  dialog.signal.addEventListener("abort", () => work.abort());

  /** @param {string | null} message */
  const warn = (message) => Object.assign(problem, { hidden: !message, textContent: message });

  /** Ends any earlier work. */
  function begin() {
    work.abort();
    work = new AbortController();
    warn(null);
    return work.signal;
  }

  /** Only the latest wishes get an answer, and nothing starts until their size has been said. */
  async function estimate() {
    const signal = begin();
    start.disabled = true;
    setText(status, t("publish.estimating"));
    /** @type {PublishPlan | undefined} */
    const plan = await server
      .json(asking("publish/plan"), signal)
      .catch(onRefusal(({ message }) => warn(message)));
    if (signal.aborted) return;
    const size = plan?.bytes && { count: count(plan.screens), size: (plan.bytes / 1e6).toFixed(1) };
    setText(status, size ? t("publish.size", size) : "");
    if (!plan) return;
    wishes.settle(plan);
    fill(cautions, ...plan.cautions.map((text) => h("p", { class: "warning" }, text)));
    // A list of stops that is being typed must outlive the answer to an earlier change.
    const typing = form.querySelector("li input:focus");
    if (!(typing instanceof HTMLInputElement && typing.value !== typing.defaultValue && !typing.dataset.sent))
      refill(form, ...choices(app, plan, wishes, estimate));
    warn(plan.problem);
    start.disabled = !size;
  }
  for (const [name, sent] of Object.entries({ input: "", change: "true" }))
    form.addEventListener(name, ({ target }) =>
      Object.assign(/** @type {HTMLElement} */ (target).dataset, { sent }),
    );

  /** @param {boolean} on */
  function showRecording(on) {
    [form.disabled, start.hidden, cancel.hidden, progress.hidden] = [on, on, !on, !on];
    (on ? cancel : start).focus();
  }

  async function record() {
    const [signal, size] = [begin(), status.textContent ?? ""];
    /** @type {(done: number, total: number) => void} */
    function report(done, total) {
      Object.assign(progress, { max: total, value: done });
      setText(status, t("publish.progress", { done: count(done), total: count(total) }));
    }
    progress.removeAttribute("value");
    showRecording(true);
    const file = await server
      .request(asking("publish/page"), (response, heard) => readPage(response, heard, report), signal)
      .catch(onRefusal(({ message }) => warn(message)));
    if (!(file instanceof Blob)) {
      setText(status, size);
      return showRecording(false);
    }
    app.save("ensemble-page.html", file);
    dialog.close();
  }

  estimate();
}
