/** Decoding the dense arrays in a response. The format is in docs/api.md. */

/** @import {Dense} from "./types.js" */

/** @typedef {{dtype: string, shape: number[], data: string, start: number, range?: number[]}} Packed It has `data` or `start`. */

/** Undoes each byte's difference from the one so far back. @type {(bytes: Uint8Array, back: number) => void} */
function addUp(bytes, back) {
  for (let i = back; i < bytes.length; i++) bytes[i] += bytes[i - back];
}

/** @type {(parent: any, meet: (packed: Packed, put: (dense: Dense) => void) => void) => void} */
function eachPacked(parent, meet) {
  for (const name in parent) {
    const value = parent[name];
    if (typeof value !== "object" || !value || typeof value[0] === "number") continue;
    if (value.dtype) meet(value, (dense) => Object.assign(parent, { [name]: dense }));
    else eachPacked(value, meet);
  }
}

/** @param {Packed} packed */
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
  addUp(bytes, 1);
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
    eachPacked(response, (packed, put) => {
      const key = `${packed.shape} ${packed.range} ${packed.data}`;
      const decoded = previous.get(key) ?? inflate(packed);
      current.set(key, decoded);
      waits.push(decoded.then(put));
    });
    previous = current;
    await Promise.all(waits);
    return response;
  };
}

/** Reads an answer whose arrays follow its JSON as plain bytes, and leaves them where they lie. @param {ArrayBuffer} buffer */
export function withArrays(buffer) {
  const length = new DataView(buffer).getUint32(0, true);
  const answer = JSON.parse(new TextDecoder().decode(new Uint8Array(buffer, 4, length)));
  eachPacked(answer, ({ dtype, shape, start, range }, put) => {
    const [at, count] = [4 + length + start, shape.reduce((a, b) => a * b)];
    if (dtype !== "uint8") return put({ values: new Float32Array(buffer, at, count), shape, range });
    const values = new Uint8Array(buffer, at, count);
    addUp(values, shape[shape.length - 1]);
    addUp(values, 1);
    put({ values, shape, range });
  });
  return answer;
}
