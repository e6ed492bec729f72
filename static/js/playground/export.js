/** What the playground exports. Every file is made from one result and the settings behind it. */

/** @import {Playground} from "./playground.js" */
/** @import {Shown} from "./results.js" */
/** @import {Stage} from "./views/stage.js" */
import { imageFile } from "../shared/pictures/files.js";
import { ask, WINDOW } from "./asking.js";
import { experimentFile } from "./data/saved.js";
import { panelsPicture, picturesOf } from "./views/pictures.js";

const FILES = ["script.py", "figure.png", "figure.svg", "data.csv", "results.csv", "experiment.json"];
const FIGURE_READS = ["title", "points", "bayes", ...WINDOW];

/** @type {(app: Playground, shown: Shown, format: string, signal: AbortSignal) => Promise<Blob>} */
async function figureFile({ charts, look, server, site }, shown, format, signal) {
  // The link may leave the theme to the system, which the server cannot see.
  const asking = ask(shown, "export/figure.json", FIGURE_READS, { theme: look.isDark() ? "dark" : "light" });
  if (site?.address) asking.query += `&address=${encodeURIComponent(site.address)}`;
  const figure = await server.json(asking, signal);
  const { width, height } = figure.layout;
  const options = { format, width, height, scale: format === "png" ? 2 : 1 };
  return imageFile(await (await charts.plotly).toImage(figure, options));
}

/** @type {(app: Playground, name: string, shown: Shown, signal: AbortSignal) => Promise<Blob>} */
function fileOf(app, name, shown, signal) {
  if (name.startsWith("figure")) return figureFile(app, shown, name.endsWith("png") ? "png" : "svg", signal);
  if (name === "experiment.json") return experimentFile(app, shown, signal);
  return app.server.file(ask(shown, `export/${name}`), signal);
}

/** @type {(app: Playground, openStage: () => Stage | undefined, panels: Parameters<typeof panelsPicture>[2]) => import("../shared/export_dialog.js").Offer} */
export function exportOffer(app, openStage, panels) {
  const { results, state, t } = app;
  const maker = (/** @type {string} */ name) => async (/** @type {AbortSignal} */ signal) =>
    fileOf(app, name, await results.current(signal), signal);
  async function publish() {
    const asker = app.dialogs.current;
    const { openPublish } = await import("./publish_dialog.js");
    if (results.wanted && app.dialogs.current === asker) openPublish(app, results.wanted);
  }
  // The figure of the maps is the server's. Without it, they are a picture like any other.
  const hasFigure = state.offersRoute("export/figure.png");
  return {
    // Only a server can judge homework's goals.
    dialogs: state.offersRoute("publish/page") && !state.hasTasks ? { "page.html": publish } : undefined,
    files: Object.fromEntries(
      FILES.filter((name) => state.offersRoute(`export/${name}`)).map((name) => [name, maker(name)]),
    ),
    heading: t(hasFigure ? "pictures.of_view" : "pictures.of_page"),
    pictures() {
      const maps = hasFigure || !results.shown ? [] : [panelsPicture(app, results.shown, panels)];
      if (state.isHidden("views")) return results.isCurrent || hasFigure ? maps : null;
      const stage = openStage();
      // A view is redrawn a little after the maps.
      const isReady =
        results.isCurrent && stage?.shown === results.shown && stage.element.dataset.state === "done";
      return isReady ? [...maps, ...picturesOf(stage)] : null;
    },
  };
}
