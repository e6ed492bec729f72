"""The members of a blend or a stack: a list of learners, or the members of a bagging run."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np

from ..core.arrays import Flags
from ..core.fields import choice, several
from ..core.messages import Message, Refusal, joined
from ..core.parameters import Parameters
from ..core.sample import Sample
from ..core.scores import channels_for
from ..core.seeds import next_seeds
from ..learners.base import SECONDS_PER_BYTE, Committee, Job, Learner, Models
from .base import LEARNER, Method
from .held_out import FOLDS, FitMembers
from .sampling import Samples

USUAL_MEMBERS = ("tree", "linear", "neighbours", "svm", "bayes")
SUBSAMPLES = (20_000, 10_000, 5000, 2000, 1000)
MEMBERS: Any = several(USUAL_MEMBERS, "members", 1, 8, names="members")


class Candidates(NamedTuple):
    names: list[Message]
    fit: FitMembers
    notes: list[Message]


class BaseLearners(Parameters):
    member_source: str = choice("list", ["list", "bagging"])
    members: tuple[Learner, ...] = MEMBERS
    learner: Learner = LEARNER
    samples: Samples
    most_rows: int | None = None  # for members that measure distances, whose time grows with rows squared

    def idle(self) -> tuple[str, ...]:
        return ("learner", "samples") if self.member_source == "list" else ("members",)

    @property
    def count(self) -> int:
        return len(self.members) if self.member_source == "list" else self.samples.trees

    def candidates(self, sample: Sample) -> Candidates:
        return self._listed(sample) if self.member_source == "list" else self._bagged(sample)

    def _is_limited(self, member: Learner) -> bool:
        return self.most_rows is not None and member.measures_distance

    def _listed(self, sample: Sample) -> Candidates:
        classes, chosen = sample.classes, tuple(member.spec for member in self.members) != USUAL_MEMBERS
        if not (members := [member for member in self.members if member.suits(classes)]):
            raise Refusal.of("members", "note.no_members")

        def fit(rows: Flags) -> Committee:
            part = sample.take(rows)
            # Training rows are in random order, so the first of them are a random sample.
            own = (part.take(slice(self.most_rows)) if self._is_limited(each) else part for each in members)
            return Models([each.fit(its, np.ones(len(its))) for each, its in zip(members, own, strict=True)])

        notes = [member.misfit(classes) for member in self.members if chosen and not member.suits(classes)]
        if limited := [member.name(classes) for member in members if self._is_limited(member)]:
            counts = {"used": f"{self.most_rows:,}", "rows": f"{len(sample):,}"}
            notes.append(Message("note.subsampled", members=joined("title.list", limited), **counts))
        return Candidates([member.name(classes) for member in members], fit, notes)

    def _bagged(self, sample: Sample) -> Candidates:
        learner, (counts, seeds) = self.learner.for_task(sample.classes), self.samples.draw(len(sample))

        def fit(rows: Flags) -> Committee:
            # A member keeps its own sample, less the held-out rows, so its weight stays its own.
            kept = counts[:, rows]
            kept[~kept.any(axis=1)] = 1
            return learner.fit_many(sample.take(rows), kept, next_seeds(seeds))

        name = learner.name(sample.classes)
        names = [Message("title.numbered", name=name, number=index + 1) for index in range(len(counts))]
        return Candidates(names, fit, [])

    def seconds(self, job: Job) -> float:
        if self.member_source == "bagging":
            return self.samples.seconds(self.learner, job)
        limited = job._replace(rows=min(job.rows, self.most_rows or job.rows))
        return sum(each.seconds(limited if self._is_limited(each) else job) for each in self.members)

    def held_out_seconds(self, job: Job, source: str) -> float:
        """The time to fit the members for holding out and for use, and to weigh their scores."""
        fits = {"folds": FOLDS, "holdout_refit": 1}.get(source, 0)
        extra = job._replace(rows=job.rows * (1 - 1 / FOLDS), points=int(job.rows) // FOLDS, cells=0)
        scores = self.count * channels_for(job.classes) * job.rows
        # Three copies of the held-out scores are alive while they are weighed.
        return self.seconds(job) + fits * self.seconds(extra) + 24 * SECONDS_PER_BYTE * scores


class Combining(Method):
    """A method that combines base learners."""

    if TYPE_CHECKING:  # each declares it last, which is where its controls belong
        base_learners: BaseLearners

    def cheaper_forms(self, job: Job) -> Iterator[Self]:
        for rows in (size for size in SUBSAMPLES if size < job.rows):
            limited = self.base_learners.model_copy(update={"most_rows": rows})
            yield self.model_copy(update={"base_learners": limited})
