"""What gradient boosting minimises. A loss gives the first guess, the residuals, and each leaf's step.

For classes the running sum is in log-odds, whichever the loss. The rules are scikit-learn's.
"""

import math
from abc import ABC, abstractmethod
from typing import ClassVar, NamedTuple

import numpy as np

from ..core.arrays import Floats, Ints, kernel
from ..core.fields import AUTO
from ..core.messages import Message
from ..core.sample import Sample
from ..core.scores import mean_loss
from ..learners.tree.fitted import Trees

# In log-odds, or in ranges of the target. A diverging fit would otherwise swamp the sums on the grid.
LARGEST_STEP = 1e4
LARGEST_EXPONENT = 80  # a diverging fit's residuals must still fit in float32
HUBER_SHARE = 0.9  # of the residuals are within δ


def clipped(values: Floats, reach: float) -> Floats:
    """`np.clip` takes several times as long on a few numbers."""
    return np.minimum(np.maximum(values, -reach), reach)


class Progress(NamedTuple):
    """Where the training rows stand when a round begins. The first three are (channels, rows)."""

    targets: Floats
    sums: Floats
    scores: Floats  # class shares, or the sums themselves
    drawn: Floats  # 1 for each row that the round may learn from, and 0 for the rest


class FittedTree(NamedTuple):
    """A tree that was fitted to one channel's residuals."""

    channel: int
    residuals: Floats
    tree: Trees
    leaves: Ints  # of each training row


class Loss(ABC):
    name: ClassVar[str]
    power: ClassVar[int] = 0  # of the target's units, in which it is measured
    delta: float | None = None

    def __init__(self, sample: Sample) -> None:
        self.start = self.first_guess(sample)  # (channels, 1)
        self.largest_step = LARGEST_STEP * (1.0 if sample.classes else float(np.ptp(sample.y)) or 1.0)

    @staticmethod
    def suits(classes: int) -> bool:
        return not classes

    @abstractmethod
    def first_guess(self, sample: Sample) -> Floats:
        """The constant with the least loss."""

    @abstractmethod
    def each(self, targets: Floats, sums: Floats) -> Floats:
        """The loss at each point."""

    def residuals(self, now: Progress) -> Floats:
        """The negative gradient."""
        return now.targets - now.scores

    def steps(self, now: Progress, fitted: FittedTree) -> Floats:
        """For each leaf, what to add to the sum there."""
        return fitted.tree.value[:, 0]

    def error(self, scores: Floats, sample: Sample) -> float:
        """What has to come down if the fit is to converge."""
        return mean_loss(scores, sample.y, sample.classes)

    def rule(self) -> Message:
        return Message("rule.corrections")


def _newton_steps(fitted: FittedTree, curvatures: Floats, damping: float) -> Floats:
    """Each leaf's sum of residuals over its sum of second derivatives."""
    tree = fitted.tree
    curvature = np.bincount(fitted.leaves, curvatures, len(tree.weight))
    return tree.value[:, 0] * tree.weight * damping / np.where(curvature > 1e-150, curvature, np.inf)


class LogLoss(Loss):
    name = "log"

    @staticmethod
    def suits(classes: int) -> bool:
        return bool(classes)

    def first_guess(self, sample: Sample) -> Floats:
        mean: Floats = sample.targets.mean(axis=1, keepdims=True).clip(1e-15, 1 - 1e-15)
        return np.log(mean / (1 - mean)) if len(mean) == 1 else np.log(mean) - np.log(mean).mean()

    def each(self, targets: Floats, sums: Floats) -> Floats:
        every_class = np.logaddexp(0, sums[0]) if len(sums) == 1 else np.logaddexp.reduce(sums)
        return np.asarray(every_class - (targets * sums).sum(axis=0))

    def steps(self, now: Progress, fitted: FittedTree) -> Floats:
        shares, channels = now.scores[fitted.channel], len(now.scores)
        damping = (channels - 1) / channels if channels > 1 else 1.0
        return _newton_steps(fitted, shares * (1 - shares) * now.drawn, damping)

    def rule(self) -> Message:
        return Message("rule.log_odds")


class ExponentialLoss(LogLoss):
    """exp(−y·f), with y = ±1 and f half of the log-odds: what AdaBoost minimises."""

    name = "exponential"

    @staticmethod
    def suits(classes: int) -> bool:
        return classes == 2

    def each(self, targets: Floats, sums: Floats) -> Floats:
        return np.asarray(np.exp(np.minimum((0.5 - targets[0]) * sums[0], LARGEST_EXPONENT)))

    def residuals(self, now: Progress) -> Floats:
        return (2 * now.targets - 1) * self.each(now.targets, now.sums)

    def steps(self, now: Progress, fitted: FittedTree) -> Floats:
        return _newton_steps(fitted, np.abs(fitted.residuals) * now.drawn, 2.0)


