"""Two classes, each spread along a curve."""

from abc import abstractmethod

import numpy as np
from numpy.random import RandomState

from ...core.arrays import Floats, kernel
from ...core.points import Points
from .base import LEAST_NOISE, Generator

MOST_KNOTS = 1500
NEGLIGIBLE = 20.0  # in log-density below the nearest knot


@kernel
def _second_curve_share(x: Floats, knots: Floats, noise: float) -> Floats:
    """Each half of `knots` is one class's curve; the noise around each knot is a bell."""
    count = knots.shape[1]
    shares, gaps = np.empty((1, x.shape[1])), np.empty(count)
    for point in range(x.shape[1]):
        nearest = np.inf
        for knot in range(count):
            gaps[knot] = (x[0, point] - knots[0, knot]) ** 2 + (x[1, point] - knots[1, knot]) ** 2
            nearest = min(nearest, gaps[knot])
        total = second = 0.0
        for knot in range(count):
            if gaps[knot] - nearest <= NEGLIGIBLE * 2 * noise * noise:
                density = np.exp((nearest - gaps[knot]) / (2 * noise * noise))
                total += density
                second += density * (2 * knot >= count)
        shares[0, point] = second / total
    return shares


class Curves(Generator):
    length = np.pi  # of the longer curve, were it all as sparse as its sparsest part

    @abstractmethod
    def curve(self, along: Floats, label: int) -> tuple[Floats, Floats]:
        """A class's clean points, at positions from 0 to 1."""

    def positions(self, random: RandomState, count: int) -> Floats:
        return np.linspace(0, 1, count)

    def clean(self, random: RandomState, n: int, classes: int) -> tuple[Floats, Floats]:
        sizes = n // 2, n - n // 2
        x = np.hstack([self.curve(self.positions(random, size), label) for label, size in enumerate(sizes)])
        order = random.permutation(n)
        return x.take(order, axis=1).T, (order >= sizes[0]).astype(np.float64)

    def ideal(self, points: Points, noise: float, classes: int) -> Floats:
        noise = max(noise, LEAST_NOISE)
        count = int(np.clip(2 * self.length / noise, 48, MOST_KNOTS))
        knots = np.hstack([self.curve((np.arange(count) + 0.5) / count, label) for label in range(2)])
        return _second_curve_share(points.coordinates, knots, noise)


class Moons(Curves):
    """The points of scikit-learn's `make_moons`."""

    centre, reach, tallness = (0.5, 0.25), 1.5, 0.6

    def curve(self, along: Floats, label: int) -> tuple[Floats, Floats]:
        x, y = np.cos(np.pi * along), np.sin(np.pi * along)
        return (1 - x, 0.5 - y) if label else (x, y)


class Circles(Curves):
    """The points of scikit-learn's `make_circles(factor=0.5)`."""

    reach, length = 1.0, 2 * np.pi

    def positions(self, random: RandomState, count: int) -> Floats:
        return np.arange(count) / count

    def curve(self, along: Floats, label: int) -> tuple[Floats, Floats]:
        radius = 0.5 if label else 1.0
        return radius * np.cos(2 * np.pi * along), radius * np.sin(2 * np.pi * along)


class Spirals(Curves):
    length = 15.0

    def positions(self, random: RandomState, count: int) -> Floats:
        return random.uniform(size=count)

    def curve(self, along: Floats, label: int) -> tuple[Floats, Floats]:
        out = np.sqrt(along)
        angle = 3 * np.pi * out + np.pi * label
        return 2 * out * np.cos(angle), 2 * out * np.sin(angle)
