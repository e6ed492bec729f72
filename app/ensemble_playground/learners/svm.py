"""The support vector machine with an RBF kernel: scikit-learn's SVC and SVR."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ..core.arrays import Floats
from ..core.pacing import checkpoint
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import softmax
from .base import Job, Learner, Model, fit_present_classes
from .linear import C
from .rbf import GAMMA, KernelExpansion, expansion_seconds
from .svm_solver import solve_dual

TUBE = 0.1  # SVR's epsilon
SHARPNESS = 2.0  # a score is sigmoid(2 x decision), so the margin lies at 0.88


@dataclass(frozen=True)
class OneVsOne:
    """One machine for each pair of classes; a positive decision favours the later class."""

    decisions: KernelExpansion
    classes: int

    def score(self, points: Points) -> Floats:
        decisions = self.decisions.score(points)
        if self.classes > 2:
            wins, margins = np.zeros((2, self.classes, points.count))
            pairs = combinations(range(self.classes), 2)
            for (first, second), decision in zip(pairs, decisions, strict=True):
                wins[first] += decision <= 0
                wins[second] += decision > 0
                margins[first] -= decision
                margins[second] += decision
            # SVC's decision_function: margins only settle equal numbers of wins.
            decisions = wins + margins / (3 * (np.abs(margins) + 1))
        decisions *= SHARPNESS
        return softmax(decisions)


def _supported(sample: Sample, dual_coefs: Floats, offsets: list[float], gamma: float) -> KernelExpansion:
    support = np.flatnonzero(dual_coefs.any(axis=0))
    return KernelExpansion(
        sample.points.coordinates[:, support], dual_coefs[:, support], np.array(offsets), gamma
    )


def _fit_classes(sample: Sample, limits: Floats, gamma: float) -> OneVsOne:
    rows_of = [np.flatnonzero((sample.labels == label) & (limits > 0)) for label in range(sample.classes)]
    dual_coefs, offsets = np.zeros((math.comb(sample.classes, 2), len(sample))), []
    for machine, (first, second) in enumerate(combinations(rows_of, 2)):
        checkpoint()
        rows = np.concatenate([first, second])
        signs = np.repeat([1.0, -1.0], [len(first), len(second)])
        bounds = signs * limits[rows]
        x = sample.points.singles.take(rows, axis=1)
        solution, offset = solve_dual(x, signs, np.minimum(bounds, 0), np.maximum(bounds, 0), gamma)
        dual_coefs[machine, rows] = -solution
        offsets.append(-offset)
    return OneVsOne(_supported(sample, dual_coefs, offsets, gamma), sample.classes)


def _fit_numbers(sample: Sample, limits: Floats, gamma: float) -> KernelExpansion:
    """Each row appears twice: once to pull the curve up to its tube, once to pull it down."""
    rows = np.flatnonzero(limits)
    y, bounds, zeros = sample.y[rows], limits[rows], np.zeros(len(rows))
    solution, offset = solve_dual(
        sample.points.singles.take(np.tile(rows, 2), axis=1), np.concatenate([y - TUBE, y + TUBE]),
        np.concatenate([zeros, -bounds]), np.concatenate([bounds, zeros]), gamma,
    )  # fmt: skip
    dual_coefs = np.zeros((1, len(sample)))
    dual_coefs[0, rows] = solution.reshape(2, -1).sum(axis=0)
    return _supported(sample, dual_coefs, [offset], gamma)


class SupportVectorMachine(Learner):
    c: float = C
    gamma: float | None = GAMMA
    measures_distance = True

    def fit(self, sample: Sample, weights: Floats) -> Model:
        spread = sample.points.features * float(sample.points.coordinates.var())
        gamma = self.gamma or (1 / spread if spread > 1e-24 else 1.0)
        if not sample.classes:
            return _fit_numbers(sample, self.c * weights, gamma)
        return fit_present_classes(sample, self.c * weights, lambda rows, c: _fit_classes(rows, c, gamma))

    def seconds(self, job: Job) -> float:
        hardness = max(1.0, self.c * max(1.0, self.gamma or 1.0) ** 0.5) ** 0.7
        steps = job.rows * min(100, 0.6 * hardness) * (1 if job.classes else 3)
        fitting = steps * job.rows * 2e-10 * (6 + job.features)
        pairs = max(1, job.classes - 1)
        voting = 3e-9 * (job.points + job.cells) * max(1, job.classes) * pairs
        return 2e-4 + fitting + voting + expansion_seconds(0.7 * job.rows, pairs, job)
