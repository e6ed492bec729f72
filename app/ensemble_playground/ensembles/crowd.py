"""Bagging by people: the vote of the trees that a class grew by hand, each on a small sample."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from ..core.fields import text
from ..core.messages import Message, Refusal
from ..core.sample import Sample
from ..learners.base import SECONDS_PER_BYTE, Job
from .bagging import Bagged
from .base import Method

MOST_STUDENTS = 1000
SECONDS_PER_TREE = 1.5e-3  # estimated, to make its cuts again


@dataclass
class ClassVote(Bagged):
    seats: list[int]

    def member_name(self, index: int) -> Message:
        return Message("crowd.seat", seat=self.seats[index])


@dataclass(frozen=True)
class Handiwork:
    """A saved class, and the one training set on which its trees can be put together again."""

    size: int
    same_sample: bool
    train: Sample
    grow: Callable[[], ClassVote]


class Crowd(Method):
    crowd: str = text(32, r"^([0-9a-f]{32})?$", kind="crowd")
    handiwork: Handiwork | None = None

    def uses(self) -> list[str]:
        """No control changes what people made."""
        return []

    def key(self) -> Hashable:
        return type(self), self.crowd, self.handiwork is not None

    def fit(self, sample: Sample) -> ClassVote:
        if not self.handiwork:
            raise Refusal.of("crowd", "crowd.unknown" if self.crowd else "crowd.unnamed")
        if sample is not self.handiwork.train:
            raise Refusal.of("crowd", "crowd.no_retraining")
        return self.handiwork.grow()

    def seconds(self, job: Job) -> float:
        each = SECONDS_PER_TREE + 1e-8 * job.points + SECONDS_PER_BYTE * job.rows
        return each * (self.handiwork.size if self.handiwork else 0)

    def title(self, classes: int) -> Message:
        if not self.handiwork:
            return Message("method.crowd")
        key = "crowd.title_same" if self.handiwork.same_sample else "crowd.title_own"
        return Message(key, count=self.handiwork.size)
