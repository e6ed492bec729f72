"""Blending: a weighted sum of the members' scores, with equal weights or learned ones."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from ..core.arrays import Floats
from ..core.messages import Message
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import hard_votes
from ..learners.base import Job
from .base import Method
from .combined import Combined
from .held_out import HeldOut, fit_and_hold_out, held_out_seconds, leak_notes
from .lineup import lineup_for, lineup_seconds, lineup_settings

if TYPE_CHECKING:
    from ..settings import Panel

LEAST_L2 = 1e-8  # identical members still need one answer


def ridge_weights(scores: Floats, targets: Floats, panel: Panel) -> tuple[Floats, Floats]:
    """Least squares with an L2 penalty: one weight for each member, one intercept for each channel."""
    mean_scores = scores.mean(axis=2, keepdims=True) * panel.intercept
    mean_targets = targets.mean(axis=1, keepdims=True) * panel.intercept
    inputs, wanted = (scores - mean_scores).reshape(len(scores), -1), (targets - mean_targets).ravel()
    gram = inputs @ inputs.T
    gram[np.diag_indices(len(gram))] += max(panel.l2, LEAST_L2, 1e-12 * gram.trace())
    if panel.non_negative:
        from scipy.optimize import nnls  # slow to import, and seldom needed

        root = cholesky(gram)
        weights = nnls(root, solve_triangular(root, inputs @ wanted, trans="T"), maxiter=50 * len(gram))[0]
    else:
        weights = np.linalg.solve(gram, inputs @ wanted)
    return weights, mean_targets - np.tensordot(weights, mean_scores, 1)


@dataclass
class Blend(Combined):
    panel: Panel
    vote: str  # "linear", or how a uniform blend votes: "soft", "hard" or "mean"
    intercept: Floats | float = 0.0

    def learned(self) -> Self:
        weights = self.kept / self.kept.sum()
        if self.vote != "linear" or not self.held_out:
            return replace(self, weights=weights)
        scores, targets = self.held_out.scores[self.kept], self.held_out.sample.targets
        weights[self.kept], intercept = ridge_weights(scores, targets, self.panel)
        return replace(self, weights=weights, intercept=intercept)

    def merge(self, scores: Floats) -> Floats:
        return np.add(np.tensordot(self.weights, scores, 1), self.intercept)

    def score(self, points: Points) -> Floats:
        return np.add(self.members.total(points, self.weights), self.intercept)

    def rule(self) -> Message:
        return Message(f"rule.{self.vote}")


def _holds_out(panel: Panel) -> bool:
    return panel.blend == "linear" or panel.keep is not None


class Blending(Method):
    def fit(self, sample: Sample, panel: Panel) -> Blend:
        lineup, held_out = lineup_for(sample, panel), None
        if _holds_out(panel):
            members, held_out = fit_and_hold_out(lineup, sample, panel)
            kept, notes = held_out.best(panel.keep), lineup.notes + leak_notes(panel)
        else:
            members = lineup.fit(np.ones(len(sample), np.bool_))
            kept, notes = np.ones(len(members), np.bool_), lineup.notes
        vote = "linear" if panel.blend == "linear" else panel.vote if sample.classes else "mean"
        if vote == "hard":
            members = members.hardened()
            held_out = held_out and HeldOut(np.stack(list(map(hard_votes, held_out.scores))), held_out.sample)
        blend = Blend(members, np.ones(len(members)), lineup.names, held_out, kept, panel, vote, notes=notes)
        return blend.learned()

    def uses(self, panel: Panel) -> tuple[str, ...]:
        rule = ("l2", "intercept", "non_negative") if panel.blend == "linear" else ("vote",)
        source = ("weights_from",) if _holds_out(panel) else ()
        return ("blend", *rule, *source, "keep", *lineup_settings(panel))

    def seconds(self, job: Job, panel: Panel) -> float:
        return held_out_seconds(job, panel) if _holds_out(panel) else lineup_seconds(job, panel)

    def title(self, panel: Panel, classes: int) -> Message:
        return Message(f"title.{panel.blend}_blend")
