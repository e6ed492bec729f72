/** The mount options of a page that is a whole document, served over HTTP. */

/** @import {Memory, Options, Transport} from "./app.js" */
/** @import {Boot} from "./types.js" */
import { followInAddressBar } from "./address_bar.js";
import { h } from "./dom.js";
import { Settings, valuesIn } from "./settings.js";
import { isLoopback } from "./share.js";
import { State } from "./state.js";

const RETRY = 3000; // milliseconds
// Safari uses a preloaded answer only if neither request is made with CORS.
const AS_PRELOADED = /** @type {const} */ ({ mode: "no-cors", credentials: "include" });

/** Addresses are relative, so that the page works under any path prefix. @type {(boot: Boot) => Transport} */
const httpTransport = ({ lang, build }) => ({
  isHttp: true,
  send({ route, query, body }, signal) {
    const type = typeof body === "string" ? "application/json" : "application/octet-stream";
    const sending = body ? { method: "POST", body, headers: { "Content-Type": type } } : {};
    const address = `api/${route}?${query ? `${query}&` : ""}lang=${lang}&build=${build}`;
    const announcement = document.querySelector('link[as="fetch"]');
    const isAnnounced = announcement?.getAttribute("href") === address;
    // While the HTML's announcement of the first result stands, an abort would not reach the server.
    if (isAnnounced) signal.addEventListener("abort", () => announcement.remove());
    return fetch(address, {
      ...sending,
      ...(isAnnounced && AS_PRELOADED),
      cache: route === "drag" ? "no-store" : "default", // the page keeps those itself, and times them
      signal,
    });
  },
});

/** For a page without charts, when Plotly is due. */
export const never = () => new Promise(() => {});

/** @type {(src: string) => Promise<any>} */
export const loadPlotlyFrom = (src) =>
  new Promise(function load(resolve) {
    const script = h("script", {
      src,
      onload: () => resolve(Reflect.get(window, "Plotly")),
      onerror: () => setTimeout(() => load(resolve), RETRY),
    });
    document.head.append(script);
  });

/** @param {"sessionStorage" | "localStorage"} storage The tab's, or the browser's. @returns {Memory} */
export function memoryIn(storage) {
  const copy = new Map();
  // A frame on another site may be refused storage, and then has only the copy.
  return {
    get(key) {
      try {
        // The copy is stale in a page that Back has woken.
        return JSON.parse(window[storage].getItem(`ensemble-playground ${key}`) ?? "null") ?? copy.get(key);
      } catch {
        return copy.get(key);
      }
    },
    set(key, value) {
      copy.set(key, value);
      try {
        window[storage].setItem(`ensemble-playground ${key}`, JSON.stringify(value));
      } catch {}
    },
  };
}

const isFromOurSite = () => document.referrer.startsWith(new URL(".", location.href).href);

/** Whether the reader has just followed a link that names a view. Ask before the address bar is rewritten. */
export const arrivesAtView = () =>
  !history.state && !isFromOurSite() && new URLSearchParams(location.search).has("view");

/** The link as it was handed over, if this load is a reload or a return from our other page. @type {(link: Settings, memory: Memory) => string | undefined} */
function earlierHandout(link, memory) {
  const known = memory.get(`handout ${link.boot.page}`) ?? "";
  const same = new Settings(link.boot, valuesIn(known)).assignment === link.assignment;
  return history.state?.handout ?? (isFromOurSite() && same ? known : undefined);
}

/** Back may cross to another page, whose address holds an id that has since been corrected. @type {(state: State, memory: Memory) => void} */
function keepStudent(state, memory) {
  const topic = () => `student ${state.assignment}`;
  function recall() {
    const student = state.isOn("homework") && memory.get(topic());
    if (student) state.correct({ student });
  }
  const [arrival] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (arrival?.type === "back_forward") recall();
  addEventListener("pageshow", ({ persisted }) => persisted && recall());
  state.watch(
    ({ dragged }) => dragged || !state.isOn("homework") || memory.set(topic(), state.get("student")),
  );
}

/** @param {(src: string) => Promise<unknown>} [plotlyIsDue] @returns {Options} */
export function standalone(plotlyIsDue = async () => {}) {
  const { texts, query, ...boot } = JSON.parse(document.getElementById("boot")?.textContent ?? "");
  const memory = memoryIn("sessionStorage");
  const classes = { invitation: boot.invitation, isReturning: Boolean(history.state) || isFromOurSite() };
  const state = new State(boot, query, earlierHandout(new Settings(boot, query), memory));
  memory.set(`handout ${boot.page}`, state.handout.query);
  keepStudent(state, memory);
  followInAddressBar(state);

  const language = state.get("lang");
  state.watch(({ dragged }) => {
    if (dragged) return;
    if (state.get("lang") !== language) location.reload(); // the server writes the texts into the page
    const names = [state.get("title"), boot.page !== "playground" && texts[`page.${boot.page}`]];
    document.title = [...names, texts["page.name"]].filter(Boolean).join(" · ");
  });

  const here = isLoopback(location) && boot.publicUrl ? boot.publicUrl : location.href;
  const site = {
    address: new URL(".", here).href,
    open: (/** @type {string} */ link, { replace = false } = {}) =>
      location[replace ? "replace" : "assign"](link),
    classes,
  };
  const surroundings = { memory, progress: memoryIn("localStorage"), site, screen: document.documentElement };
  const src = `static/${boot.build}/plotly.min.js`;
  const plotly = plotlyIsDue(src).then(() => loadPlotlyFrom(src));
  return { boot, texts, state, transport: httpTransport(boot), plotly, ...surroundings };
}
