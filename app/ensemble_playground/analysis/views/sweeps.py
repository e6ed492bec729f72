"""Every panel's errors as one setting runs through its range."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np
from typing_extensions import TypedDict

from ...core.lazy import cached_property
from ...core.memo import Memo
from ...core.messages import Message, Refusal
from ...core.sample import Sample
from ...core.scores import mean_loss
from ...experiment import PANEL_SECONDS, Experiment, PanelRun
from ...settings import DataSettings
from ..measuring.errors import error_correlation
from ..measuring.ideal import best_possible
from ..measuring.reruns import Trial, check_budget, usable_panel_runs
from ..measuring.sweep_values import is_wide, sweep_values

MEMBERS, POINTS = 25, 2000  # from which strength and correlation are measured
REPEATS = 5  # training sets averaged at each value
LESSON_SECONDS = 5 * PANEL_SECONDS  # estimated; a lesson waits for a sweep in one piece


class SweepFrame(TypedDict):
    done: int
    total: int
    repeats: int
    values: list[float]  # all that the sweep will reach
    log: bool  # whether they suit a log scale
    value: float
    errors: list[float | None]
    train_errors: list[float | None]
    member_errors: list[float | None]  # when k is swept: the strength of a forest's average member
    correlations: list[float | None]  # and how alike its members' mistakes are
    reasons: list[Message | None]
    bayes: float | None


class SweptPanel(TypedDict):
    errors: list[float | None]
    train_errors: list[float | None]
    member_errors: list[float | None]
    correlations: list[float | None]
    best_value: float | None  # the first with the lowest error
    best_error: float | None


class WholeSweep(TypedDict):
    at: list[float]  # the setting's values. In a template, `values` would be the dict's method
    panels: list[SweptPanel]


class Outcome(NamedTuple):
    error: float | None = None
    train_error: float | None = None
    member_error: float | None = None
    correlation: float | None = None
    reason: Message | None = None  # why there is no error


_outcomes: Memo[Outcome] = Memo(4)  # so that moving the swept setting itself refits nothing


class Trials:
    """Drawn when a panel first needs them."""

    def __init__(self, experiment: Experiment) -> None:
        self.experiment = experiment

    @cached_property
    def drawn(self) -> list[Trial]:
        return [Trial.drawn(self.experiment, run) for run in range(REPEATS)]


def _measured(panel_run: PanelRun, trial: Trial, with_members: bool) -> list[float | None]:
    dataset, model = trial.dataset, panel_run.fit(trial.train, trial.run)

    def error(sample: Sample) -> float:
        return dataset.error_in_units(mean_loss(model.score(sample.points), sample.y, sample.classes))

    errors = error(dataset.evaluation), error(trial.train)
    if not (with_members and model.decorrelates):
        return [*errors, None, None]
    unseen = dataset.evaluation.take(slice(POINTS))
    scores = model.members.part(0, min(MEMBERS, len(model.members))).scores(unseen.points)
    own = float(np.mean([mean_loss(each, unseen.y, dataset.classes) for each in scores]))
    return [*errors, dataset.error_in_units(own), error_correlation(scores, unseen)]


def _outcome(panel_run: PanelRun, trials: Trials, with_members: bool) -> Outcome:
    def averaged() -> Outcome:
        measures = zip(*(_measured(panel_run, trial, with_members) for trial in trials.drawn), strict=True)
        known = ([value for value in values if value is not None] for values in measures)
        error, train, member, correlation = (float(np.mean(values)) if values else None for values in known)
        return Outcome(error, train, member, correlation)

    try:
        panel_run.check()
        return _outcomes.get((panel_run.key, with_members), averaged)
    except Refusal as refusal:
        return Outcome(reason=refusal.reason)


def _frames(setting: str, values: list[float], experiment: Experiment) -> Iterator[SweepFrame]:
    known: dict[object, Outcome] = {}  # a panel that ignores the setting is fitted, or turned down, once
    trials = Trials(experiment)
    for done, value in enumerate(values, 1):
        step = experiment.changed(**{setting: value})
        if setting in DataSettings.controls():
            trials = Trials(step)
        for panel_run in step.panel_runs:
            if panel_run.key not in known:
                known[panel_run.key] = _outcome(panel_run, trials, with_members=setting == "features")
        outcomes = [known[panel_run.key] for panel_run in step.panel_runs]
        floor = best_possible(step, grids=False) if step.settings.bayes else None
        yield {
            "done": done,
            "total": len(values),
            "repeats": REPEATS,
            "values": values,
            "log": is_wide(values),
            "value": value,
            "errors": [outcome.error for outcome in outcomes],
            "train_errors": [outcome.train_error for outcome in outcomes],
            "member_errors": [outcome.member_error for outcome in outcomes],
            "correlations": [outcome.correlation for outcome in outcomes],
            "reasons": [outcome.reason for outcome in outcomes],
            "bayes": floor["error"]["fresh"] if floor else None,
        }


def _planned(experiment: Experiment) -> tuple[list[float], float]:
    """The values that this data allows, and the estimated seconds for them all."""
    setting, values, costs = experiment.settings.sweep, [], dict[object, float]()
    if setting in DataSettings.controls() and setting not in experiment.data_settings:
        raise Refusal.of("sweep", "detail.cannot_sweep", name=Message(f"setting.{setting}"))
    usable_panel_runs(experiment)
    for value in sweep_values(setting, experiment.dataset.features):
        with suppress(Refusal):  # a large table has no room for many useless features
            step = experiment.changed(**{setting: value})
            costs |= {each.key: each.seconds(0) for each in step.panel_runs if not each.is_too_dear}
            values.append(getattr(step.settings, setting))
    return values, REPEATS * sum(costs.values())


def sweep(experiment: Experiment) -> Iterator[SweepFrame]:
    """A panel that overrides the swept setting keeps its own value, as a level to compare with."""
    values, seconds = _planned(experiment)
    check_budget(seconds, "sweep", "detail.lower_sweep")
    return _frames(experiment.settings.sweep, values, experiment)


def _swept_panel(frames: list[SweepFrame], index: int) -> SweptPanel:
    reached = [(error, frame["value"]) for frame in frames if (error := frame["errors"][index]) is not None]
    best_error, best_value = min(reached) if reached else (None, None)
    return {
        "errors": [frame["errors"][index] for frame in frames],
        "train_errors": [frame["train_errors"][index] for frame in frames],
        "member_errors": [frame["member_errors"][index] for frame in frames],
        "correlations": [frame["correlations"][index] for frame in frames],
        "best_value": best_value,
        "best_error": best_error,
    }


def whole_sweep(experiment: Experiment) -> WholeSweep:
    """As a lesson quotes it: each panel's curves."""
    values, seconds = _planned(experiment)
    if seconds > LESSON_SECONDS:
        raise Refusal.of("sweep", "lesson.off_track")
    frames = list(_frames(experiment.settings.sweep, values, experiment))
    return {
        "at": values,
        "panels": [_swept_panel(frames, index) for index in range(len(experiment.panel_runs))],
    }
