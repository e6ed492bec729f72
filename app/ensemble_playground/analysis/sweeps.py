"""Every panel's error as one setting runs through its range."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from ..core.arrays import Json
from ..core.messages import Refusal
from ..core.scores import mean_loss
from ..experiment import PANEL_SECONDS, Entry, Experiment
from .ideal import best_possible
from .reruns import check_budget, rerun_sample, usable_entries

VALUES: dict[str, tuple[float, ...]] = {
    "noise": tuple(step / 10 for step in range(11)),
    "depth": (1, 2, 3, 4, 5, 6, 8, 10, 14, 20),
    "n": (20, 40, 80, 150, 300, 600, 1200, 2500, 5000),
    "l2": (1e-4, 1e-3, 0.01, 0.1, 1, 3, 10, 30, 100, 1000),
}
REPEATS = 5  # training sets averaged at each value


def _mean_error(entry: Entry) -> float | None:
    dataset, exam = entry.dataset, entry.dataset.exam
    with suppress(Refusal):
        entry.check()
        models = (entry.fit(rerun_sample(dataset, run), run) for run in range(REPEATS))
        losses = [mean_loss(model.score(exam.points), exam.y, dataset.classes) for model in models]
        return dataset.error_in_units(float(np.mean(losses)))
    return None


def _frames(setting: str, steps: list[Experiment]) -> Iterator[Json]:
    known: dict[object, float | None] = {}  # a panel that ignores the setting is fitted once
    for done, step in enumerate(steps, 1):
        known |= {entry.key: _mean_error(entry) for entry in step.entries if entry.key not in known}
        floor = best_possible(step, grids=False) if step.settings.bayes else None
        yield {
            "done": done,
            "total": len(steps),
            "repeats": REPEATS,
            "value": getattr(step.settings, setting),
            "errors": [known[entry.key] for entry in step.entries],
            "bayes": floor and floor["error"]["fresh"],
        }


def sweep(experiment: Experiment) -> Iterator[Json]:
    """A panel that overrides the swept setting keeps its own value, as a level to compare with."""
    setting = experiment.settings.sweep
    if setting in ("noise", "n") and not experiment.dataset.source:
        raise Refusal.of("sweep", "detail.needs_generator")
    usable_entries(experiment)
    steps = [experiment.changed(**{setting: value}) for value in VALUES[setting]]
    costs = {
        entry.key: entry.seconds(0) for step in steps for entry in step.entries if entry.cost <= PANEL_SECONDS
    }
    check_budget(REPEATS * sum(costs.values()), "sweep", "detail.lower_sweep")
    return _frames(setting, steps)
