"""The numbers that a lesson can quote or test. Each is computed only if the lesson names it."""

from collections import deque
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Any
from urllib.parse import parse_qsl

from ..analysis.measuring.ideal import best_possible
from ..analysis.report import report
from ..analysis.theory.boosting import weak_to_strong
from ..analysis.theory.bootstrap import bootstrap
from ..analysis.theory.jury import hoeffding_bound, jury, real_jury
from ..analysis.theory.settings import TheorySettings
from ..analysis.view_table import VIEW_TABLE, View
from ..core.arrays import Json
from ..core.messages import Refusal
from ..ensembles.forest import features_per_node
from ..experiment import PANEL_SECONDS, Experiment, PanelRun
from ..model_settings import Panel
from ..registry import BUILT_IN, Registry
from ..settings import Settings

Facts = dict[str, Callable[[], Any]]
QUOTED_VIEWS = {name: view for name, view in VIEW_TABLE.items() if view.in_lessons}
RETRAINING = {name for name, view in QUOTED_VIEWS.items() if view.streams}


def _quoted(view: View, experiment: Experiment) -> Any:
    """Of a stream, the last frame. A lesson waits for it in one piece, so it gets one panel's time."""
    if view.quoted:
        return view.quoted(experiment)
    if not view.streams:
        return view.compute(experiment)
    if experiment.settings.runs * experiment.seconds > PANEL_SECONDS:
        raise Refusal.of("runs", "lesson.off_track")
    return deque(view.compute(experiment), maxlen=1)[0]


def _values(settings: Settings | Panel, experiment: Experiment) -> Json:
    """`features` is the k in effect, also on auto."""
    dataset = experiment.dataset
    return dict(settings) | {
        "features": features_per_node(settings.features, dataset.features, dataset.classes)
    }


def _panel(panel_run: PanelRun, experiment: Experiment) -> Json:
    found: Json = dict(report(panel_run, experiment, grids=False))
    facts: Json = found | found["error"] | {"settings": _values(panel_run.panel, experiment)}
    if "members" in found:
        members = [member | member["error"] for member in found["members"]]
        facts |= {
            "members": members,
            "best_member": min(members, key=itemgetter(experiment.dataset.headline)),
        }
    return facts


def _real_jury(settings: TheorySettings) -> Json:
    """With what Hoeffding's bound would promise if the trees were independent."""
    found = real_jury(settings)
    return {**found, "hoeffding_bound": hoeffding_bound(found["voters"][-1], found["member_accuracy"])}


def playground_facts(experiment: Experiment) -> Facts:
    panels: Facts = {
        f"p{panel_run.place}": partial(_panel, panel_run, experiment) for panel_run in experiment.panel_runs
    }
    views: Facts = {name: partial(_quoted, view, experiment) for name, view in QUOTED_VIEWS.items()}
    return (
        panels
        | views
        | {
            "settings": lambda: _values(experiment.settings, experiment),
            "feature_count": lambda: experiment.dataset.features,
            "sizes": lambda: experiment.dataset.sizes,
            "bayes": lambda: best_possible(experiment, grids=False),
        }
    )


def theory_facts(settings: TheorySettings) -> Facts:
    return {
        "settings": lambda: dict(settings),
        "jury": lambda: jury(settings),
        "real_jury": lambda: _real_jury(settings),
        "bootstrap": lambda: bootstrap(settings),
        "boosting": lambda: weak_to_strong(settings),
    }


def facts_for(page: str, query: str, registry: Registry = BUILT_IN) -> Facts:
    if page == "theory":
        return theory_facts(TheorySettings.from_query(dict(parse_qsl(query.removeprefix("?")))))
    return playground_facts(Experiment(Settings.from_link(query, registry), registry=registry))
