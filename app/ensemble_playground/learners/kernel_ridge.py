"""Kernel ridge: an RBF kernel on every training point, with coefficients fitted by ridge regression."""

import numpy as np

from ..core.arrays import Floats
from ..core.fields import number
from ..core.sample import Sample
from ..core.scores import channels_for
from .base import Job, Learner
from .cholesky import solve_positive
from .rbf import GAMMA, KernelExpansion, expansion_seconds


class KernelRidge(Learner):
    alpha: float = number(1.0, 0.01, 100, log=True)
    gamma: float | None = GAMMA
    measures_distance = True

    def fit(self, sample: Sample, weights: Floats) -> KernelExpansion:
        from scipy.spatial.distance import cdist  # slow to import, and seldom needed

        rows = np.flatnonzero(weights)
        centres, gamma = sample.points.coordinates[:, rows], self.gamma or 1 / sample.points.features

        def columns(start: int, stop: int) -> Floats:
            similarity: Floats = cdist(centres.T[start:], centres.T[start:stop], "sqeuclidean")
            similarity *= -gamma
            np.exp(np.maximum(similarity, -100, out=similarity), out=similarity)
            similarity[np.diag_indices(stop - start)] += self.alpha / weights[rows[start:stop]]
            return similarity

        # Far from the data the fit falls to zero, which should favour no class.
        neutral = 1 / sample.classes if sample.classes else 0.0
        dual_coefs = solve_positive(columns, sample.targets[:, rows].T - neutral).T
        return KernelExpansion(centres, dual_coefs, np.full(len(dual_coefs), neutral), gamma)

    def seconds(self, job: Job) -> float:
        fitting = 1e-9 * job.rows**2 * (6 + job.features) + 1.2e-11 * job.rows**3
        return 2e-4 + fitting + expansion_seconds(job.rows, channels_for(job.classes), job)
