"""What the long measurements share: training sets that might have been, and a budget."""

import time
from collections.abc import Iterator

import numpy as np

from ..core.arrays import Floats
from ..core.messages import Refusal
from ..core.sample import Sample
from ..data.dataset import RERUN_STREAM, Dataset
from ..experiment import Entry, Experiment

BUDGET_SECONDS = 120.0  # estimated
REPORT_EVERY = 0.15  # seconds


def rerun_sample(dataset: Dataset, run: int) -> Sample:
    """Fresh draws, or else the distinct rows of a bootstrap resample.

    Repeated rows would sit on both sides of a blend's folds, and reward members that memorise.
    """
    rows = len(dataset.train)
    if dataset.source:
        return dataset.source.draw(rows, RERUN_STREAM, run)
    return dataset.train.take(np.unique(np.random.RandomState([RERUN_STREAM, run]).randint(rows, size=rows)))


def check_budget(seconds: float, setting: str, lower: str) -> None:
    if seconds > BUDGET_SECONDS:
        raise Refusal.of(setting, lower, times=f"{seconds / BUDGET_SECONDS:.1f}")


def usable_entries(experiment: Experiment) -> list[Entry]:
    """The panels that can be drawn. If there are none, the first one's reason is raised."""
    usable, refusals = [], []
    for entry in experiment.entries:
        try:
            entry.check()
            usable.append(entry)
        except Refusal as refusal:
            refusals.append(refusal)
    if not usable:
        raise refusals[0]
    return usable


def paced(steps: int) -> Iterator[tuple[int, bool]]:
    """Each step, and whether to report after it: the first, the last, and a few a second between."""
    reported = -np.inf
    for step in range(steps):
        due = step == steps - 1 or time.monotonic() - reported > REPORT_EVERY
        reported = time.monotonic() if due else reported
        yield step, due


class Moments:
    """The running mean and variance of arrays, by Welford's method."""

    def __init__(self) -> None:
        self.count = 0
        self.mean: Floats = np.zeros(1)
        self._squares: Floats = np.zeros(1)

    def add(self, values: Floats) -> None:
        self.count += 1
        gap = values - self.mean
        self.mean = self.mean + gap / self.count
        self._squares = self._squares + gap * (values - self.mean)

    @property
    def variance(self) -> Floats:
        return np.maximum(self._squares, 0) / self.count
