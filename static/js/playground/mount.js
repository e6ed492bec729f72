/** Putting a playground together inside an element. */

/** @import {Options} from "../shared/app.js" */
/** @import {Shown} from "./results.js" */
import { Course } from "../shared/course.js";
import { h } from "../shared/dom.js";
import { exportButton } from "../shared/export_dialog.js";
import { buildFrame } from "../shared/frame.js";
import { lessonCard } from "../shared/lesson_card.js";
import { liveClass } from "../shared/live/entry.js";
import { presenting } from "../shared/present.js";
import { bringIntoSight, isAtTop } from "../shared/scrolling.js";
import { valuesIn } from "../shared/settings.js";
import { shareButton } from "../shared/share.js";
import { adviseControls } from "./advice.js";
import { ask } from "./asking.js";
import { drawingBar } from "./data/drawing.js";
import { share } from "./data/sharing.js";
import { acceptDroppedFiles } from "./data/upload.js";
import { panelEditor } from "./editor.js";
import { isByHand, layOutByHand } from "./grow/lesson_layout.js";
import { homeworkBanner } from "./homework.js";
import { MEMBER_BUILDERS } from "./member_editor.js";
import { panelRow } from "./panel_row.js";
import { Playground } from "./playground.js";
import { sidebar } from "./sidebar.js";
import { toolbar } from "./toolbar.js";
import { viewTabs } from "./views/tabs.js";
import { welcome } from "./welcome.js";

const LESSONS_READ = ["focus", "versus", "runs", "bayes", "cuts", "view", "sweep", "score_class"];
/** Elsewhere `step` changes with every frame of Play, and no fact depends on it. @param {string} view */
const lessonsRead = (view) => (view === "rounds" ? [...LESSONS_READ, "step"] : LESSONS_READ);

/**
 * The element must be in a document, or a shadow root, that has the stylesheets. Once a result is drawn, the
 * element's `data-shown` holds its query. In mid-drag, a light result's is in `data-light` instead.
 * @param {HTMLElement} element
 * @param {Options & {onShown?: (shown: Shown) => void, opensAtView?: boolean}} options
 */
export function mount(element, { onShown, opensAtView, ...options }) {
  const app = new Playground(element, options);
  const { state, results, t } = app;
  Object.assign(app.controls.builders, MEMBER_BUILDERS);
  adviseControls(app);

  const course = new Course(app);
  const [drawing, editor, views] = [drawingBar(app), panelEditor(app), viewTabs(app)];
  const panels = panelRow(app, { editor, views: views.element });
  const lesson = lessonCard(app, course, {
    screen: () => results.quoted && ask(results.quoted, "lesson", lessonsRead(state.get("view"))),
    onStep: layOutByHand(app),
    evidence({ link }) {
      const { view } = valuesIn(link);
      return view && !isByHand(view)
        ? { name: app.texts[`choice.view.${view}`] ?? t(`tab.${view}`), element: views.element }
        : null;
    },
  });
  app.drafts.onChange(lesson.update);
  results.onQuoted(lesson.update);

  app.main.append(
    welcome(app, course),
    homeworkBanner(app),
    drawing.element,
    toolbar(app),
    ...panels.elements,
    views.element,
  );
  buildFrame(app, {
    lessons: () => course.open(),
    lessonCard: lesson.element,
    present: presenting(app, (way) => (state.has("lesson") ? lesson.clickThrough(way) : views.step(way))),
    live: liveClass({ app, course, lesson, views: views.element, storeData: (then) => share(app, then) }),
    actions: [
      exportButton(app, async () => (await import("./export.js")).exportOffer(app, views.openStage, panels)),
      shareButton(app, () => share(app)),
    ],
    aside: h(
      "aside",
      { class: "controls", "aria-label": t("page.controls") },
      editor.element,
      ...sidebar(app, course, drawing.start),
    ),
  });
  acceptDroppedFiles(app);
  let owesView = opensAtView && !state.isLed;
  results.onDraw(() => {
    if (owesView && isAtTop(app)) bringIntoSight(app, views.element, true);
    owesView = false;
  });
  if (onShown) results.onDraw((shown) => shown.isLight || onShown(shown));
  results.start();
  return { unmount: () => app.unmount() };
}
