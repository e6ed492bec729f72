"""Gaussian naive Bayes: each class is a bell curve in each feature."""

from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import softmax
from .base import Job, Learner, Model, fit_present_classes

SMOOTHING = 1e-9  # scikit-learn's var_smoothing


@dataclass(frozen=True)
class GaussianNB:
    means: Floats  # (classes, features)
    variances: Floats
    priors: Floats

    def score(self, points: Points) -> Floats:
        constants = np.log(self.priors)[:, None] / points.features - np.log(self.variances) / 2

        def log_density(feature: int, x: Floats) -> Floats:
            terms = np.square(x - self.means[:, feature, None])
            terms *= -0.5 / self.variances[:, feature, None]
            terms += constants[:, feature, None]
            return terms[1:] - terms[:1] if len(terms) == 2 else terms

        return softmax(points.sum_over_features(log_density))


def _fit_gaussians(sample: Sample, weights: Floats) -> GaussianNB:
    x = sample.points.coordinates
    shares = (sample.labels == np.arange(sample.classes)[:, None]) * weights
    sizes = shares.sum(axis=1)
    shares /= sizes[:, None]
    means = shares @ x.T
    variances = shares @ np.square(x.T - means[sample.labels])
    # Identical points have no spread at all; any width then leaves just the priors.
    spread = x.var(axis=1).max()
    return GaussianNB(means, variances + (SMOOTHING * spread if spread > 1e-24 else 1.0), sizes / sizes.sum())


class NaiveBayes(Learner):
    regresses = False

    def fit(self, sample: Sample, weights: Floats) -> Model:
        return fit_present_classes(sample, weights, _fit_gaussians)

    def seconds(self, job: Job) -> float:
        return 1e-4 + 2e-9 * job.classes * job.features * (4 * job.rows + job.points + job.cells)
