import { arrivesAtView, standalone } from "../shared/standalone.js";
import { mount } from "./mount.js";
import { plotlyIsDue } from "./plotly_timing.js";

let onShown = () => {};
const firstMaps = new Promise((resolve) => {
  onShown = () => resolve(null);
});
mount(document.body, {
  opensAtView: arrivesAtView(),
  onShown,
  ...standalone((src) => firstMaps.then(() => plotlyIsDue(src))),
});
