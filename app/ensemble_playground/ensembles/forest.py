"""The random forest: bagged trees that choose among k random features at each node."""

import math

import numpy as np

from ..core.arrays import Bytes, Ints
from ..core.fields import whole
from ..core.messages import Message
from ..core.parameters import MODEL_SEED
from ..core.sample import Sample
from ..core.seeds import draw_seeds
from ..learners.base import Committee, Job
from ..learners.tree.learner import Tree
from .bagging import Bagged, Bagging, voting
from .base import VOTE, Method
from .sampling import TREES

FEATURES = whole(None, 1, 298, slider_high=30)


def features_per_node(wanted: int | None, features: int, classes: int) -> int:
    """k. On auto it is √d for classes and d/3 for regression, rounded down."""
    return max(1, min(features, wanted or (math.isqrt(features) if classes else features // 3)))


def _searching_k(job: Job, wanted: int | None) -> Job:
    """A feature that is not searched is still kept in order, which is under half of the work."""
    k = features_per_node(wanted, job.features, job.classes)
    return job._replace(features=max(min(job.features, 3), math.ceil(0.6 * k + 0.4 * job.features)))


class Decorrelated(Bagged):
    decorrelates = True


class Forest(Bagging):
    learner: Tree
    features: int | None = FEATURES

    def fit(self, sample: Sample) -> Bagged:
        return Decorrelated(**vars(super().fit(sample)))

    def fit_members(self, sample: Sample, bags: Bytes, seeds: Ints) -> Committee:
        k = features_per_node(self.features, sample.points.features, sample.classes)
        return self.learner.fit_many(sample, bags, seeds, k)

    def seconds(self, job: Job) -> float:
        return super().seconds(_searching_k(job, self.features))

    def title(self, classes: int) -> Message:
        return Message("title.forest", count=self.samples.trees)


class ExtraTrees(Method):
    """Every tree sees every row. They differ since each of the k features gets one random threshold."""

    learner: Tree
    trees: int = TREES
    features: int | None = FEATURES
    model_seed: int = MODEL_SEED
    vote: str = VOTE
    can_be_member = True

    def fit(self, sample: Sample) -> Bagged:
        bags, seeds = np.ones((self.trees, len(sample)), np.uint8), draw_seeds(self.model_seed, self.trees)
        k = features_per_node(self.features, sample.points.features, sample.classes)
        members, vote = voting(
            self.learner.fit_many(sample, bags, seeds, k, random_cuts=True), self.vote, sample
        )
        return Decorrelated(members, np.ones(self.trees), vote, bags=bags)

    def seconds(self, job: Job) -> float:
        return (
            2 * self.trees * self.learner.seconds(_searching_k(job, self.features))
        )  # random cuts make about twice as many nodes

    def title(self, classes: int) -> Message:
        return Message("title.extra_trees", count=self.trees)
