/** Decoding the dense arrays in a response. The format is in docs/api.md. */

/** @import {Dense} from "./types.js" */

/** @param {{dtype: string, shape: number[], data: string, range?: number[]}} packed */
async function inflate({ dtype, shape, data, range }) {
  const text = atob(data);
  const deflated = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) deflated[i] = text.charCodeAt(i);
  const stream = new DecompressionStream("deflate");
  const writer = stream.writable.getWriter();
  writer.write(deflated);
  writer.close();
  const bytes = new Uint8Array(shape.reduce((a, b) => a * b, dtype === "uint8" ? 1 : 4));
  const reader = stream.readable.getReader();
  for (let filled = 0; filled < bytes.length; ) {
    const { value } = await reader.read();
    if (!value) throw new Error("A packed array is shorter than its shape");
    bytes.set(value, filled);
    filled += value.length;
  }
  if (dtype !== "uint8") return { values: new Float32Array(bytes.buffer), shape, range };
  for (let i = 1; i < bytes.length; i++) bytes[i] += bytes[i - 1];
  return { values: bytes, shape, range };
}

/**
 * Makes a decoder that replaces every packed array in a response. An array that the previous
 * response also had comes back as the same object, so that drawing it again can be skipped.
 */
export function unpacker() {
  /** @type {Map<string, Promise<Dense>>} */
  let previous = new Map();
  return async (/** @type {any} */ response) => {
    const current = new Map();
    /** @type {Promise<unknown>[]} */
    const waits = [];
    const visit = (/** @type {any} */ parent) => {
      for (const [name, value] of Object.entries(parent)) {
        if (typeof value !== "object" || !value || typeof value[0] === "number") continue;
        if (value.dtype) {
          const key = `${value.shape} ${value.range} ${value.data}`;
          const decoded = previous.get(key) ?? inflate(value);
          current.set(key, decoded);
          waits.push(decoded.then((dense) => Object.assign(parent, { [name]: dense })));
        } else visit(value);
      }
    };
    visit(response);
    previous = current;
    await Promise.all(waits);
    return response;
  };
}
