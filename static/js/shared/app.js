/** Everything that belongs to one mounted page. Modules get it as an argument, and keep none of their own. */

/** @import {Ask} from "./server.js" */
/** @import {Change, State} from "./state.js" */
/** @import {Boot} from "./types.js" */
import { Charts } from "./charts.js";
import { Controls } from "./controls.js";
import { Dialogs } from "./dialog.js";
import { h } from "./dom.js";
import { Glossary } from "./glossary.js";
import { Look } from "./look.js";
import { Notices } from "./notices.js";
import { watchPresses } from "./presses.js";
import { Server } from "./server.js";
import { startTips } from "./tips.js";

/**
 * @typedef {object} Transport
 * @property {(ask: Ask, signal: AbortSignal) => Promise<Response>} send Answers as the HTTP API does. Like
 *   `fetch`, it rejects with a TypeError when there is no connection, and with the signal's reason on abort.
 * @property {boolean} [isHttp] Only then is it asked for light results, and for several at once.
 *
 * @typedef {{get: (key: string) => any, set: (key: string, value: any) => unknown}} Memory
 * @typedef {{get: (key: string) => Promise<any>, put: (key: string, value: any) => Promise<unknown>}} Shelf
 *
 * @typedef {object} Site The pages around this one, whose links are relative.
 * @property {string} [address] Where other people can open them, if a server is there.
 * @property {(link: string, how?: {replace?: boolean}) => void} open
 * @property {{invitation: string, isReturning: boolean}} [classes] Where a server of ours can hold live classes: the
 *   code in the address, and whether the reader comes from a reload or from another of our pages.
 * @property {(page: string, query: URLSearchParams) => string} [href] If its pages have no paths of their own.
 * @property {(app: App, step: any) => HTMLElement} [lessonControls] In place of a lesson's one control.
 *
 * @typedef {object} Options
 * @property {Boot} boot
 * @property {Record<string, string>} texts
 * @property {State} state
 * @property {Transport} transport
 * @property {Promise<any>} plotly
 * @property {(name: string, file: Blob) => unknown} [save] By default, a download.
 * @property {Memory} [memory] For predictions and Share's set-up. By default they end with the mount.
 * @property {Memory} [progress] For the lessons that the reader has finished. By default it ends with the mount.
 * @property {Shelf} [shelf] For drawings and opened files. By default, the browser's IndexedDB.
 * @property {Site} [site] Without one there is no Share, no other page and no other language.
 * @property {HTMLElement} [screen] What fills the screen in Present. By default, the element.
 *
 * @typedef {(key: string, values?: Record<string, string | number>) => string} Translate
 */

const KEEP_FILE = 60_000; // milliseconds, for the browser to finish saving

/** @type {(name: string, file: Blob) => void} */
function download(name, file) {
  const href = URL.createObjectURL(file);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE);
}

export class App {
  #life = new AbortController();
  /** Aborts when the page is unmounted. */
  signal = this.#life.signal;

  /**
   * @param {HTMLElement} root In a document or a shadow root that has the stylesheets.
   * @param {Options} options
   */
  constructor(root, { boot, texts, state, transport, plotly, save, memory, progress, site, screen }) {
    this.root = root;
    this.boot = boot;
    this.texts = texts;
    this.state = state;
    this.site = site;
    this.save = save ?? download;
    /** @type {Memory} */
    this.memory = memory ?? new Map();
    /** @type {Memory} */
    this.progress = progress ?? new Map();
    this.screen = screen ?? root;
    /** Takes the keyboard when no control has it, so that keys reach this page and no other. */
    this.main = root.querySelector("main") ?? h("main");
    this.main.tabIndex = -1;

    const [className, data] = [root.className, { ...root.dataset }];
    root.classList.add("ensemble-playground", boot.page);
    this.onUnmount(() => {
      Object.assign(root, { className }).replaceChildren();
      for (const name of Object.keys(root.dataset)) if (!(name in data)) delete root.dataset[name];
    });
    /** @type {Look} */
    this.look = new Look(this);
    /** @type {Notices} */
    this.notices = new Notices(this);
    /** @type {Server} */
    this.server = new Server(this, transport);
    /** @type {Charts} */
    this.charts = new Charts(this, plotly);
    /** @type {Dialogs} */
    this.dialogs = new Dialogs(this);
    /** @type {Controls} */
    this.controls = new Controls(this);
    /** @type {Glossary} */
    this.glossary = new Glossary(this);
    watchPresses(this);
    startTips(this);
  }

  /** A text in the page's language. @type {Translate} */
  t = (key, values = {}) => {
    const text = this.texts[key];
    if (text === undefined) throw new Error(`There is no text called ${key}`);
    return text.replace(/\{(\w+)\}/g, (_, name) => String(values[name]));
  };

  /** Calls the listener now, and after every change of the state. @param {(change: Change) => void} listener */
  watch(listener) {
    this.state.watch(listener, this.signal);
  }

  /**
   * Listens to what happens inside this page.
   * @template {keyof HTMLElementEventMap} Name
   * @param {Name} name
   * @param {(event: HTMLElementEventMap[Name]) => unknown} listener
   */
  on(name, listener, { capture = false } = {}) {
    this.root.addEventListener(name, listener, { capture, signal: this.signal });
  }

  /** @param {() => void} cleanup */
  onUnmount(cleanup) {
    this.signal.addEventListener("abort", cleanup);
  }

  unmount() {
    this.#life.abort();
  }
}
