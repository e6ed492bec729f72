/** A map's ticks and titles, where Plotly will put them once it has arrived. */

import { svg } from "../../shared/dom.js";

/** @param {string} text As escaped for Plotly. */
const unescaped = (text) => text.replace(/&lt;/g, "<").replace(/&gt;/g, ">").replace(/&amp;/g, "&");

/** @param {Record<string, any>} layout Plotly's. @param {import("../../shared/charts.js").Charts} charts */
export function earlyAxes({ width, height, margin: { l, r, t, b }, xaxis, yaxis, font }, charts) {
  /** @type {(text: string, size: number, x: number, y: number, attributes?: object) => Element} */
  const label = (text, size, x, y, attributes) =>
    svg("text", { x, y, "font-size": size, ...attributes }, unescaped(text));
  /** @type {(text: string, size: number, x: number, y: number) => Element} */
  const turned = (text, size, x, y) => label(text, size, x, y, { transform: `rotate(-90 ${x} ${y})` });
  /** Each tick's text, and its share of the way along. @type {(axis: any) => [string, number][]} */
  const ticks = ({ ticktext, tickvals, range: [low, high] }) =>
    ticktext.map((/** @type {string} */ text, /** @type {number} */ index) => [
      text,
      (tickvals[index] - low) / (high - low),
    ]);
  const [across, up, bottom] = [width - l - r, height - t - b, height - b];
  const [size, titleSize] = [xaxis.tickfont.size, xaxis.title.font.size];
  const widths = yaxis.ticktext.map(unescaped).map(charts.measurer(size));
  const beside = yaxis.tickangle ? 1.1 * size : Math.max(0, ...widths);
  return svg(
    "svg",
    { class: "plot early", width, height, fill: font.color, "text-anchor": "middle", "aria-hidden": "true" },
    ...ticks(xaxis).map(([text, share]) => label(text, size, l + share * across, bottom + size + 1)),
    ...ticks(yaxis).map(([text, share]) =>
      yaxis.tickangle
        ? turned(text, size, l - 1 - 0.2 * size, bottom - share * up)
        : label(text, size, l - 1, bottom - share * up + 0.35 * size, { "text-anchor": "end" }),
    ),
    label(xaxis.title.text, titleSize, l + across / 2, bottom + 2.05 * size + 4.4),
    turned(yaxis.title.text, titleSize, Math.max(titleSize, l - beside - 0.3 * titleSize - 4), t + up / 2),
  );
}
