/** A pinned result: an earlier screen, kept in the link, to compare the next one with. */

/** @import {Result} from "../shared/types.js" */
import { boot, t } from "../shared/boot.js";
import { byId, setText } from "../shared/dom.js";
import { follower } from "../shared/follow.js";
import { notify } from "../shared/notices.js";
import * as state from "../shared/state.js";
import { ask } from "./asking.js";
import { draftJson, isDraft, isLoaded, keepDraft, loadDraft } from "./data/drafts.js";
import { settingText, valueText } from "./wording.js";

export function togglePin() {
  if (state.has("pin")) return state.set({ pin: null });
  // A drawing goes on changing, so the pin takes a copy.
  const drawing = isDraft(state.get("data")) && JSON.parse(draftJson(state.get("data")) ?? "{}");
  state.set({ pin: ask("compare", [], drawing?.drawing ? { data: keepDraft(drawing) } : {}).query ?? null });
}

/** The settings that have changed since, such as "Noise 0.35 → 0.5". */
function changesSincePin() {
  const [then, now] = [state.get("pin"), ask("compare").query].map((query) => new URLSearchParams(query));
  const known = (/** @type {string} */ key) => `setting.${state.settingOf(key)}` in boot.texts;
  return [...new Set([...then.keys(), ...now.keys()])].filter(known).flatMap((key) => {
    const name = state.settingOf(key);
    const [before, after] = [then, now].map(
      (query) => query.get(key) ?? query.get(name) ?? boot.controls[name].default,
    );
    if (before === after) return [];
    return name === "data" ? t("setting.data") : `${settingText(key, before)} → ${valueText(key, after)}`;
  });
}

/** @param {(pinned: Result | null) => void} show */
export function startPin(show) {
  const follow = follower(show, (refusal) => {
    notify("pin", t("pin.refused", { reason: refusal.message }));
    state.set({ pin: null }, { replace: true });
  });
  let wasPinned = false;
  state.watch(function update() {
    const query = state.get("pin");
    const data = new URLSearchParams(query).get("data") ?? "";
    if (!isLoaded(data)) return void loadDraft(data).then(update);
    follow(
      query ? { route: "compare", query: String(new URLSearchParams(query)), body: draftJson(data) } : null,
    );
    if (wasPinned && !query) show(null);
    wasPinned = Boolean(query);
    const changes = query ? changesSincePin().join(" · ") : "";
    setText(byId("pin-note"), query && (changes ? t("pin.since", { changes }) : t("pin.waiting")));
  });
}
