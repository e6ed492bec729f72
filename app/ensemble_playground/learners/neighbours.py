"""k nearest neighbours: the average answer of the closest training points."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from scipy.spatial import KDTree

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
        known, targets = self.sample.points, self.sample.targets
        if points.features <= 2:
            scores = average_neighbours(known.plane, self.sample.y, targets, self.k, *points.quadtree)
        else:
            scores = np.full((len(targets), points.count), np.nan)
        rest = np.flatnonzero(np.isnan(scores[0]))
        if len(rest):
            _, nearest = KDTree(known.coordinates.T).query(points.coordinates.T[rest], range(1, self.k + 1))
            scores[:, rest] = [channel[nearest].mean(axis=1) for channel in targets]
        return scores


class Neighbours(Learner):
    uses = ("neighbours",)
    measures_distance = True

    def fit(self, sample: Sample, weights: Floats, panel: Panel) -> Memory:
        drawn = sample.take(np.repeat(np.arange(len(sample)), weights.astype(np.int64)))
        return Memory(drawn, min(panel.neighbours, len(drawn)))

    def seconds(self, job: Job, panel: Panel) -> float:
        if job.features <= 2:
            each = 1e-8 * (4 + panel.neighbours / 2 + math.sqrt(job.rows) / 8)
        else:
            each = 1e-7 * panel.neighbours + 2e-10 * job.rows * job.features
        return 1e-4 + 1e-7 * job.rows + (job.points + job.cells) * each
