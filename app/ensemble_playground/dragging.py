"""The light result that is drawn in mid-drag: the same numbers, with fewer and coarser pictures."""

import math
from dataclasses import fields, replace
from typing import Any, cast

from .analysis.report import MissingPanel, PanelReport, report
from .compare import Comparison, compared
from .core.lazy import cached_property
from .ensembles.bagging import Bagged, Bagging
from .ensembles.base import Ensemble
from .ensembles.forest import ExtraTrees
from .experiment import Experiment, PanelRun
from .learners.own import own_models_in
from .model_settings import ModelSettings

COARSEST = 100  # cells along a side
DEAR_SECONDS = 0.15  # estimated; a page asks for dearer results one at a time
STRETCH = 50  # members; it divides the most that there can be
FOR_VIEWS = ("confusion", "later_curve")


def _is_moved(panel_run: PanelRun, experiment: Experiment, moved: str) -> bool:
    """Whether a model setting's key, such as `trees` or `p2.trees`, reaches this panel."""
    owner, _, name = moved.rpartition(".")
    has_own = name in experiment.settings.overrides.get(panel_run.place, ())
    reaches = owner == f"p{panel_run.place}" if owner else not has_own
    return reaches and name in panel_run.registry.method(panel_run.panel).uses()


def _trimmed(panel: PanelReport | MissingPanel, points: str) -> PanelReport | MissingPanel:
    """With only what a card shows. A curve keeps its last point, which says that the panel grows."""
    unused = (*FOR_VIEWS, "mistakes" if points == "test" else "predicted")
    kept: dict[str, Any] = {name: value for name, value in panel.items() if name not in unused}
    if curve := kept.get("curve"):
        kept["curve"] = {name: values[-1:] for name, values in curve.items()}
    return cast(PanelReport, kept)


class _FirstMembers(PanelRun):
    """A member is the same in a bag of any size, so one fit serves a stretch of the `trees` slider."""

    @cached_property
    def larger(self) -> PanelRun:
        panel = self.panel.model_copy(update={"trees": STRETCH * math.ceil(self.panel.trees / STRETCH)})
        return replace(PanelRun(**_fields(self)), panel=panel, method=self.registry.method(panel))

    @cached_property
    def model(self) -> Ensemble:
        return cast(Bagged, self.larger.model).first(self.panel.trees)


def _fields(panel_run: PanelRun) -> dict[str, Any]:
    return {field.name: getattr(panel_run, field.name) for field in fields(panel_run)}


def _sharing_members(panel_run: PanelRun) -> PanelRun:
    method, sharing = panel_run.method, _FirstMembers(**_fields(panel_run))
    nests = isinstance(method, ExtraTrees) or (
        isinstance(method, Bagging) and method.samples.sampling != "disjoint"
    )
    return (
        sharing
        if nests and not any(own_models_in(method)) and sharing.larger.cost < DEAR_SECONDS
        else panel_run
    )


def light_comparison(experiment: Experiment, moved: str = "", coarse: bool = False) -> Comparison:
    """It leaves out the pictures that are the same at every value of the setting that was `moved`."""
    settings, name = experiment.settings, moved.rpartition(".")[2]
    moves_data = name not in ModelSettings.controls()
    # Once the full result is asked for, dear work should not have to be measured again.
    curves = experiment.seconds > DEAR_SECONDS
    # The models are still those of the full resolution, which can decide how much a panel may cost.
    halved = min(settings.resolution, max(COARSEST, settings.resolution // 2))
    drawn = experiment.drawn_at(halved) if coarse else experiment

    def light_report(panel_run: PanelRun) -> PanelReport | MissingPanel:
        if not (moves_data or _is_moved(panel_run, experiment, moved)):
            return report(panel_run, experiment, grids=False)
        return report(_sharing_members(panel_run) if name == "trees" else panel_run, drawn, True, curves)

    panels = list(map(light_report, experiment.panel_runs))
    result = compared(experiment, panels, grids=moves_data)
    result["panels"] = [_trimmed(panel, settings.points) for panel in panels]
    if moves_data and settings.points != "test":
        del result["data"]["test"]
    return result
