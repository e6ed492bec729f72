"""AdaBoost: each round fits the rows that earlier rounds got wrong, and earns a weight α.

Classes use SAMME, and numbers use AdaBoost.R2, both as in scikit-learn.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np

from ..core.arrays import Floats, Singles
from ..core.fields import AUTO
from ..core.messages import Message
from ..core.pacing import checkpoint
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import TIE, class_shares, mean_loss, winners
from ..core.seeds import SEED_LIMIT, draw_seeds, next_seeds
from ..learners.base import Job
from ..learners.tree.fitted import Trees
from ..learners.tree.learner import grow, tree_seconds
from .base import Depths, Sum
from .boosted import TRACKED_ROWS, VALIDATE_EVERY, Boosted, Boosting, Objective
from .divergence import divergence_notes, telling_rounds
from .losses import LARGEST_EXPONENT

LEAST_WEIGHT = np.finfo(np.float64).eps


def _chance(rivals: int) -> float:
    """The weighted error of guessing, which a round has to beat."""
    return rivals / (rivals + 1) - TIE


@dataclass
class Reweighted(Boosted):
    weights_by_round: Singles  # (members, tracked rows): each row's weight in each round
    totals_after: Sequence[float]  # each round's sum of grown weights, before they are scaled back to 1
    rivals: int  # wrong classes; 1 in regression
    row_weights_are = "weights"

    def first(self, size: int) -> Self:
        return replace(super().first(size), weights_by_round=self.weights_by_round[:size])

    def row_weights(self, index: int) -> Floats:
        weights = self.weights_by_round[index].astype(np.float64)
        return self.with_held_out(np.maximum(weights / (weights.mean() or 1.0), 1e-3))

    def earned_alpha(self, index: int) -> bool:
        """A perfect or lone round has weight 1, whatever the formula says."""
        assert self.round_errors is not None
        return bool(0 < self.round_errors[index] < _chance(self.rivals))


class WeightedVote(Reweighted):
    @property
    def objective(self) -> Objective:
        return Objective("exponential")

    def staged_losses(self, sample: Sample, sizes: Sequence[int]) -> Iterator[tuple[Floats, Floats]]:
        """SAMME's exponential loss. For two classes it is exp(−y·f), with f half of the sum of ±α."""
        for size, scores in zip(sizes, self.staged(sample.points, sizes), strict=True):
            right = class_shares(scores)[sample.labels, np.arange(len(sample))]
            exponent = self.weights[:size].sum() * (1 / (self.rivals + 1) - right)
            yield scores, np.exp(np.minimum(exponent, LARGEST_EXPONENT))

    def as_sum(self) -> Sum:
        return Sum(0.0, self.weights, float(self.weights.sum()))

    def rule(self) -> Message:
        return Message("rule.weighted_vote")


@dataclass
class WeightedMedian(Reweighted):
    members: Trees
    accumulates = False

    def staged(self, points: Points, sizes: Sequence[int]) -> Iterator[Floats]:
        for size in sizes:
            checkpoint()
            yield self.members.part(0, size).median(points, self.weights[:size])

    def as_sum(self) -> None:
        return None

    def rule(self) -> Message:
        return Message("rule.median")


class Attempt(NamedTuple):
    tree: Trees
    losses: Floats  # for each row, from 0 (right) to 1 (as wrong as any)


class Round(NamedTuple):
    tree: Trees
    row_weights: Singles  # of the tracked rows
    error: float
    alpha: float  # 0 if it was no better than chance
    total: float  # of the weights, once they have grown


class Samme:
    def __init__(self, sample: Sample, method: Boosting) -> None:
        self.sample, self.depth = sample, method.tree_depth(sample.classes)
        self.rivals = max(1, len(np.unique(sample.labels)) - 1)  # wrong classes
        self.states = iter(next_seeds(draw_seeds(method.model_seed, method.trees))[:, None])

    def attempt(self, weights: Floats) -> Attempt:
        tree = grow(self.sample, weights[None], next(self.states), depth=self.depth)
        answers = winners(np.ascontiguousarray(tree.value.T))[tree.leaves(self.sample.points)]
        return Attempt(tree, (answers != self.sample.labels).astype(np.float64))

    def growth(self, losses: Floats, factor: float) -> Floats:
        # No `exp`, whose last bit differs between processors and would decide between tied splits.
        return np.where(losses, factor, 1.0)


