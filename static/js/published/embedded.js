/** Reading the gzipped bytes that publishing/embedding.py puts inside HTML and scripts. */

import { h } from "../shared/dom.js";

/** @param {string} base64 */
export function inflated(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = /** @type {ReadableStream} */ (new Response(bytes).body);
  return new Response(stream.pipeThrough(new DecompressionStream("gzip"))).text();
}

/**
 * The text that a script file holds under this name. Like `fetch`, it rejects with a TypeError.
 * @type {(src: string, name: string) => Promise<string>}
 */
export const loadScriptFile = (src, name) =>
  new Promise((resolve, reject) => {
    const end = () => {
      script.remove();
      reject(new TypeError(`${src} does not hold ${name}`));
    };
    const onembedded = (/** @type {CustomEvent} */ { detail }) =>
      detail.name === name && resolve(detail.base64);
    const script = h("script", { src, onembedded, onload: end, onerror: end });
    document.head.append(script);
  }).then(inflated);
