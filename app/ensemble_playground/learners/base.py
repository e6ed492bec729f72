"""What a learner is, and what it returns."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import iadd
from typing import ClassVar, NamedTuple, Protocol, Self

import numpy as np

from ..core.arrays import Bytes, Floats, Ints
from ..core.messages import Message, Problem, Refusal
from ..core.pacing import checkpoint
from ..core.parameters import Parameters
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import as_scores, class_shares, hard_votes, point_losses

SCORES_AT_ONCE = 500_000
# Time estimates charge at least this for the memory that a fit holds, so that one limit bounds both.
SECONDS_PER_BYTE = 1.4e-8


class Model(Protocol):
    def score(self, points: Points) -> Floats:
        """A new array of shape (channels, points): see `core.scores`."""


class Committee(ABC):
    """Fitted models, scored together. Their average is itself a model."""

    @abstractmethod
    def __len__(self) -> int: ...

    @abstractmethod
    def part(self, start: int, stop: int) -> Committee: ...

    @abstractmethod
    def scores(self, points: Points) -> Floats:
        """Each member's score, with shape (members, channels, points)."""

    @abstractmethod
    def total(self, points: Points, weights: Floats) -> Floats:
        """The weighted sum of the members' scores."""

    def score(self, points: Points) -> Floats:
        total = self.total(points, np.ones(len(self)))
        return np.divide(total, len(self), out=total)

    def totals(self, points: Points, weights: Floats, sizes: Sequence[int]) -> Iterator[Floats]:
        """The weighted sums of the first so many members, for rising sizes. Each overwrites the last."""
        total, done = None, 0
        for size in sizes:
            checkpoint()
            added = self.part(done, size).total(points, weights[done:size])
            total, done = added if total is None else np.add(total, added, out=total), size
            yield total

    def averages(self, sample: Sample, sizes: Sequence[int], losses: Floats) -> Iterator[Floats]:
        """The average of the first so many members, up to all. Adds each member's own losses to `losses`."""
        total = np.zeros(sample.targets.shape)
        for size, scores in enumerate(self.each_score(sample.points), 1):
            total += scores
            losses += point_losses(scores, sample.y, sample.classes)
            if size in sizes:
                yield total * (1 / size)

    def member(self, index: int) -> Committee:
        return self.part(index, index + 1)

    def inner(self, channel: int) -> Model | None:
        """What its first member is made of, for a view that looks inside. None if it is the thing itself."""
        return None

    def hardened(self) -> Committee:
        """The same members, each giving its whole vote to one class."""
        return Models([HardVoter(self.member(index)) for index in range(len(self))])

    def each_score(self, points: Points) -> Iterator[Floats]:
        """Member after member, in bounded memory."""
        batch = max(1, SCORES_AT_ONCE // points.count)
        for start in range(0, len(self), batch):
            checkpoint()
            yield from self.part(start, min(start + batch, len(self))).scores(points)


@dataclass(frozen=True)
class Models(Committee):
    """Members of any kind."""

    models: Sequence[Model]

    def __len__(self) -> int:
        return len(self.models)

    def part(self, start: int, stop: int) -> Committee:
        return Models(self.models[start:stop])

    def inner(self, channel: int) -> Model:
        model = self.models[0]
        return model.model if isinstance(model, HardVoter) else model

    def scores(self, points: Points) -> Floats:
        return np.stack(list(self.each_score(points)))

    def each_score(self, points: Points) -> Iterator[Floats]:
        for model in self.models:
            checkpoint()
            yield model.score(points)

    def total(self, points: Points, weights: Floats) -> Floats:
        each = zip(self.each_score(points), weights, strict=True)
        total: Floats = reduce(iadd, (np.multiply(score, weight, out=score) for score, weight in each))
        return total


@dataclass(frozen=True)
class HardVoter:
    model: Model

    def score(self, points: Points) -> Floats:
        return hard_votes(self.model.score(points))


class Job(NamedTuple):
    """The size of one fit and its scoring, from which its time is estimated."""

    rows: float
    classes: int
    features: int
    points: int  # scattered points to score
    cells: int  # grid cells to score
    combining: bool = False  # whether the features are members' scores


class Learner(Parameters, ABC):
    """Its fields are the settings that it reads."""

    spec: str = ""  # as the link names it: `svm:c=10`
    regresses: ClassVar[bool] = True
    measures_distance: ClassVar[bool] = False  # if so, its inputs need a common scale

    def kind(self, classes: int) -> Message:
        return Message(f"learner.{self.spec.partition(':')[0]}")

    def name(self, classes: int) -> Message:
        """Its kind, with any settings of its own."""
        kind, options = self.kind(classes), self.spec.split(":")[1:]
        return Message("title.with_options", name=kind, options=", ".join(options)) if options else kind

    def suits(self, classes: int) -> bool:
        return bool(classes) or self.regresses

    def misfit(self, classes: int) -> Message:
        return Message("note.needs_numbers" if classes else "note.needs_classes", learner=self.name(classes))

    def for_task(self, classes: int) -> Self:
        if not self.suits(classes):
            raise Refusal(Problem("learner", self.misfit(classes)))
        return self

    @abstractmethod
    def fit(self, sample: Sample, weights: Floats) -> Model:
        """Fit one model. A weight is the number of times that the row was drawn."""

    @abstractmethod
    def seconds(self, job: Job) -> float:
        """A generous estimate, used to turn down work that would take too long."""

    def fit_many(self, sample: Sample, counts: Bytes, seeds: Ints) -> Committee:
        """One model for each row of `counts`. Only randomised learners need the seeds."""
        models = []
        for drawn in counts:
            checkpoint()
            models.append(self.fit(sample, drawn.astype(np.float64)))
        return Models(models)

    def fit_alone(self, sample: Sample) -> Committee:
        """A committee of one, on every row."""
        return Models([self.fit(sample, np.ones(len(sample)))])


@dataclass(frozen=True)
class Constant:
    value: Floats  # (channels, 1)

    def score(self, points: Points) -> Floats:
        return np.repeat(self.value, points.count, axis=1)


@dataclass(frozen=True)
class _Aligned:
    model: Model
    present: Ints
    classes: int

    def score(self, points: Points) -> Floats:
        scores = np.zeros((self.classes, points.count))
        scores[self.present] = class_shares(self.model.score(points))
        return scores


def fit_present_classes(sample: Sample, weights: Floats, fit: Callable[[Sample, Floats], Model]) -> Model:
    """Fit on the classes that were drawn, and give any others a score of zero."""
    present = np.flatnonzero(np.bincount(sample.labels, weights))
    if len(present) == sample.classes:
        return fit(sample, weights)
    if len(present) == 1:
        return Constant(as_scores(present, sample.classes))
    # Rows of a missing class have no weight, so their new label does not matter.
    labels = np.searchsorted(present[:-1], sample.y).astype(np.float64)
    return _Aligned(fit(replace(sample, y=labels, classes=len(present)), weights), present, sample.classes)