class R2:
    rivals = 1

    def __init__(self, sample: Sample, method: Boosting) -> None:
        self.sample, self.depth = sample, method.tree_depth(0)
        self.random = np.random.RandomState(method.model_seed)

    def attempt(self, weights: Floats) -> Attempt:
        rows, state = len(weights), next_seeds(np.array([self.random.randint(SEED_LIMIT)], np.int64))
        # The draws of `RandomState.choice`, without its checks; sorted, they are quicker to look up.
        edges, draws = weights.cumsum(), np.sort(self.random.random_sample(rows))
        counts = np.bincount((edges / edges[-1]).searchsorted(draws, "right"), minlength=rows)
        tree = grow(self.sample, counts[None].astype(np.float64), state, depth=self.depth)
        misses = np.abs(tree.value[tree.leaves(self.sample.points), 0] - self.sample.y)
        worst = misses.max()
        return Attempt(tree, misses / worst if worst > 1e-12 else np.zeros(rows))

    def growth(self, losses: Floats, factor: float) -> Floats:
        return np.power(factor, losses)


def _usable(rounds: list[Round]) -> tuple[list[Round], list[Message]]:
    """The rounds that vote, and why there are no more. A perfect or lone round has weight 1."""
    *earlier, last = rounds
    if last.alpha:
        return rounds, []
    reason = "perfect" if last.error <= 0 else "no_edge" if earlier else "no_start"
    kept = earlier if reason == "no_edge" else [*earlier, last._replace(alpha=1.0)]
    return kept, [Message(f"note.boosting_{reason}", round=len(rounds))]


class AdaBoost(Boosting):
    auto_depth = Depths(classes=1, regression=3)

    @property
    def rate(self) -> float:
        return self.learning_rate or 1.0

    def rounds(self, rule: Samme | R2) -> Iterator[Round]:
        chance, weights = _chance(rule.rivals), np.full(len(rule.sample), 1 / len(rule.sample))
        for _ in range(self.trees):
            checkpoint()
            weights = np.maximum(weights, LEAST_WEIGHT)
            tree, losses = rule.attempt(weights)
            error = float((weights * losses).sum())
            factor = (rule.rivals * (1 - error) / error) ** self.rate if 0 < error < chance else 1.0
            grown = weights * rule.growth(losses, factor)
            total = float(grown.sum())
            yield Round(tree, weights[:TRACKED_ROWS].astype(np.float32), error, math.log(factor), total)
            if factor == 1:
                return
            weights = grown / total

    def boost(self, sample: Sample) -> Boosted:
        rule = Samme(sample, self) if sample.classes else R2(sample, self)
        rounds, notes = _usable(list(self.rounds(rule)))
        trees, row_weights, errors, alphas, totals = zip(*rounds, strict=True)
        members, record = Trees.joined(trees), (np.array(alphas), np.stack(row_weights), totals, rule.rivals)
        facts: dict[str, Any] = {"notes": notes, "round_errors": np.array(errors), "learning_rate": self.rate}
        model = (
            WeightedVote(members.hardened(), *record, **facts)
            if sample.classes
            else WeightedMedian(members, *record, **facts)
        )
        if self.rate > 1:  # up to there, its error wobbles and does no harm
            sizes = telling_rounds(len(members))
            wrong = (
                mean_loss(scores, sample.y, sample.classes) for scores in model.staged(sample.points, sizes)
            )
            model.notes += divergence_notes(dict(zip(sizes, wrong, strict=True)), self.rate, sample)
        return model

    def notes_on_unread(self, settings: Mapping[str, Any], classes: int) -> list[Message]:
        unread = {
            "note.adaboost_share": (settings["sample_share"] or 1) < 1,
            "note.adaboost_loss": classes and settings["loss"] not in (AUTO, "exponential"),
            "note.adaboost_r2_loss": not classes and settings["loss"] != AUTO,
        }
        return [Message(key) for key, applies in unread.items() if applies]

    def seconds(self, job: Job) -> float:
        depth = self.tree_depth(job.classes)
        medians = 0 if job.classes else 5e-10 * (1 + depth) * (8 * job.points + job.cells) + 1e-7 * job.rows
        each = 1e-4 + 1e-8 * depth * job.rows + tree_seconds(job, depth) + medians
        if self.early_stopping:  # a median starts afresh at every round
            held = job.rows / VALIDATE_EVERY
            leaves, per_row = min(job.rows, 1 << depth), 2e-9 if job.features <= 2 else 2e-8
            each += 1e-4 + 1e-7 * held
            each += 0 if job.classes else self.trees / 2 * (2e-7 * leaves + per_row * depth * held)
        return self.trees * each

    def title(self, classes: int) -> Message:
        return Message("title.adaboost", count=self.trees)
