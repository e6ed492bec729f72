/** @import * as Api from "./api.d.ts" */

/**
 * What the server sends, as the page gets it: always with grids.
 *
 * @typedef {object} Control
 * @property {string} kind
 * @property {string} default As a link spells it.
 * @property {boolean} optional
 * @property {number} low
 * @property {number} high
 * @property {number} [slider_low] On a log scale that begins at zero: the least value above that.
 * @property {number} [slider_high]
 * @property {number} [step]
 * @property {boolean} [log]
 * @property {boolean} [typed] Too wide a range for a slider.
 * @property {string[]} choices
 * @property {string} [names] For a setting that names models: which kind.
 *
 * @typedef {{setting: string, message: string}} Problem
 * @typedef {Api.Packed} Dense
 * @typedef {Api.AxisReport} Axis
 * @typedef {Api.Dots} Dots
 * @typedef {Required<Api.DataReport>} Data
 * @typedef {Api.PanelReport & {grid: Dense, unavailable?: string}} Panel If it is unavailable, it has only the fields of a `MissingPanel`.
 * @typedef {Omit<Api.Comparison, "panels" | "data" | "bayes"> & {panels: Panel[], data: Data, bayes: Required<Api.BestPossible> | null}} Result
 *
 * @typedef {Api.Table} Table
 *
 * @typedef {{classes: number, chooses_classes: boolean, features: number, points: number[][]}} Sketch
 *
 * @typedef {object} Boot
 * @property {string} page
 * @property {string} lang
 * @property {string} build
 * @property {string | null} publicUrl
 * @property {Problem[]} problems
 * @property {string[]} ignored
 * @property {Record<string, Control>} controls
 * @property {Record<string, {settings: string[], regresses: boolean, classifies: boolean}>} learners With what each may set for itself.
 * @property {string[]} methods The panels that the menus offer. A link may also name a learner.
 * @property {Record<string, Record<string, number>>} autoDepths By method and task, where there is a limit.
 * @property {Record<string, string[]>} reads The view settings that each route reads.
 * @property {Record<string, string[]>} [covers] What a name in `lock` or `hide` covers, besides itself.
 * @property {string[]} outsideMore The model settings that `lock=more` leaves free.
 * @property {string[]} modelSettings
 * @property {string[]} viewSettings
 * @property {Record<string, Sketch>} thumbnails
 * @property {{bytes: number, drawing: number}} limits
 */

export {};
