"""A look at one panel's members: all of them small, or one of them large."""

import numpy as np
from typing_extensions import TypedDict

from ...core.arrays import Floats
from ...core.messages import Message, Refusal
from ...core.packing import Packed, pack
from ...core.points import Points
from ...core.scores import mean_loss
from ...ensembles.base import Ensemble
from ...experiment import Experiment, PanelRun
from ..encoding.pictures import MOST_DRAWN, picture
from ..encoding.wording import error_text
from ..measuring.errors import ErrorCorrelation
from .residuals import Correction, correction

THUMBNAIL = 48


class MemberFacts(TypedDict):
    name: Message
    error: float | None
    error_text: str | None
    weight: float | None
    kept: bool


class MemberMap(MemberFacts):
    grid: Packed


class Gallery(TypedDict):
    members: list[MemberMap]
    correlation: float | None


class Bag(TypedDict):
    draws: int
    distinct: int
    left_out: int


class MemberView(MemberMap):
    sizes: Packed | None  # how much each training point counted
    sample: Bag | None
    correction: Correction | None  # for a round of gradient boosting


def chosen_member(model: Ensemble, number: int | None, setting: str = "member") -> int:
    """The position of a member that a setting counts from 1."""
    size = len(model.members)
    if (number or 1) > size:
        raise Refusal.of(setting, "refusal.no_such_member", setting=setting, members=size)
    return (number or 1) - 1


def opinions(model: Ensemble, index: int, points: Points) -> Floats:
    return model.opinion(model.members.member(index).score(points))


def _facts(panel_run: PanelRun, index: int, evaluation_scores: Floats, kept: bool) -> MemberFacts:
    model, dataset = panel_run.model, panel_run.dataset
    error = dataset.error_in_units(mean_loss(evaluation_scores, dataset.evaluation.y, dataset.classes))
    return {
        "name": model.member_name(index),
        # A correction is not a model of the answers, so it has no error of its own.
        "error": None if model.corrects else error,
        "error_text": None if model.corrects else error_text(error, dataset.classes),
        "weight": model.member_weight(index),
        "kept": kept,
    }


def gallery(experiment: Experiment) -> Gallery:
    panel_run = experiment.focus
    model, evaluation, cells = panel_run.model, panel_run.dataset.evaluation, experiment.cells(THUMBNAIL)
    in_use, facts, correlation = set(model.in_use), [], ErrorCorrelation(evaluation)
    for index, scores in enumerate(model.members.each_score(evaluation.points)):
        facts.append(_facts(panel_run, index, scores, index in in_use))
        if not model.corrects:
            correlation.add(scores)
    grids = [picture(model.opinion(scores), panel_run.dataset) for scores in model.members.each_score(cells)]
    return {
        "members": [{**fact, "grid": grid} for fact, grid in zip(facts, grids, strict=True)],
        "correlation": correlation.mean,
    }


def member(experiment: Experiment) -> MemberView:
    panel_run, index = experiment.focus, chosen_member(experiment.focus.model, experiment.settings.member)
    model, sizes = panel_run.model, panel_run.model.row_weights(index)
    scores = model.members.member(index).score(panel_run.dataset.evaluation.points)
    found: MemberView = {
        **_facts(panel_run, index, scores, index in model.in_use),
        "grid": picture(opinions(model, index, experiment.grid), panel_run.dataset),
        "sizes": None if sizes is None else pack(sizes[:MOST_DRAWN]),
        "sample": None,
        "correction": correction(model, index, experiment),
    }
    if model.bags is not None:
        draws, distinct = int(model.bags[index].sum()), int(np.count_nonzero(model.bags[index]))
        found["sample"] = {
            "draws": draws,
            "distinct": distinct,
            "left_out": len(panel_run.dataset.train) - distinct,
        }
    return found
