/** The panels side by side, and the sentences under them. */

/** @import {Playground} from "./playground.js" */
import { h, setText } from "../shared/dom.js";
import { bringIntoSight } from "../shared/scrolling.js";
import { Card } from "./card.js";
import { mapDock } from "./dock.js";
import { followPin } from "./pin.js";
import { sliceBar } from "./slice_bar.js";
import { followStrips } from "./strip.js";

/**
 * @param {Playground} app
 * @param {{editor: ReturnType<typeof import("./editor.js").panelEditor>, views: HTMLElement}} around
 */
export function panelRow(app, { editor, views }) {
  const { results, root, t } = app;
  const row = h("section", { class: "panels", "aria-label": t("page.maps") });
  const summary = h("p", { class: "summary result" });
  const dataNotes = h("p", { class: "data-notes warning", hidden: true });
  /** @type {Card[]} */
  const cards = [];
  const pin = followPin(app, () => results.shown && draw(results.shown));

  const dock = mapDock(app, cards, views);
  const showStrips = followStrips(app, () => cards.map(({ strip }) => strip));
  const actions = { edit: editor.toggle, showViews: () => bringIntoSight(app, views), onPaint: dock.copy };

  /** @param {number} count */
  function fitCards(count) {
    for (const card of cards.splice(count)) card.dispose();
    while (cards.length < count) {
      cards.push(new Card(app, cards.length + 1, actions));
      row.append(cards[cards.length - 1].element);
    }
    row.dataset.count = String(count);
    markEdited();
  }

  function markEdited() {
    for (const card of cards) card.element.classList.toggle("edited", card.place === editor.place());
  }

  function showBusy() {
    if (row.ariaBusy !== String(!results.isCurrent)) row.ariaBusy = String(!results.isCurrent);
  }

  /** @param {import("./results.js").Shown} shown */
  function draw(shown) {
    showBusy();
    fitCards(shown.result.panels.length);
    showStrips(shown);
    for (const card of cards) card.show(shown, pin.result());
    dock.copy();
    setText(summary, shown.result.summary);
    setText(dataNotes, shown.result.data.notes.join(" "));
    dataNotes.hidden = !shown.result.data.notes.length;
    pin.describe(shown);
    Promise.all(cards.map(({ map }) => map.ready)).then(() => {
      if (app.signal.aborted) return;
      const [now, other] = shown.isLight ? ["light", "shown"] : ["shown", "light"];
      delete root.dataset[other];
      root.dataset[now] = shown.settings.query;
    });
  }

  fitCards(app.state.list("panels").length);
  results.onDraw(draw);
  results.onOutdated(showBusy);
  editor.onToggle(markEdited);
  app.onUnmount(() => fitCards(0));
  return { elements: [dock.element, row, sliceBar(app), summary, dataNotes, pin.note], row, cards };
}
