"""Members' scores on rows that they were not fitted on: what a combiner learns from."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..core.arrays import Flags, Floats, Ints
from ..core.messages import Message, Refusal
from ..core.sample import Sample
from ..core.scores import channels_for, mean_loss
from ..learners.base import SECONDS_PER_BYTE, Committee, Job
from .lineup import Lineup, lineup_seconds, lineup_size

if TYPE_CHECKING:
    from ..settings import Panel

FOLDS = 5
HOLD_OUT_EVERY = 3  # the hold-out set is the last third of the shuffled training rows


@dataclass(frozen=True)
class HeldOut:
    scores: Floats  # (members, channels, rows)
    sample: Sample

    def errors(self) -> Floats:
        return np.array([mean_loss(score, self.sample.y, self.sample.classes) for score in self.scores])

    def best(self, keep: int | None) -> Flags:
        """The members with the lowest held-out error; earlier ones win ties."""
        chosen = np.zeros(len(self.scores), np.bool_)
        chosen[np.argsort(self.errors(), kind="stable")[:keep] if keep else slice(None)] = True
        return chosen


def fold_numbers(sample: Sample) -> Ints:
    """scikit-learn's unshuffled `StratifiedKFold`, except that a rare class is no error."""
    groups = sample.labels if sample.classes else np.zeros(len(sample), np.int64)
    folds, dealt = np.empty(len(sample), np.int64), 0
    for group in groups[np.sort(np.unique(groups, return_index=True)[1])]:
        rows = np.flatnonzero(groups == group)
        folds[rows] = np.sort(np.arange(dealt, dealt + len(rows)) % FOLDS)
        dealt += len(rows)
    return folds


def fit_and_hold_out(lineup: Lineup, sample: Sample, panel: Panel) -> tuple[Committee, HeldOut]:
    """The members that will predict, and the scores from which to learn how to combine them."""
    everything = np.ones(len(sample), np.bool_)
    if panel.weights_from == "training":
        members = lineup.fit(everything)
        return members, HeldOut(members.scores(sample.points), sample)
    if len(sample) < FOLDS:
        raise Refusal.of("n", "note.too_few_to_hold_out", least=FOLDS)
    if panel.weights_from == "folds":
        scores = np.empty((len(lineup.names), channels_for(sample.classes), len(sample)))
        folds = fold_numbers(sample)
        for fold in range(FOLDS):
            held = folds == fold
            scores[:, :, held] = lineup.fit(~held).scores(sample.take(held).points)
        return lineup.fit(everything), HeldOut(scores, sample)
    held = np.arange(len(sample)) >= len(sample) - len(sample) // HOLD_OUT_EVERY
    members, rest = lineup.fit(~held), sample.take(held)
    scores = members.scores(rest.points)
    return lineup.fit(everything) if panel.weights_from == "holdout_refit" else members, HeldOut(scores, rest)


def leak_notes(panel: Panel) -> list[Message]:
    return [Message("note.leak")] if panel.weights_from == "training" else []


def held_out_seconds(job: Job, panel: Panel) -> float:
    """The time to fit the members for holding out and for use, and to weigh their scores."""
    fits = {"folds": FOLDS, "holdout_refit": 1}.get(panel.weights_from, 0)
    extra = job._replace(rows=job.rows * (1 - 1 / FOLDS), points=int(job.rows) // FOLDS, cells=0)
    scores = lineup_size(panel) * channels_for(job.classes) * job.rows
    # Three copies of the held-out scores are alive while they are weighed.
    return lineup_seconds(job, panel) + fits * lineup_seconds(extra, panel) + 24 * SECONDS_PER_BYTE * scores
