"""The map as something to cut: only its own columns count, and cuts are written in their units."""

import math
from collections.abc import Sequence

import numpy as np

from .core.arrays import Floats
from .core.fields import spelled
from .core.lazy import cached_property
from .core.messages import Refusal
from .core.points import Grid, Points
from .core.sample import Sample
from .data.plane import Plane
from .learners.tree.by_hand import Question, Region

AXES = "xy"
MOST_STOPS = 300  # along an axis, which is about one for each pixel of a phone's map


class CuttingBoard:
    def __init__(self, plane: Plane) -> None:
        if plane.has_bands:
            raise Refusal.of("view", "grow.needs_numbers")
        if not len(plane.dataset.train):
            raise Refusal.of("data", "note.no_points")
        self.plane, self.dataset, self.columns = plane, plane.dataset, plane.columns

    def projected(self, sample: Sample) -> Sample:
        features = [column.first for column in self.columns]
        if features == list(range(sample.points.features)):
            return sample  # with the orderings that it has already
        coordinates = sample.points.coordinates[features]
        return Sample(Points(coordinates, self.dataset.precise), sample.y, sample.classes)

    @cached_property
    def everything(self) -> Points:
        return self.projected(self.dataset.everything).points

    @cached_property
    def evaluation(self) -> Sample:
        return self.projected(self.dataset.evaluation)

    def cells(self, resolution: int) -> Points:
        xs, ys = self.plane.frame.centres(resolution)
        return (
            Grid(xs, ys, self.dataset.precise) if self.columns[1:] else Points(xs[None], self.dataset.precise)
        )

    def uncut(self, sample: Sample) -> Region:
        return Region.root(self.projected(sample), np.array([column.extent for column in self.columns]))

    def to_units(self, feature: int, values: Floats | float) -> Floats:
        return self.columns[feature].axis.to_units(np.asarray(values))

    def thresholds(self, feature: int, values: Floats | Sequence[float]) -> Floats:
        """Rounded as the points are, so that a point at exactly 3 answers yes to "at most 3?"."""
        scaled = self.columns[feature].axis.to_model(np.asarray(values, np.float64))
        return Points(scaled[None], self.dataset.precise).cut_values[0]  # type: ignore[no-any-return]

    def make(self, tree: Region, cut: str) -> Region | None:
        """Make a cut as a link spells it, and return the rectangle that it divided. None if it misses."""
        axis, *values = cut.split(":")
        features = range(len(self.columns))
        spot = [float(self.thresholds(feature, [float(values[feature])])[0]) for feature in features]
        return tree.cut_at(spot, AXES.index(axis)) if AXES.index(axis) in features else None

    def _rounded(self, feature: int, threshold: float) -> float:
        """In units, with the fewest digits that leave every point on its side."""
        values, exact = self.everything.cut_values[feature], float(self.to_units(feature, threshold))
        lefts = np.count_nonzero(values <= threshold)
        for digits in range(3, 17):
            short = float(f"{exact:.{digits}g}")
            if np.count_nonzero(values <= self.thresholds(feature, [short])[0]) == lefts:
                return short
        return exact

    def spelling(self, region: Region, question: Question) -> str:
        """The cut that asks this question of this rectangle."""
        spot = region.box.mean(axis=1)
        spot[question.feature] = question.threshold
        across, up, *_ = *(self._rounded(feature, value) for feature, value in enumerate(spot)), 0.0
        return f"{AXES[question.feature]}:{spelled(across)}:{spelled(up)}"

    def stops(self, region: Region, feature: int) -> Floats:
        """The round values inside a rectangle, in units, at which a pointer may cut it."""
        span = float(np.ptp(self.to_units(feature, np.array(self.columns[feature].extent))))
        places = 2 - math.floor(math.log10(span))
        step = next(size for size in (1, 2, 5) if span * 10.0**places <= size * MOST_STOPS) / 10.0**places
        low, high = region.box[feature]
        first, last = self.to_units(feature, region.box[feature]) // step
        values = np.unique(((first + np.arange(last - first + 2)) * step).round(places)) + 0.0
        thresholds = self.thresholds(feature, values)
        return np.asarray(values[(low < thresholds) & (thresholds < high)])
