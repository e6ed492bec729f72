/** Plotly, which arrives after the controls are drawn, and the look that all charts share. */

import { boot } from "./boot.js";
import { h } from "./dom.js";
import { palette } from "./theme.js";

const RETRY = 3000;
export const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, typesetMath: false };

/** @type {Promise<any>} */
export const plotly = new Promise(function load(resolve) {
  const script = h("script", {
    src: `static/${boot.build}/plotly.min.js`,
    onload: () => resolve(Reflect.get(window, "Plotly")),
    onerror: () => setTimeout(() => load(resolve), RETRY),
  });
  document.head.append(script);
});

/** Plotly reads tags in its labels; this keeps users' words as they are. @param {string} text */
export const plain = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");

export function baseLayout() {
  const { muted, font, fontSize } = palette();
  const clear = "rgba(0,0,0,0)";
  return {
    paper_bgcolor: clear,
    plot_bgcolor: clear,
    font: { family: font, size: 0.88 * fontSize, color: muted },
  };
}

/** @type {WeakSet<Element>} */
const plotted = new WeakSet();
const resizer = new ResizeObserver(async (entries) => {
  const Plotly = await plotly;
  for (const { target, contentRect } of entries) {
    if (!plotted.has(target)) continue;
    const drawnWidth = Number(target.querySelector("svg")?.getAttribute("width"));
    if (contentRect.width && Math.abs(drawnWidth - contentRect.width) > 1) Plotly.Plots.resize(target);
  }
});

/** @param {string} label What the chart shows, for those who cannot see it. */
export function chartBox(label) {
  const box = h("div", { class: "chart", role: "img", "aria-label": label });
  resizer.observe(box);
  return box;
}

/**
 * @param {HTMLElement} box
 * @param {object[]} traces
 * @param {{x: Record<string, any>, y: Record<string, any>} & Record<string, any>} layout Axis titles are plain text.
 */
export async function drawChart(box, traces, { x, y, ...layout }) {
  const Plotly = await plotly;
  const { line, paper, ink, fontSize } = palette();
  const axis = (/** @type {Record<string, any>} */ { title = "", ...rest }) => ({
    ...{ gridcolor: line, linecolor: line, zeroline: false, fixedrange: true, automargin: true },
    title: { text: plain(title), standoff: 8, font: { size: 0.92 * fontSize } },
    ...rest,
  });
  await Plotly.react(
    box,
    traces,
    {
      ...baseLayout(),
      margin: { l: 10, r: 14, t: 10, b: 10 },
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", font: { color: ink } },
      hovermode: "x unified",
      hoverlabel: { bgcolor: paper, bordercolor: line, font: { color: ink }, namelength: -1 },
      dragmode: false,
      xaxis: axis({ showgrid: false, showline: true, ...x }),
      yaxis: axis(y),
      ...layout,
    },
    CONFIG,
  );
  plotted.add(box);
}

/**
 * @param {string} name
 * @param {unknown[]} x
 * @param {unknown[]} y
 * @param {string} color
 * @param {Record<string, any>} [style]
 */
export function lineTrace(name, x, y, color, { mode = x.length > 1 ? "lines" : "markers", ...style } = {}) {
  return { name: plain(name), x, y, mode, line: { color, width: 2.5, ...style }, marker: { color, size: 8 } };
}
