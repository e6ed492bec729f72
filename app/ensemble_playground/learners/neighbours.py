"""k nearest neighbours: the average answer of the closest training points."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from ..core.arrays import Floats
from ..core.points import Points
from ..core.sample import Sample
from .base import Job, Learner
from .neighbour_search import average_neighbours

if TYPE_CHECKING:
    from ..settings import Panel


@dataclass(frozen=True)
class Memory:
    sample: Sample
    k: int

    def score(self, points: Points) -> Floats:
        known, targets = self.sample.points.coordinates, self.sample.targets
        if points.features == 1:
            return self._along_a_line(points.coordinates[0])
        if points.features > 2:
            return self._by_kd_tree(points.coordinates)
        scores = average_neighbours(known, self.sample.y, targets, self.k, *points.quadtree)
        if len(rest := np.flatnonzero(np.isnan(scores[0]))):
            scores[:, rest] = self._by_kd_tree(points.coordinates[:, rest])
        return scores

    def _along_a_line(self, x: Floats) -> Floats:
        """The neighbours are a run of sorted rows, which moves on when `x` passes halfway to the next."""
        order = self.sample.points.coordinates[0].argsort(kind="stable")
        known, k = self.sample.points.coordinates[0, order], self.k
        means: Floats = sliding_window_view(self.sample.targets[:, order], k, axis=1).mean(axis=2)
        return means.take(np.searchsorted((known[:-k] + known[k:]) / 2, x), axis=1)

    def _by_kd_tree(self, x: Floats) -> Floats:
        from scipy.spatial import KDTree  # slow to import, and seldom needed

        _, nearest = KDTree(self.sample.points.coordinates.T).query(x.T, range(1, self.k + 1))
        return np.array([channel[nearest].mean(axis=1) for channel in self.sample.targets])


class Neighbours(Learner):
    uses = ("neighbours",)
    measures_distance = True

    def fit(self, sample: Sample, weights: Floats, panel: Panel) -> Memory:
        drawn = sample.take(np.repeat(np.arange(len(sample)), weights.astype(np.int64)))
        return Memory(drawn, min(panel.neighbours, len(drawn)))

    def seconds(self, job: Job, panel: Panel) -> float:
        if job.features == 1:
            each = 6e-8
        elif job.features == 2:
            each = 5e-8 + panel.neighbours * (4e-9 if job.classes else 8e-9) + min(1.5e-10 * job.rows, 5e-6)
        else:
            each = 1e-7 * panel.neighbours + 2e-10 * job.rows * job.features
        return 1e-4 + 4e-7 * job.rows + (job.points + job.cells) * each
