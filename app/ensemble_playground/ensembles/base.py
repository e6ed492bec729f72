"""What a method is, and what it returns."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from ..core.arrays import Bytes, Floats
from ..core.fields import choice, custom
from ..core.messages import Message
from ..core.parameters import Parameters
from ..core.points import Points
from ..core.sample import Sample
from ..learners.base import Committee, Job
from .held_out import HeldOut

MOST_MEMBERS = 500
LEARNER: Any = custom("tree", "choice", names="learners")
VOTE = choice("soft", ["soft", "hard"])


class Sum(NamedTuple):
    """An answer as `start` plus each member's weight x score, over the divisor."""

    start: Floats | float  # for each channel
    weights: Floats | None  # of the members in use. None is 1 for all; a matrix each if channels mix
    divisor: float = 1.0
    log_odds: bool = False


@dataclass
class Ensemble:
    """Members, and the weighted average that turns their scores into one.

    Views ask it what it can show, and never what kind it is. The defaults are a plain average's.
    """

    members: Committee
    weights: Floats
    notes: list[Message] = field(default_factory=list, kw_only=True)
    bags: Bytes | None = field(default=None, kw_only=True)  # (members, rows): how often each was drawn
    held_out: HeldOut | None = field(default=None, kw_only=True)  # what a combiner learned from
    round_errors: Floats | None = field(default=None, kw_only=True)  # each member's, under its row weights
    learning_rate: float | None = field(default=None, kw_only=True)  # if members were fitted in series

    grows: ClassVar[bool] = True  # member by member; otherwise a combiner is learned for all at once
    accumulates: ClassVar[bool] = True  # whether `staged` gives every size for the price of one
    corrects: ClassVar[bool] = False  # whether members are corrections, and no models of the answers
    weighs_members: ClassVar[bool] = False  # whether `weights` are worth showing
    decorrelates: ClassVar[bool] = False  # whether its point is that members are unlike each other
    row_weights_are: ClassVar[str] = "draws"  # or "weights", or "residuals"

    @property
    def in_use(self) -> list[int]:
        """The members that take part in the answer."""
        return list(range(len(self.members)))

    @property
    def can_show(self) -> set[str]:
        """What there is to look at. Each view needs one of these."""
        several = len(self.in_use) > 1
        holds = {
            "members": True,
            "growth": self.grows,
            "margins": self.grows and (several or self.learning_rate is not None),
            "combiner": not self.grows and self.names is not None,
            "average": several and not self.corrects,
            "bags": several and self.bags is not None,
        }
        return {name for name, held in holds.items() if held}

    @property
    def names(self) -> list[Message] | None:
        """For members that have names of their own."""
        return None

    @property
    def unstopped(self) -> "Ensemble | None":
        """If it was stopped early: the same model with the later rounds too."""
        return None

    def fitted_part(self, train: Sample) -> Sample:
        """The training rows, less any that were held out to stop it early."""
        return train

    def member_name(self, index: int) -> Message:
        if self.names:
            return self.names[index]
        return Message("detail.round" if self.learning_rate else "detail.member", number=index + 1)

    def members_notes(self) -> list[Message]:
        """What members that are ensembles themselves have to say."""
        inner = {index: self.members.member(index).inner(0) for index in (self.in_use if self.names else ())}
        return [
            Message("note.of_member", member=self.member_name(index), note=note)
            for index, member in inner.items()
            if isinstance(member, Ensemble)
            for note in member.notes
        ]

    def member_weight(self, index: int) -> float | None:
        """A blend's weight or a round's α; None where members count equally, or by a combiner."""
        return float(self.weights[index]) if self.weighs_members else None

    def row_weights(self, index: int) -> Floats | None:
        """How much each of the first training rows counted for one member, where 1 is usual."""
        return None if self.bags is None else self.bags[index].astype(np.float64)

    def score(self, points: Points) -> Floats:
        return next(self.staged(points, [len(self.members)]))

    def staged(self, points: Points, sizes: Sequence[int]) -> Iterator[Floats]:
        """The scores of the first so many members, for each of these rising sizes."""
        return map(self.finish, self.members.totals(points, self.weights, sizes), sizes)

    def finish(self, total: Floats, size: int) -> Floats:
        """From the weighted sum over the first `size` members to a new array of scores."""
        return total * (1 / float(self.weights[:size].sum()))

    def merge(self, scores: Floats) -> Floats:
        """The answer, from members' scores of shape (members, channels, points)."""
        return self.finish(np.tensordot(self.weights, scores, 1), len(scores))

    def as_sum(self) -> Sum | None:
        """None for a weighted median, and for a combiner that is not linear."""
        return Sum(0.0, None, len(self.in_use))

    @property
    def combiner_name(self) -> Message | None:
        return None

    def opinion(self, member_scores: Floats) -> Floats:
        """One member's output, as scores that can be drawn like any model's."""
        return member_scores

    def rule(self) -> Message:
        """How the members' scores become the answer, in words."""
        return Message("rule.single")


class Depths(NamedTuple):
    classes: int
    regression: int


class Method(Parameters, ABC):
    can_be_member: ClassVar[bool] = False  # of a blend or a stack
    auto_depth: ClassVar[Depths | None] = None  # what `depth=auto` means; None grows trees fully

    @abstractmethod
    def fit(self, sample: Sample) -> Ensemble: ...

    @abstractmethod
    def seconds(self, job: Job) -> float:
        """A generous estimate, used to turn down work that would take too long."""

    def cheaper_forms(self, job: Job) -> Iterator[Self]:
        """From the dearest down. Each says how it differs."""
        return iter(())

    def notes_on_unread(self, settings: Mapping[str, Any], classes: int) -> list[Message]:
        """For settings that a reader would expect it to follow, why it does not."""
        return []

    @abstractmethod
    def title(self, classes: int) -> Message: ...
