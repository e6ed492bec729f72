"""Bagging: resample the training set, fit one member on each sample, and let them vote."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from ..core.arrays import Bytes, Ints
from ..core.messages import Message
from ..core.sample import Sample
from ..core.seeds import next_seeds
from ..learners.base import Committee, Job, Learner
from .base import LEARNER, VOTE, Ensemble, Method
from .sampling import Samples


@dataclass
class Bagged(Ensemble):
    vote: str  # "soft", "hard" or, for regression, "mean"

    def rule(self) -> Message:
        return Message(f"rule.{self.vote}")

    def first(self, count: int) -> Self:
        """Those members alone."""
        bags = None if self.bags is None else self.bags[:count]
        return replace(self, members=self.members.part(0, count), weights=self.weights[:count], bags=bags)


def voting(members: Committee, vote: str, sample: Sample) -> tuple[Committee, str]:
    """The members as they vote, and the rule's name. Numbers are always averaged."""
    vote = vote if sample.classes else "mean"
    return members.hardened() if vote == "hard" else members, vote


class Bagging(Method):
    learner: Learner = LEARNER
    samples: Samples
    vote: str = VOTE
    can_be_member = True

    def fit(self, sample: Sample) -> Bagged:
        bags, seeds = self.samples.draw(len(sample))
        members, vote = voting(self.fit_members(sample, bags, seeds), self.vote, sample)
        notes = [Message("note.few_parts", parts=len(bags))] if len(bags) < self.samples.trees else []
        return Bagged(members, np.ones(len(members)), vote, bags=bags, notes=notes)

    def fit_members(self, sample: Sample, bags: Bytes, seeds: Ints) -> Committee:
        return self.learner.for_task(sample.classes).fit_many(sample, bags, next_seeds(seeds))

    def seconds(self, job: Job) -> float:
        # Hard votes among many classes are a second, large copy of the members' answers.
        return self.samples.seconds(self.learner, job) * (2 if self.vote == "hard" and job.classes > 2 else 1)

    def title(self, classes: int) -> Message:
        if self.learner.spec == "tree":
            return Message("title.bagged_trees", count=self.samples.trees)
        return Message("title.bagged", count=self.samples.trees, learner=self.learner.name(classes))
