"""Weighted sums of RBF kernels, which is what the SVM and kernel ridge predict with."""

import math
from dataclasses import dataclass

import numpy as np

from ..core.arrays import Floats, Singles, inlined, kernel
from ..core.fields import number
from ..core.points import Grid, Points
from .base import Job

GAMMA = number(None, 0.01, 100, log=True)
BLOCK = 1024  # points scored at once, so that they stay in the processor's fastest cache
FAINTEST = np.float32(-60)  # as a power of two; smaller values would slow the arithmetic down
TAYLOR = tuple(np.float32(math.log(2) ** power / math.factorial(power)) for power in range(7, -1, -1))


@inlined
def _power_of_two(exponent: np.float32) -> np.float32:
    """To float32 precision. Unlike `exp`, this vectorises, and is the same on every processor."""
    exponent = max(exponent, FAINTEST)
    whole = np.floor(exponent + np.float32(0.5))
    fraction, value = exponent - whole, np.float32(0)
    for coefficient in TAYLOR:
        value = value * fraction + coefficient
    return value * np.int32((np.int32(whole) + 127) << 23).view(np.float32)


@inlined
def fill_kernel_row(
    x: Singles, start: int, centres: Singles, centre: int, gamma: float, out: Singles
) -> None:
    """exp(-gamma * distance²) from one centre to the points of `x` from `start` on."""
    first, rate = np.uint64(start), np.float32(-gamma / math.log(2))
    for feature in range(len(x)):
        middle = centres[feature, centre]
        for point in range(np.uint64(len(out))):
            gap = x[feature, first + np.uint64(point)] - middle
            out[point] = gap * gap + (out[point] if feature else np.float32(0))
    for point in range(len(out)):
        out[point] = _power_of_two(rate * out[point])


@kernel
def _kernel_sums(x: Singles, centres: Singles, dual_coefs: Floats, gamma: float) -> Floats:
    count = x.shape[1]
    totals, scratch = np.zeros((len(dual_coefs), count)), np.empty(BLOCK, np.float32)
    for start in range(0, count, BLOCK):
        row, first = scratch[: min(BLOCK, count - start)], np.uint64(start)
        for centre in range(centres.shape[1]):
            fill_kernel_row(x, start, centres, centre, gamma, row)
            for channel in range(len(dual_coefs)):
                dual_coef = dual_coefs[channel, centre]
                for point in range(np.uint64(len(row) if dual_coef else 0)):
                    totals[channel, first + np.uint64(point)] += dual_coef * row[point]
    return totals


def axis_kernel(a: Floats, b: Floats, gamma: float) -> Floats:
    """exp(-gamma * (a - b)²) for every pair of values on one axis."""
    exponents: Floats = np.square(a[:, None] - b)
    exponents *= -gamma
    return np.exp(np.maximum(exponents, -100, out=exponents), out=exponents)


@dataclass(frozen=True)
class KernelExpansion:
    centres: Floats  # (features, centres)
    dual_coefs: Floats  # (channels, centres)
    offsets: Floats
    gamma: float

    def score(self, points: Points) -> Floats:
        if isinstance(points, Grid):
            # The kernel is a product of one factor for each axis, so a grid is one matrix product.
            across = axis_kernel(self.centres[points.cut.across], points.xs, self.gamma)
            up = axis_kernel(self.centres[points.cut.up], points.ys, self.gamma)
            if points.features > 2:
                up *= np.exp(np.maximum(-self.gamma * points.squares_off_plane(self.centres), -100))[:, None]
            totals = np.empty((len(self.dual_coefs), points.count))
            for total, dual_coefs in zip(totals, self.dual_coefs, strict=True):
                used = np.flatnonzero(dual_coefs)
                np.matmul(up[used].T * dual_coefs[used], across[used], out=total.reshape(len(points.ys), -1))
        else:
            centres = self.centres.astype(np.float32, order="C")
            totals = _kernel_sums(points.singles, centres, np.ascontiguousarray(self.dual_coefs), self.gamma)
        totals += self.offsets[:, None]
        return totals


def expansion_seconds(centres: float, channels: int, job: Job) -> float:
    each = 2e-10 * (2 + job.features + channels)
    return centres * (job.points * each + job.cells * 1e-10 * channels)
