"""One model on its own: what an ensemble is measured against."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..core.messages import Message
from ..core.sample import Sample
from ..learners import LEARNERS
from ..learners.base import Job
from .base import Ensemble, Method, learner_for, learner_name

if TYPE_CHECKING:
    from ..settings import Panel


class Alone(Ensemble):
    grows = False


class Single(Method):
    def fit(self, sample: Sample, panel: Panel) -> Alone:
        every_row, seed = np.ones((1, len(sample)), np.uint8), np.array([panel.model_seed])
        return Alone(learner_for(panel, sample).fit_many(sample, every_row, seed, panel), np.ones(1))

    def uses(self, panel: Panel) -> tuple[str, ...]:
        return ("learner", *LEARNERS[panel.learner].uses)

    def seconds(self, job: Job, panel: Panel) -> float:
        return LEARNERS[panel.learner].seconds(job, panel)

    def title(self, panel: Panel, classes: int) -> Message:
        return learner_name(panel.learner, classes)


class SingleTree(Single):
    """Always a tree, whichever learner the other panels use."""

    def fit(self, sample: Sample, panel: Panel) -> Alone:
        return super().fit(sample, panel.for_member("tree"))

    def uses(self, panel: Panel) -> tuple[str, ...]:
        return LEARNERS["tree"].uses

    def seconds(self, job: Job, panel: Panel) -> float:
        return LEARNERS["tree"].seconds(job, panel)

    def title(self, panel: Panel, classes: int) -> Message:
        return Message("method.tree")
