/** The site's files, each loaded when it is first needed. */

/** @import {Boot} from "../shared/types.js" */
import { loadScriptFile } from "../published/embedded.js";
import { Recording } from "../published/recording.js";
import { loadPlotlyFrom } from "../shared/standalone.js";

const KEPT = 24; // files: a few lessons' worth

export class Assets {
  /** From the one that was used longest ago. @type {Map<string, Promise<any>>} */
  #loaded = new Map();
  /** @type {Promise<any> | undefined} */
  #plotly;
  #folder;

  /** @param {string} folder */
  constructor(folder) {
    this.#folder = folder;
  }

  /** A failure is forgotten, so that asking again tries again. @type {<T>(key: string, load: () => Promise<T>) => Promise<T>} */
  #once(key, load) {
    const loading = this.#loaded.get(key) ?? load();
    loading.catch(() => this.#loaded.delete(key));
    this.#loaded.delete(key);
    this.#loaded.set(key, loading);
    for (const old of [...this.#loaded.keys()].slice(0, -KEPT)) this.#loaded.delete(old);
    return loading;
  }

  /** @param {string} name */
  #text(name) {
    return this.#once(name, () => loadScriptFile(`${this.#folder}/${name}.js`, name));
  }

  /** @type {(language: string) => Promise<import("./places.js").SiteTexts>} */
  site(language) {
    return this.#text(language).then(JSON.parse);
  }

  /** @type {(names: string[], boot: Boot) => Promise<Recording[]>} */
  recordings(names, boot) {
    /** @param {string} name */
    const read = async (name) =>
      new Recording(boot, ...(await Promise.all([this.#text(name), this.#text(`${name}.${boot.lang}`)])));
    return Promise.all(names.map((name) => this.#once(`${name} in ${boot.lang}`, () => read(name))));
  }

  plotly() {
    this.#plotly ??= loadPlotlyFrom(`${this.#folder}/plotly.min.js`);
    return this.#plotly;
  }
}
