/** A cache that is bounded in bytes, and keeps what was used last. @template Value */
export class Kept {
  /** Oldest first. @type {Map<string, {value: Value, bytes: number}>} */
  #entries = new Map();
  #free;

  /** @param {number} bytes */
  constructor(bytes) {
    this.#free = bytes;
  }

  /** @param {string} key */
  #forget(key) {
    this.#free += this.#entries.get(key)?.bytes ?? 0;
    this.#entries.delete(key);
  }

  /** @param {string} key */
  find(key) {
    const entry = this.#entries.get(key);
    if (entry) this.keep(key, entry.value, entry.bytes);
    return entry?.value;
  }

  /** @type {(key: string, value: Value, bytes: number) => void} */
  keep(key, value, bytes) {
    this.#forget(key);
    this.#entries.set(key, { value, bytes });
    this.#free -= bytes;
    for (const oldest of this.#entries.keys()) {
      if (this.#free >= 0) return;
      this.#forget(oldest);
    }
  }
}
