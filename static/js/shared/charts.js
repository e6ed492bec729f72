/** Plotly's charts, and the look that they all share. */

import { h } from "./dom.js";

/** @typedef {(text: string) => number} Measure How long a text is, in pixels. */

export const CONFIG = { displayModeBar: false, showSendToCloud: false, showTips: false, typesetMath: false };

/** For an axis of shares. */
export const SHARES = { tickformat: ".0%", hoverformat: ".1%" };

/** Plotly reads tags in its labels; this keeps users' words as they are. @param {string} text */
export const plain = (text) => text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");

const LINE = 1.3; // Plotly's line height, in ems
const LEGEND_INDENT = 105; // pixels that the y axis and a key's symbol take from a name

/** Plotly never wraps a label by itself. @type {(text: string, room: number, measure: Measure) => string} */
function wrapped(text, room, measure) {
  const [first, ...words] = text.split(" ");
  const lines = [first];
  for (const word of words) {
    const longer = `${lines.at(-1)} ${word}`;
    if (measure(longer) > room && word !== "·") lines.push(word);
    else lines[lines.length - 1] = longer;
  }
  return lines.join("<br>");
}

export class Charts {
  /** How to draw each chart again. @type {WeakMap<Element, () => unknown>} */
  #redraws = new WeakMap();
  #resizer = new ResizeObserver((entries) => {
    for (const { target, contentRect } of entries) {
      const [svg, redraw] = [target.querySelector("svg"), () => this.#redraws.get(target)?.()];
      if (!contentRect.width) continue;
      // Its numbers came while it was hidden. Drawing sets its height, which an observer must not do.
      if (!svg) requestAnimationFrame(() => target.querySelector("svg") || redraw());
      else if (Math.abs(Number(svg.getAttribute("width")) - contentRect.width) > 1) redraw();
    }
  });
  #ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
  #app;

  /** @param {import("./app.js").App} app @param {Promise<any>} plotly */
  constructor(app, plotly) {
    this.#app = app;
    this.plotly = plotly;
    this.hasPlotly = false;
    plotly.then(() => {
      this.hasPlotly = true;
    });
    app.onUnmount(() => this.#resizer.disconnect());
  }

  baseLayout() {
    const { muted, font, fontSize } = this.#app.look.palette;
    const clear = "rgba(0,0,0,0)";
    return {
      paper_bgcolor: clear,
      plot_bgcolor: clear,
      font: { family: font, size: 0.88 * fontSize, color: muted },
    };
  }

  /** @type {(fontSize: number) => Measure} */
  measurer(fontSize) {
    return (text) => {
      this.#ruler.font = `${fontSize}px ${this.#app.look.palette.font}`;
      return this.#ruler.measureText(text.replace(/\d/g, "0")).width; // the page's digits are all one width
    };
  }

  /** @param {string} label What the chart shows, for those who cannot see it. */
  box(label) {
    const box = h("div", { class: "chart", role: "img", "aria-label": label });
    this.#resizer.observe(box);
    return box;
  }

  /** Frees the charts inside an element. @param {Element} element */
  async purge(element) {
    const Plotly = await this.plotly;
    for (const box of element.querySelectorAll(".chart")) {
      this.#resizer.unobserve(box);
      this.#redraws.delete(box);
      Plotly.purge(box);
    }
  }

  /**
   * @param {HTMLElement} box
   * @param {Record<string, any>[]} traces
   * @param {{x: Record<string, any>, y: Record<string, any>} & Record<string, any>} layout Axis titles are plain text.
   */
  async draw(box, traces, { x, y, ...layout }) {
    const Plotly = await this.plotly;
    if (this.#app.signal.aborted) return;
    this.#redraws.set(box, () => this.draw(box, traces, { x, y, ...layout }));
    if (!box.clientWidth) return;
    const { line, paper, ink, fontSize } = this.#app.look.palette;
    const axis = (/** @type {Record<string, any>} */ { title = "", ...rest }) => ({
      ...{ gridcolor: line, linecolor: line, zeroline: false, fixedrange: true, automargin: true },
      title: { text: plain(title), standoff: 8, font: { size: 0.92 * fontSize } },
      ...rest,
    });
    const { size } = this.baseLayout().font;
    const [width, measure] = [box.clientWidth, this.measurer(size)];
    const named = traces.map((trace) =>
      trace.name ? { ...trace, name: wrapped(trace.name, width - LEGEND_INDENT, measure) } : trace,
    );
    /** @type {string[]} */
    const rows = y.type === "category" ? traces[0].y : [];
    const labels = rows.map((name) => wrapped(name, 0.33 * width, measure));
    const rowHeight = LINE * size * (Math.max(...labels.map((label) => label.split("<br>").length), 0) + 0.3);
    const labelalias = Object.fromEntries(rows.map((name, index) => [name, labels[index]]));
    box.style.minHeight = `calc(${Math.round(rows.length * rowHeight + 8 * size)}px + var(--legend, 0px))`;
    const legend = { orientation: "h", x: 0, y: 1.02, yanchor: "bottom", font: { color: ink } };
    await Plotly.react(
      box,
      named,
      {
        ...this.baseLayout(),
        ...{ width, height: box.clientHeight },
        margin: { l: 10, r: 14, t: 10, b: 10 },
        hovermode: "x unified",
        hoverlabel: { bgcolor: paper, bordercolor: line, font: { color: ink }, namelength: -1 },
        dragmode: false,
        xaxis: axis({ showgrid: false, showline: true, autotickangles: [0, -40], ...x }),
        yaxis: axis({ labelalias, ...y }),
        ...layout,
        legend: { ...legend, maxheight: 1000, ...layout.legend },
      },
      CONFIG,
    );
    await this.#makeRoomForLegend(box, size);
  }

  /** A legend of several lines makes the chart taller, and not its plot shorter. @type {(box: HTMLElement, size: number) => Promise<void>} */
  async #makeRoomForLegend(box, size) {
    const height = Number(box.querySelector(".legend .bg")?.getAttribute("height") ?? 0);
    const extra = `${Math.max(0, Math.round(height - 3 * size))}px`;
    if (extra === (box.style.getPropertyValue("--legend") || "0px")) return;
    box.style.setProperty("--legend", extra);
    await (await this.plotly).relayout(box, { height: box.clientHeight });
  }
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
