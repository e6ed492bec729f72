"""A straight line: logistic regression for classes, least squares for numbers."""

from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np
from scipy.linalg.lapack import dgesv

from ..core.arrays import Floats, kernel
from ..core.blas import serial_blas
from ..core.fields import number
from ..core.messages import Message
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import channels_for, softmax
from .base import Job, Learner, Model, fit_present_classes

C = number(1.0, 0.01, 100, log=True)
MOST_STEPS = 100
CONVERGED = 1e-7  # Newton's next step squares this, which is far below what any map shows
INTERCEPT_RIDGE = 1e-8  # softmax ignores a shift of all intercepts; this picks one solution
THREADED_FROM = 250_000  # multiplications in a matrix product, from which BLAS shares it among threads


@dataclass(frozen=True)
class Line:
    slopes: Floats  # (channels, features)
    intercepts: Floats
    logistic: bool

    def score(self, points: Points) -> Floats:
        values = points.sum_over_features(lambda feature, x: self.slopes[:, feature, None] * x)
        values += self.intercepts[:, None]
        return softmax(values) if self.logistic else values


@kernel
def _log_loss(
    design: Floats, targets: Floats, weights: Floats, ridge: Floats, coefficients: Floats
) -> tuple[float, Floats, Floats]:
    """The penalised loss with its gradient and Hessian. `design` is (terms, rows)."""
    (channels, count), terms = targets.shape, len(design)
    shares = np.dot(coefficients.reshape(channels, terms), design)
    loss = 0.0
    for row in range(count):
        # One channel is measured against a second that is always zero.
        top = 0.0 if channels == 1 else -np.inf
        for channel in range(channels):
            top = max(top, shares[channel, row])
            loss -= weights[row] * targets[channel, row] * shares[channel, row]
        scale = np.exp(-top) if channels == 1 else 0.0
        for channel in range(channels):
            shares[channel, row] = np.exp(shares[channel, row] - top)
            scale += shares[channel, row]
        loss += weights[row] * (top + np.log(scale))
        for channel in range(channels):
            shares[channel, row] /= scale

    size = channels * terms
    gradient, plain, weighted = np.empty(size), np.empty((size, count)), np.empty((size, count))
    for index in range(size):
        channel, term = divmod(index, terms)
        slope = ridge[index] * coefficients[index]
        loss += slope * coefficients[index] / 2
        for row in range(count):
            plain[index, row] = shares[channel, row] * design[term, row]
            weighted[index, row] = weights[row] * plain[index, row]
            slope += weighted[index, row] - weights[row] * targets[channel, row] * design[term, row]
        gradient[index] = slope
    hessian, own = np.dot(weighted, plain.T), np.dot(weighted, design.T)
    for index in range(size):
        for other in range(size):
            same_channel = index // terms == other // terms
            hessian[index, other] = same_channel * own[index, other % terms] - hessian[index, other]
        hessian[index, index] += ridge[index]
    return loss, gradient, hessian


def _fit_logistic(sample: Sample, weights: Floats, c: float) -> Line:
    """Newton's method on scikit-learn's objective, halving any step that overshoots."""
    design = np.ones((sample.points.features + 1, len(sample)))
    design[:-1] = sample.points.coordinates
    ridge = np.full((len(sample.targets), len(design)), 1 / c)
    ridge[:, -1] = INTERCEPT_RIDGE
    problem = design, sample.targets, weights, ridge.ravel()
    coefficients = step = np.zeros(ridge.size)
    lowest = np.inf
    for _ in range(MOST_STEPS):
        loss, gradient, hessian = _log_loss(*problem, coefficients - step)
        if loss > lowest:
            step = step / 2
            continue
        coefficients, lowest = coefficients - step, loss
        step = dgesv(hessian, gradient)[2]  # numpy's `solve` spends ten times as long on checks
        if step @ gradient < CONVERGED * loss:
            break
    table = (coefficients - step).reshape(ridge.shape)
    return Line(table[:, :-1], table[:, -1], logistic=True)


def _fit_least_squares(sample: Sample, weights: Floats) -> Line:
    x, shares = sample.points.coordinates, weights / weights.sum()
    centre, mean, root = x @ shares, sample.y @ shares, np.sqrt(shares)
    # Centring leaves rounding dust in a constant feature, which must not be given a slope.
    centred = np.where(np.ptp(x[:, weights > 0], axis=1, keepdims=True) > 0, x - centre[:, None], 0)
    slopes = np.linalg.lstsq((centred * root).T, (sample.y - mean) * root, rcond=1e-8)[0]
    return Line(slopes[None], np.array([mean - slopes @ centre]), logistic=False)


class Linear(Learner):
    c: float = C

    def kind(self, classes: int) -> Message:
        return Message("learner.logistic" if classes else "learner.linear")

    def fit(self, sample: Sample, weights: Floats) -> Model:
        if not sample.classes:
            return _fit_least_squares(sample, weights)
        size = len(sample.targets) * (sample.points.features + 1)
        # Threads gain nothing on a thin product, and on a busy machine make it 40 times as slow.
        with serial_blas() if len(sample) * size**2 > THREADED_FROM else nullcontext():
            return fit_present_classes(sample, weights, lambda rows, w: _fit_logistic(rows, w, self.c))

    def seconds(self, job: Job) -> float:
        channels = channels_for(job.classes)
        size = channels * (job.features + 1)
        fitting = job.rows * (2e-7 + 5e-8 * size + 1e-9 * size**2) + 1e-9 * size**3
        return 2e-4 + fitting + 1e-9 * (job.points + job.cells) * (size + 3 * channels)
