"""The members of a blend or a stack: a list of learners, or the members of a bagging run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ..core.arrays import Flags
from ..core.messages import Message, Refusal
from ..core.sample import Sample
from ..core.seeds import draw_seeds
from ..learners import LEARNERS
from ..learners.base import Committee, Job, Models
from .bagging import Bagging
from .base import learner_name
from .sampling import draw_samples, sampling_settings

if TYPE_CHECKING:
    from ..settings import Panel


@dataclass(frozen=True)
class Lineup:
    names: list[Message]
    fit: Callable[[Flags], Committee]  # fits every member on the chosen training rows
    notes: list[Message]


def _listed(sample: Sample, panel: Panel) -> Lineup:
    members, names, notes = [], [], []
    for spec in panel.members:
        member, name = panel.for_member(spec), learner_name(spec, sample.classes)
        if sample.classes or LEARNERS[member.learner].regresses:
            members.append(member)
            names.append(name)
        elif panel.members != type(panel).model_fields["members"].default:  # the user chose it
            notes.append(Message("note.needs_classes", learner=name))
    if not members:
        raise Refusal.of("members", "note.no_members")

    def fit(rows: Flags) -> Committee:
        part = sample.take(rows)
        return Models([LEARNERS[m.learner].fit(part, np.ones(len(part)), m) for m in members])

    return Lineup(names, fit, notes)


def _bagged(sample: Sample, panel: Panel) -> Lineup:
    seeds = draw_seeds(panel.model_seed, panel.trees)
    counts = draw_samples(len(sample), seeds, panel)

    def fit(rows: Flags) -> Committee:
        # A member keeps its own sample, less the held-out rows, so its weight stays its own.
        kept = counts[:, rows]
        kept[~kept.any(axis=1)] = 1
        return Bagging().fit_members(sample.take(rows), kept, seeds[: len(kept)], panel)

    name = learner_name(panel.learner, sample.classes)
    return Lineup([Message("title.numbered", name=name, number=i + 1) for i in range(len(counts))], fit, [])


def lineup_for(sample: Sample, panel: Panel) -> Lineup:
    return _listed(sample, panel) if panel.member_source == "list" else _bagged(sample, panel)


def lineup_settings(panel: Panel) -> tuple[str, ...]:
    if panel.member_source == "bagging":
        return ("member_source", "learner", *sampling_settings(panel), *LEARNERS[panel.learner].uses)
    learners = (LEARNERS[spec.partition(":")[0]] for spec in panel.members)
    return ("member_source", "members", *(name for learner in learners for name in learner.uses))


def lineup_size(panel: Panel) -> int:
    return len(panel.members) if panel.member_source == "list" else panel.trees


def lineup_seconds(job: Job, panel: Panel) -> float:
    if panel.member_source == "bagging":
        return Bagging().seconds(job, panel)
    members = map(panel.for_member, panel.members)
    return sum(LEARNERS[member.learner].seconds(job, member) for member in members)
