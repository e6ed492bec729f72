/** Building elements. Strings always become text nodes, so users' words stay text. */

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, any>} attributes `onclick` and the like are listeners; false and null are left out.
 * @param {Child[]} children
 */
function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, any>} [attributes]
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return dressed(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Record<string, any>} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren(.../** @type {(Node | string)[]} */ (children.filter(Boolean)));
  return element;
}

/**
 * Refill an element, keeping the keyboard on the part with the same `data-key`.
 * @param {Element} element
 * @param {Child[]} children
 */
export function refill(element, ...children) {
  const key = element.querySelector(":focus")?.getAttribute("data-key");
  fill(element, ...children);
  const successor = key && element.querySelector(`[data-key="${key}"]`);
  if (successor instanceof HTMLElement || successor instanceof SVGElement)
    successor.focus({ preventScroll: true });
}

/** For tying a label to its input, among any number of pages in one document. */
export const uniqueId = () => `part-${Math.random().toString(36).slice(2)}`;

/**
 * Leaves unchanged text alone, which spares layout and screen readers.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent === text) return;
  // A new node would have the browser check every :has() rule.
  const { firstChild, lastChild } = element;
  if (text && firstChild instanceof Text && firstChild === lastChild) firstChild.data = text;
  else element.textContent = text;
}

/**
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Record<string, any>} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  return h("button", { type: "button", onclick, ...attributes }, label);
}

/**
 * @param {[string, string][]} options Values with their labels.
 * @param {string} value
 * @param {(value: string) => unknown} choose
 * @param {Record<string, any>} [attributes]
 */
export function select(options, value, choose, attributes = {}) {
  const items = options.map(([option, label]) =>
    h("option", { value: option, selected: option === value }, label),
  );
  const element = h("select", attributes, ...items);
  element.addEventListener("change", () => choose(element.value));
  return element;
}

/**
 * @param {string} label
 * @param {Child[]} children
 */
export function field(label, ...children) {
  return h("label", { class: "field" }, h("span", {}, label), ...children);
}

/**
 * A table that scrolls by itself when it is too wide. The first cell of each row heads it.
 * @param {string} label
 * @param {Child[]} headings
 * @param {Child[][]} rows
 */
export function table(label, headings, rows) {
  const head = h("tr", {}, ...headings.map((heading) => h("th", { scope: "col" }, heading)));
  const body = rows.map(([first, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, first), ...cells.map((cell) => h("td", {}, cell))),
  );
  const element = h("table", {}, h("thead", {}, head), h("tbody", {}, ...body));
  return h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": label }, element);
}

/** For a link: a plain click does this in place of following it, and the others still open a tab. @type {(act: () => unknown) => (event: MouseEvent) => void} */
export const plainClick = (act) => (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  act();
};
