"""The random forest: bagged trees that choose among a few random features at each node."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ..core.arrays import Bytes, Ints
from ..core.messages import Message
from ..core.sample import Sample
from ..learners.base import Committee, Job
from ..learners.tree import Tree
from .bagging import Bagging
from .sampling import sampling_settings

if TYPE_CHECKING:
    from ..settings import Panel


class Forest(Bagging):
    def fit_members(self, sample: Sample, counts: Bytes, seeds: Ints, panel: Panel) -> Committee:
        return Tree().fit_many(sample, counts, seeds, panel, features=panel.features)

    def uses(self, panel: Panel) -> tuple[str, ...]:
        return ("features", *sampling_settings(panel), "vote", *Tree.uses)

    def seconds(self, job: Job, panel: Panel) -> float:
        return super().seconds(job, panel.for_member("tree"))

    def title(self, panel: Panel, classes: int) -> Message:
        return Message("title.forest", count=panel.trees)
