/** Links the course's terms where a text uses them. A link explains its term without leaving the page. */

/** @import {App} from "./app.js" */
import { h, plainClick, refill, setText } from "./dom.js";
import { carriedTo } from "./frame.js";

/** @typedef {{id: string, name: string, other_name: string, meaning: string, forms: string[]}} Term */

/** Matches any form: the longest first, as whole words, and with an English plural. @param {string[]} forms */
function anyOf(forms) {
  const longestFirst = [...forms].sort((a, b) => b.length - a.length);
  const patterns = longestFirst.map((form) => {
    const literal = form.replace(/[^\p{L}\p{N} -]/gu, "\\$&");
    return /^\w.*\w$/.test(form) ? `\\b${literal}s?\\b` : literal;
  });
  return new RegExp(`(${patterns.join("|")})`, "i");
}

export class Glossary {
  #app;
  /** @type {Map<string, Term>} */
  #byForm = new Map();
  /** @type {RegExp | undefined} */
  #pattern;
  /** @type {Promise<unknown> | undefined} */
  #loading;
  /** What each element was last linked for, so that unchanged text is left alone. @type {WeakMap<Element, string>} */
  #linked = new WeakMap();

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
  }

  /** Texts can be read without their links, so a failure only means asking again next time. */
  #load() {
    this.#loading ??= this.#app.server.json({ route: "glossary" }).then(
      (/** @type {Term[]} */ terms) => {
        for (const term of terms) for (const form of term.forms) this.#byForm.set(form.toLowerCase(), term);
        this.#pattern = anyOf([...this.#byForm.keys()]);
      },
      () => {
        this.#loading = undefined;
      },
    );
    return this.#loading;
  }

  /** Sets each element's text, and links it. @param {[Element, string][]} texts */
  write(...texts) {
    if (this.#pattern) return this.#mark(texts, this.#pattern);
    for (const [element, text] of texts) setText(element, text);
    this.link(...texts.map(([element]) => element));
  }

  /** Links the first use of each term in these elements, which hold only text. @param {Element[]} elements */
  async link(...elements) {
    await this.#load();
    /** @type {[Element, string][]} */
    const texts = elements.map((element) => [element, element.textContent ?? ""]);
    if (this.#pattern) this.#mark(texts, this.#pattern);
  }

  /** @param {[Element, string][]} texts @param {RegExp} pattern */
  #mark(texts, pattern) {
    const seen = new Set();
    for (const [element, text] of texts) {
      const before = `${[...seen]} ${text}`;
      const parts = text.split(pattern).map((words, index) => {
        const form = words.toLowerCase();
        const term = index % 2 ? (this.#byForm.get(form) ?? this.#byForm.get(form.slice(0, -1))) : undefined;
        if (!term || seen.has(term.id)) return words;
        seen.add(term.id);
        return this.#anchor(term, words);
      });
      if (this.#linked.get(element) !== before || element.textContent !== text) refill(element, ...parts);
      this.#linked.set(element, before);
    }
  }

  /** With no site around the page, there is no glossary to lead to. @param {Term} term */
  #address = ({ id }) => `${this.#app.site ? carriedTo(this.#app, "glossary?") : ""}#${id}`;

  /** @param {Term} term @param {string} words */
  #anchor(term, words) {
    const link = { href: this.#address(term), onclick: plainClick(() => this.#explain(term)) };
    return h("a", { class: "term", "data-key": `term-${term.id}`, "data-tip": term.meaning, ...link }, words);
  }

  /** @param {Term} term */
  #explain(term) {
    const { boot, dialogs, site, t } = this.#app;
    dialogs.open(
      term.name,
      "narrow definition",
      term.other_name !== term.name &&
        h("p", { class: "hint", lang: boot.lang === "zh" ? "en" : "zh-Hans" }, term.other_name),
      h("p", {}, term.meaning),
      site && h("a", { href: this.#address(term), target: "_blank" }, t("glossary.whole")),
    );
  }
}