class SquaredLoss(Loss):
    name, power = "squared", 2

    def first_guess(self, sample: Sample) -> Floats:
        return np.asarray(sample.targets.mean(axis=1, keepdims=True))

    def each(self, targets: Floats, sums: Floats) -> Floats:
        return np.asarray(np.square(targets[0] - sums[0]))


@kernel
def _leaf_medians(values: Floats, rising: Ints, leaves: Ints, drawn: Floats, counts: Floats) -> Floats:
    """Of the drawn rows, of which each node has `counts`. Of two middle values, the lower."""
    medians, passed = np.zeros(len(counts)), np.zeros(len(counts))
    for row in rising:
        leaf = leaves[row]
        if drawn[row] and 2 * passed[leaf] < counts[leaf]:
            medians[leaf] = values[row]
            passed[leaf] += 1
    return medians


class AbsoluteLoss(Loss):
    name, power = "absolute", 1

    def first_guess(self, sample: Sample) -> Floats:
        return np.asarray(np.median(sample.targets, axis=1, keepdims=True))

    def each(self, targets: Floats, sums: Floats) -> Floats:
        return np.asarray(np.abs(targets[0] - sums[0]))

    def residuals(self, now: Progress) -> Floats:
        return np.where(now.targets >= now.sums, 1.0, -1.0)

    def steps(self, now: Progress, fitted: FittedTree) -> Floats:
        misses = now.targets[0] - now.sums[0]
        return _leaf_medians(misses, misses.argsort(), fitted.leaves, now.drawn, fitted.tree.weight)

    def error(self, scores: Floats, sample: Sample) -> float:
        """Outliers, which it is meant to leave alone, would keep the squared error high."""
        return float(np.abs(sample.y - scores[0]).sum()) / len(sample)

    def rule(self) -> Message:
        return Message("rule.corrections_to_median")


def _huber_delta(misses: Floats) -> float:
    rank = math.ceil(HUBER_SHARE * len(misses)) - 1
    return float(np.partition(np.abs(misses), rank)[rank])


def huber(misses: Floats, delta: float) -> Floats:
    """Half of the square within δ, and a straight line beyond."""
    within = np.minimum(np.abs(misses), delta)
    return np.asarray(within * (np.abs(misses) - within / 2))


class HuberLoss(AbsoluteLoss):
    """Each round finds its own δ. To be compared, all rounds are measured with that of the first guess."""

    name, power = "huber", 2
    delta: float

    def __init__(self, sample: Sample) -> None:
        super().__init__(sample)
        self.delta = _huber_delta(sample.y - self.start[0])

    def each(self, targets: Floats, sums: Floats) -> Floats:
        return huber(targets[0] - sums[0], self.delta)

    def residuals(self, now: Progress) -> Floats:
        misses = now.targets - now.sums
        delta = _huber_delta(misses[0])
        return clipped(misses, delta)

    def steps(self, now: Progress, fitted: FittedTree) -> Floats:
        """From the median, one step towards the mean."""
        medians, delta = super().steps(now, fitted), np.abs(fitted.residuals).max()
        beyond = now.targets[0] - now.sums[0] - medians[fitted.leaves]
        pulls = clipped(beyond, delta) * now.drawn
        return medians + np.bincount(fitted.leaves, pulls, len(medians)) / fitted.tree.weight


LOSSES: dict[str, type[Loss]] = {
    loss.name: loss for loss in (LogLoss, ExponentialLoss, SquaredLoss, AbsoluteLoss, HuberLoss)
}


def loss_in_effect(wanted: str, classes: int) -> str:
    """On auto, and in place of one that does not suit the task, the usual one."""
    return wanted if wanted != AUTO and LOSSES[wanted].suits(classes) else "log" if classes else "squared"


def misfit_notes(wanted: str, classes: int) -> list[Message]:
    used = loss_in_effect(wanted, classes)
    if wanted in (AUTO, used):
        return []
    need = "classes" if not classes else "two_classes" if wanted == "exponential" else "numbers"
    return [
        Message(f"note.loss_needs_{need}", loss=Message(f"losses.{wanted}"), used=Message(f"losses.{used}"))
    ]
