/**
 * The widget's own module, which can import nothing. It puts the page in a frame, where its styles, keys and
 * Plotly cannot meet the notebook's.
 */

/**
 * @typedef {object} Model The part of anywidget's that we use.
 * @property {(name: string) => string} get
 * @property {(message: object, callbacks?: undefined, buffers?: ArrayBuffer[]) => void} send
 * @property {(event: "msg:custom", listener: (message: any, buffers: DataView<ArrayBuffer>[]) => void) => void} on
 * @property {(event: "msg:custom", listener: (message: any, buffers: DataView<ArrayBuffer>[]) => void) => void} off
 *
 * @typedef {Record<string, string>} Addresses Of each of the page's files, by name.
 */

/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", css: "text/css" };

/** @type {(model: Model) => Promise<Addresses>} */
async function fetchFiles(model) {
  const id = Math.random().toString(36);
  /** @type {DataView<ArrayBuffer>} */
  const bundle = await new Promise((resolve) => {
    model.on("msg:custom", (message, buffers) => message.id === id && resolve(buffers[0]));
    model.send({ kind: "files", id });
  });
  const unzipped = new Blob([bundle]).stream().pipeThrough(new DecompressionStream("gzip"));
  const files = Object.entries(await new Response(unzipped).json()).map(([name, text]) => {
    const type = `${TYPES[name.slice(name.lastIndexOf(".") + 1)]};charset=utf-8`;
    return [name, URL.createObjectURL(new Blob([text], { type }))];
  });
  return Object.fromEntries(files);
}

/** The widgets in one tab share them. @type {(model: Model) => Promise<Addresses>} */
async function filesFor(model) {
  const key = Symbol.for(`ensemble-playground ${model.get("_build")}`);
  if (!Reflect.has(globalThis, key)) Reflect.set(globalThis, key, await fetchFiles(model));
  return Reflect.get(globalThis, key);
}

/** @param {{model: Model, el: HTMLElement}} view */
async function show({ model, el }) {
  const files = await filesFor(model);
  const frame = Object.assign(document.createElement("iframe"), { title: "Ensemble Playground" });
  frame.style.cssText = "display: block; width: 100%; height: 100%; border: 0";
  // A frame loads anew whenever the notebook moves its cell, and finds these again.
  Object.assign(frame, { widget: { model, files } });
  frame.srcdoc = `<!doctype html>
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <link rel="stylesheet" href="${files["page.css"]}">
    <script type="module" src="${files["page.js"]}"></script>
    <body>`;
  const box = document.createElement("div");
  box.style.cssText = `height: min(46rem, 85vh); min-height: 20rem; overflow: hidden; resize: vertical;
    border: 1px solid #8884; border-radius: 0.5rem`;
  box.append(frame);
  el.replaceChildren(box);
}

export default {
  /** It does not wait for the kernel, which would hold up the notebook's other widgets. @param {{model: Model, el: HTMLElement}} view */
  render(view) {
    view.el.textContent = view.model.get("_waiting");
    show(view);
  },
};
