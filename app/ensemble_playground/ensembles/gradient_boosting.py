"""Gradient boosting: each round fits a small tree to the residuals of the sum so far."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from ..core.arrays import Flags, Floats, Ints, Singles, kernel
from ..core.fields import AUTO, choice
from ..core.messages import Message
from ..core.pacing import checkpoint
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import channels_for, softmax
from ..core.seeds import SEED_LIMIT, draw_seeds
from ..learners.base import Committee, Job
from ..learners.tree.fitted import Trees
from ..learners.tree.learner import grow, tree_seconds
from .base import Depths, Sum
from .boosted import TRACKED_ROWS, Boosted, Boosting, Objective
from .divergence import divergence_notes
from .losses import LOSSES, FittedTree, Loss, Progress, clipped, loss_in_effect, misfit_notes
from .sampling import SAMPLE_SHARE

USUAL_RATE = 0.1


@dataclass(frozen=True)
class Rounds(Committee):
    """A member is one round: a tree for each channel, whose leaves hold corrections."""

    channels: list[Trees]

    def __len__(self) -> int:
        return len(self.channels[0])

    def part(self, start: int, stop: int) -> "Rounds":
        return Rounds([trees.part(start, stop) for trees in self.channels])

    def inner(self, channel: int) -> Trees:
        return self.channels[min(channel, len(self.channels) - 1)]

    def scores(self, points: Points) -> Floats:
        return np.concatenate([trees.scores(points) for trees in self.channels], axis=1)

    def total(self, points: Points, weights: Floats) -> Floats:
        return np.concatenate([trees.total(points, weights) for trees in self.channels])


@dataclass
class AdditiveModel(Boosted):
    members: Rounds
    loss: Loss
    classes: int
    residuals: Singles  # (members, channels, tracked rows): what each round was given
    drawn: Flags  # (members, tracked rows)
    corrects, row_weights_are = True, "residuals"

    @property
    def objective(self) -> Objective:
        return Objective(self.loss.name, self.loss.power, self.loss.delta, stops_early=True)

    @property
    def has_capped_steps(self) -> bool:
        return any(np.abs(trees.value).max() >= self.loss.largest_step for trees in self.members.channels)

    def staged_losses(self, sample: Sample, sizes: Sequence[int]) -> Iterator[tuple[Floats, Floats]]:
        totals = self.members.totals(sample.points, self.weights, sizes)
        for size, total in zip(sizes, totals, strict=True):
            yield self.finish(total, size), self.loss.each(sample.targets, total + self.loss.start)

    def first(self, size: int) -> Self:
        return replace(super().first(size), residuals=self.residuals[:size], drawn=self.drawn[:size])

    def row_weights(self, index: int) -> Floats | None:
        """Rows are never reweighted. At most, some are left out."""
        drawn = self.with_held_out(self.drawn[index].astype(np.float64))
        return None if drawn.all() else drawn

    def round_residuals(self, index: int) -> Floats:
        """What a round's trees were fitted to, as (channels, tracked rows)."""
        return np.asarray(self.residuals[index], np.float64)

    def as_sum(self) -> Sum:
        return Sum(self.loss.start[:, 0], self.weights, log_odds=bool(self.classes))

    def finish(self, total: Floats, size: int) -> Floats:
        return softmax(total + self.loss.start) if self.classes else total + self.loss.start

    def opinion(self, member_scores: Floats) -> Floats:
        """Which way this round pushes: from even odds, or from the first guess."""
        return softmax(member_scores.copy()) if self.classes else member_scores + self.loss.start

    def rule(self) -> Message:
        return self.loss.rule()


class Round(NamedTuple):
    trees: list[Trees]  # one for each channel
    residuals: Singles  # this and the next are of the tracked rows
    drawn: Flags
    error: float  # on the training rows, afterwards


@kernel
def _select_rows(chances: Floats, wanted: int) -> Floats:
    """1 for exactly so many rows. Each is taken with probability (still wanted) / (still to come)."""
    drawn = np.zeros(len(chances))
    for row in range(len(chances)):
        taken = chances[row] * (len(chances) - row) < wanted
        drawn[row] = taken
        wanted -= taken
    return drawn


class GradientBoosting(Boosting):
    sample_share: float | None = SAMPLE_SHARE
    loss: str = choice(AUTO, [AUTO, *LOSSES])
    auto_depth = Depths(classes=3, regression=3)

    @property
    def rate(self) -> float:
        return self.learning_rate or USUAL_RATE

    def draws(self, rows: int, channels: int) -> Iterator[tuple[Floats, Ints]]:
        """Each round's rows and its trees' random states, in the order in which scikit-learn draws them."""
        if (share := self.sample_share or 1) == 1:
            every_row, states = np.ones(rows), draw_seeds(self.model_seed, self.trees * channels)
            yield from ((every_row, each) for each in states.reshape(self.trees, channels, 1))
            return
        random = np.random.RandomState(self.model_seed)
        for _ in range(self.trees):
            drawn = _select_rows(random.random_sample(rows), max(1, int(share * rows)))
            yield drawn, np.array([[random.randint(SEED_LIMIT)] for _ in range(channels)], np.int64)

    def rounds(self, sample: Sample, loss: Loss) -> Iterator[Round]:
        depth, rate = self.tree_depth(sample.classes), self.rate
        sums = np.repeat(loss.start, len(sample), axis=1)
        scores = softmax(sums.copy()) if sample.classes else sums
        for drawn, states in self.draws(len(sample), len(sums)):
            checkpoint()
            now, trees = Progress(sample.targets, sums, scores, drawn), []
            residuals = loss.residuals(now)
            for channel, residual in enumerate(residuals):
                tree = grow(Sample(sample.points, residual, 0), drawn[None], states[channel], depth=depth)
                leaves = tree.leaves(sample.points)
                steps = loss.steps(now, FittedTree(channel, residual, tree, leaves))
                tree.value[:, 0] = steps = clipped(steps, loss.largest_step)
                sums[channel] += rate * steps[leaves]
                trees.append(tree)
            scores = softmax(sums.copy()) if sample.classes else sums
            given = residuals[:, :TRACKED_ROWS].astype(np.float32)
            yield Round(trees, given, drawn[:TRACKED_ROWS] > 0, loss.error(scores, sample))

    def boost(self, sample: Sample) -> AdditiveModel:
        loss = LOSSES[loss_in_effect(self.loss, sample.classes)](sample)
        trees, residuals, drawn, errors = zip(*self.rounds(sample, loss), strict=True)
        members = Rounds([Trees.joined(channel) for channel in zip(*trees, strict=True)])
        constant = None if sample.classes else loss.error(np.repeat(loss.start, len(sample), axis=1), sample)
        notes = misfit_notes(self.loss, sample.classes)
        notes += divergence_notes(dict(enumerate(errors, 1)), self.rate, sample, constant)
        return AdditiveModel(
            members, np.full(self.trees, self.rate), loss, sample.classes, np.array(residuals),
            np.array(drawn), learning_rate=self.rate, notes=notes,
        )  # fmt: skip

    def seconds(self, job: Job) -> float:
        depth = self.tree_depth(job.classes)
        each = 1e-4 + 1e-8 * (2 + depth) * job.rows + tree_seconds(job._replace(classes=0), depth)
        if loss_in_effect(self.loss, job.classes) in ("absolute", "huber"):
            each += 6e-8 * job.rows  # for the medians
        if self.early_stopping:
            each += 5e-5 + 2e-8 * job.rows
        return self.trees * channels_for(job.classes) * each

    def title(self, classes: int) -> Message:
        return Message("title.gradient_boosting", count=self.trees)
