"""A dataset, split and ready for fitting."""

import math
from collections.abc import Callable, Hashable
from dataclasses import dataclass

import numpy as np
from numpy.random import RandomState

from ..core.arrays import Floats, Ints
from ..core.lazy import cached_property
from ..core.points import Frame, Points
from ..core.sample import Sample
from .generators.base import Generator
from .table import Table

FRESH_POINTS = 10_000
FRESH_STREAM, RERUN_STREAM = 1, 2  # keep these draws apart from any `seed`'s own
PARTS = ("train", "test", "fresh")
FARTHEST = 1e6  # in training spreads; a test point beyond this would overflow float32 distances
MARGIN = 0.05


@dataclass(frozen=True)
class Axis:
    """A column's name, and the way from the models' scale back to its units."""

    name: str
    centre: float = 0.0
    spread: float = 1.0

    @classmethod
    def standardising(cls, name: str, values: Floats) -> "Axis":
        if not len(values):
            return cls(name)
        width = float(np.ptp(values))
        if width < 1e-300:
            return cls(name, float(values[0]), max(abs(float(values[0])), 1.0))
        # Dividing first keeps the squares of tiny values from vanishing.
        return cls(name, float(values.mean()), width * float(((values - values[0]) / width).std()))

    def to_model(self, values: Floats) -> Floats:
        reach = FARTHEST * self.spread
        return np.clip(values - self.centre, -reach, reach) / self.spread

    def to_units(self, values: Floats) -> Floats:
        return values * self.spread + self.centre


@dataclass(frozen=True)
class Source:
    """The process behind generated data."""

    generator: Generator
    noise: float
    classes: int
    seed: int

    def draw(self, n: int, *stream: int) -> Sample:
        random = RandomState([self.seed, *stream] if stream else self.seed)
        x, y = self.generator.draw(random, n, self.noise, self.classes)
        return Sample(Points(x.T), y, self.classes)

    def ideal(self, points: Points) -> Floats:
        return self.generator.ideal(points, self.noise, self.classes)


@dataclass(frozen=True)
class Dataset:
    key: Hashable  # equal keys mean equal data
    train: Sample
    test: Sample
    rows: Ints  # each point's row in the source: training points first, then test points
    frame: Frame
    axes: tuple[Axis, ...]
    target: Axis
    class_names: tuple[str, ...]
    source: Source | None = None

    @property
    def classes(self) -> int:
        return self.train.classes

    @property
    def features(self) -> int:
        return len(self.axes)

    @property
    def map_axes(self) -> tuple[Axis, Axis]:
        """With one feature, a map's vertical axis is the target."""
        return self.axes[0], (*self.axes, self.target)[1]

    @cached_property
    def sizes(self) -> dict[str, int]:
        return dict(
            zip(PARTS, (len(self.train), len(self.test), FRESH_POINTS if self.source else 0), strict=True)
        )

    @cached_property
    def edges(self) -> Ints:
        """Where each part begins and ends in `everything`."""
        return np.cumsum([0, *self.sizes.values()])

    @cached_property
    def everything(self) -> Sample:
        """Training, test and fresh points together, so that a model scores them in one pass."""
        parts = [self.train, self.test]
        if self.source:
            parts.append(self.source.draw(FRESH_POINTS, FRESH_STREAM))
        coordinates = np.hstack([part.points.coordinates for part in parts])
        return Sample(Points(coordinates), np.concatenate([part.y for part in parts]), self.classes)

    @property
    def headline(self) -> str:
        """The most trustworthy error there is."""
        return next(part for part in ("fresh", "test", "train") if self.sizes[part] or part == "train")

    def span(self, part: str) -> slice:
        index = PARTS.index(part)
        return slice(self.edges[index], self.edges[index + 1])

    @cached_property
    def exam(self) -> Sample:
        """The points behind the headline error."""
        return self.everything.take(self.span(self.headline))

    def error_in_units(self, error: float) -> float:
        return float(error) * self.target.spread**2


def _shuffled_split(n: int, test_size: float, split_seed: int) -> tuple[Ints, Ints]:
    """The training and test rows of scikit-learn's `train_test_split`."""
    order, tested = RandomState(split_seed).permutation(n), min(math.ceil(test_size * n), max(n - 1, 0))
    return order[tested:], order[:tested]


def _plotted(sample: Sample) -> Floats:
    """What a map's two axes show."""
    coordinates = sample.points.coordinates
    return coordinates if len(coordinates) == 2 else np.vstack([coordinates, sample.y])


def _widened(frame: Frame, sample: Sample) -> Frame:
    """The same frame, stretched about its centre until every point is inside."""
    low, high = np.array([frame.left, frame.bottom]), np.array([frame.right, frame.top])
    centre, half = (low + high) / 2, (high - low) / 2
    half = np.maximum(half, 1.02 * np.abs(_plotted(sample).T - centre).max(axis=0))
    (left, bottom), (right, top) = (centre - half).tolist(), (centre + half).tolist()
    return Frame(left, right, bottom, top)


def _enclosing(sample: Sample) -> Frame:
    ends = []
    for values in _plotted(sample):
        low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
        margin = MARGIN * (high - low) or 1.0
        ends += [low - margin, high + margin]
    return Frame(*ends)


def generated_dataset(key: Hashable, source: Source, n: int, test_size: float, split_seed: int) -> Dataset:
    whole, (train, test) = source.draw(n), _shuffled_split(n, test_size, split_seed)
    features = source.generator.features
    return Dataset(
        key, whole.take(train), whole.take(test), np.concatenate([train, test]),
        _widened(source.generator.frame(source.noise), whole),
        (Axis("x₁"), Axis("x₂")) if features == 2 else (Axis("x"),), Axis("y"),
        tuple("ABCDEFGH"[: source.classes]), source,
    )  # fmt: skip


def table_dataset(key: Hashable, table: Table, test_size: float, split_seed: int) -> Dataset:
    """Standardised in float64, from the training rows alone. A drawing keeps its own scale."""
    x, y = np.array(table.features, dtype=np.float64), np.array(table.target, dtype=np.float64)
    axis: Callable[[str, Floats], Axis] = Axis.standardising
    if table.drawing:
        lots = np.array(table.drawing.lots)
        order = np.argsort(lots, kind="stable")
        train, test = order[lots[order] >= test_size], order[lots[order] < test_size]
        axis = lambda name, _: Axis(name)  # noqa: E731
    else:
        train, test = _shuffled_split(len(y), test_size, split_seed)
    axes = tuple(axis(name, column[train]) for name, column in zip(table.feature_names, x, strict=True))
    target = Axis(table.target_name) if table.classes else axis(table.target_name, y[train])
    coordinates = np.stack([each.to_model(column) for each, column in zip(axes, x, strict=True)])
    whole = Sample(
        Points(coordinates), target.to_model(y), max(2, len(table.classes)) if table.classes else 0
    )
    frame = Frame(*table.drawing.frame) if table.drawing else _enclosing(whole)
    rows = np.concatenate([train, test])
    return Dataset(
        key, whole.take(train), whole.take(test), rows, frame, axes, target, tuple(table.classes or ())
    )
