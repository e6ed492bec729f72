"""Everything that the page says about one panel."""

from typing import NamedTuple, NotRequired, cast

import numpy as np
from typing_extensions import TypedDict

from ..core.arrays import Floats, Ints
from ..core.memo import Memo
from ..core.messages import Message, Refusal
from ..core.packing import Packed, pack
from ..core.scores import winners
from ..data.dataset import PARTS, Dataset
from ..ensembles.base import Ensemble
from ..experiment import Experiment, PanelRun
from .encoding.pictures import MOST_DRAWN, Dots, drawn_points, picture, ringed_mistakes, values_picture
from .encoding.wording import error_texts
from .measuring.errors import (
    ByPart,
    Errors,
    confusion,
    curve_sizes,
    error_correlation,
    mean_errors,
    out_of_bag,
    part_errors,
    part_losses,
    written_errors,
)
from .measuring.verdict import Judgement, Rival, headline_losses, judged

ERRORS = (*PARTS, "oob")
FEW_MEMBERS = 8  # up to this many, members' scores are held and reused for the blend's own
THIN_CURVES = 30
FINER = 5  # a curve needs more steps than a map has columns, or a deep tree misses its own points
CORRELATED_MEMBERS = 25


class MemberReport(Errors):
    name: Message
    weight: float | None
    kept: bool


class Extras(TypedDict, total=False):
    members: list[MemberReport]  # of a blend or a stack
    intercept: list[float]
    correlation: float | None  # of a forest's members' mistakes
    later_curve: dict[str, list[float | None]]  # from `stopped_at` on, had it gone on
    wrong: dict[str, int | None]  # this and the rest are for classes
    confusion: dict[str, list[list[int]]]
    predicted: dict[str, Packed]


class Measured(Errors, Extras):
    against_members: Judgement | None
    can_show: list[str]
    row_weights_are: str
    counted: dict[str, int]
    size: int
    stopped_at: int | None  # the round that early stopping chose
    rule: Message
    notes: list[Message]
    curve: dict[str, list[float | None]] | None  # `sizes`, and each part's error at those


class Drawn(TypedDict, total=False):
    grid: Packed
    mistakes: Dots
    fine_grid: Packed  # this and the members' curves are for one feature
    member_curves: Packed


class Titled(TypedDict):
    method: str
    title: Message
    own: list[Message]
    uses: list[str]


class PanelReport(Titled, Measured, Drawn):
    """A panel that has a model."""


class MissingPanel(Titled):
    """A panel that cannot be fitted says why, so that the others still draw."""

    unavailable: Message
    error: ByPart
    grid: NotRequired[None]


class Measurement(NamedTuple):
    measured: Measured
    mistakes: Ints | None  # the points to ring


_reports: Memo[Measurement] = Memo(16)
_pictures: Memo[Drawn] = Memo(16)


def _combination(model: Ensemble, dataset: Dataset) -> tuple[Floats, Extras, Rival]:
    """The combined scores on all points, each member's part in them, and the best member."""
    points, in_use = dataset.everything.points, set(model.in_use)
    held = model.members.scores(points) if len(model.members) <= FEW_MEMBERS else None
    each = model.members.each_score(points) if held is None else held
    held_out = list(map(dataset.error_in_units, model.held_out.errors())) if model.held_out else None
    members: list[MemberReport] = [
        {
            "name": model.member_name(index),
            **written_errors(scores, dataset, held_out=held_out[index] if held_out else None),
            "weight": model.member_weight(index),
            "kept": index in in_use,
        }
        for index, scores in enumerate(each)
    ]
    extras: Extras = {"members": members}
    if model.weighs_members and (rule := model.as_sum()):
        # Weights that do not sum to one scale the target's centre too; the intercept takes that back.
        shift = dataset.target.centre * round(1 - model.weights.sum(), 14)
        extras["intercept"] = (np.ravel(rule.start) * dataset.target.spread + shift).tolist()
    best = min(model.in_use, key=lambda index: members[index]["error"][dataset.headline] or 0.0)
    best_scores = model.members.member(best).score(points) if held is None else held[best]
    name = Message("summary.best_member", name=model.member_name(best))
    rival = Rival(name, headline_losses(best_scores, dataset), len(in_use))
    return model.score(points) if held is None else model.merge(held), extras, rival


def _series(model: Ensemble, dataset: Dataset, sizes: list[int]) -> tuple[Floats, list[Floats], Rival]:
    """The scores on all points, the losses at each size, and the member to beat."""
    points, losses = dataset.everything.points, []
    for scores in model.staged(points, sizes):
        losses.append(part_losses(scores, dataset))
    alone = model.members.member(0).score(points)
    if model.corrects:  # at full strength, its first round is a whole tree, whatever the rate
        alone = model.finish(alone, 1)
    name = Message("summary.full_first_tree" if model.corrects else "summary.first_tree")
    return scores, losses, Rival(name, headline_losses(alone, dataset))


def _average(model: Ensemble, dataset: Dataset, sizes: list[int]) -> tuple[Floats, list[Floats], Rival]:
    """The same for members that count equally."""
    losses, own_losses = [], np.zeros(len(dataset.everything))
    for scores in model.members.averages(dataset.everything, sizes, own_losses):
        losses.append(part_losses(scores, dataset))
    mean = own_losses[dataset.span(dataset.headline)] / sizes[-1]
    return scores, losses, Rival(Message("summary.average_member"), mean, is_average=True)


def _later_curve(whole: Ensemble, stopped_at: int, dataset: Dataset) -> dict[str, list[float | None]]:
    sizes = [stopped_at, *(size for size in curve_sizes(len(whole.members)) if size > stopped_at)]
    errors = [part_errors(scores, dataset) for scores in whole.staged(dataset.everything.points, sizes)]
    return {"sizes": [*sizes], **{part: [each[part] for each in errors] for part in PARTS}}


def _mistakes(scores: Floats, dataset: Dataset) -> tuple[Extras, Ints]:
    predicted = winners(scores).astype(np.uint8)
    extras: Extras = {
        "confusion": confusion(predicted, dataset),
        "predicted": {part: pack(predicted[dataset.span(part)][:MOST_DRAWN]) for part in ("train", "test")},
    }
    return extras, ringed_mistakes(predicted[dataset.span(dataset.headline)], dataset)


def _measure(model: Ensemble, dataset: Dataset, curves: bool) -> Measurement:
    sizes = curve_sizes(len(model.members)) if model.grows and curves else [len(model.members)]
    extras = Extras()
    if model.names:
        scores, extras, rival = _combination(model, dataset)
        losses = [part_losses(scores, dataset)]
    else:
        scores, losses, rival = (_series if model.learning_rate else _average)(model, dataset, sizes)
    totals = dict(zip(PARTS, np.transpose(losses).tolist(), strict=True)) | {"oob": [0.0] * len(sizes)}
    counts = {part: [dataset.sizes.get(part, 0)] * len(sizes) for part in ERRORS}
    if model.bags is not None:
        by_size = out_of_bag(model.members, model.bags, dataset.train, sizes)
        totals["oob"], counts["oob"] = map(list, zip(*by_size, strict=True))
    if model.decorrelates:
        each = model.members.part(0, min(CORRELATED_MEMBERS, sizes[-1])).each_score(dataset.evaluation.points)
        extras["correlation"] = error_correlation(each, dataset.evaluation)
    if model.unstopped and curves:
        extras["later_curve"] = _later_curve(model.unstopped, sizes[-1], dataset)
    ringed = None
    if dataset.classes:
        extras["wrong"] = {part: round(totals[part][-1]) if counts[part][-1] else None for part in ERRORS}
        mistakes, ringed = _mistakes(scores, dataset)
        extras |= mistakes
    curve = {part: mean_errors(totals[part], counts[part], dataset) for part in ERRORS}
    errors = {part: curve[part][-1] for part in ERRORS}
    measured: Measured = {
        "error": errors,
        "error_text": error_texts(errors, dataset.classes),
        "against_members": judged(scores, rival, dataset) if len(model.in_use) > 1 else None,
        "can_show": sorted(model.can_show),
        "row_weights_are": model.row_weights_are,
        "counted": {part: counts[part][-1] for part in ERRORS},
        "size": sizes[-1],
        "stopped_at": sizes[-1] if model.unstopped else None,
        "rule": model.rule(),
        "notes": model.notes + model.members_notes(),
        "curve": {"sizes": [*sizes], **curve} if model.grows else None,
        **extras,
    }
    return Measurement(measured, ringed)


def _draw(model: Ensemble, ringed: Ints | None, experiment: Experiment) -> Drawn:
    dataset = experiment.dataset
    if dataset.dimensions > 1:
        rings: Drawn = {} if ringed is None else {"mistakes": drawn_points(ringed, experiment.plane)}
        return {"grid": picture(model.score(experiment.grid), dataset), **rings}
    scores = model.score(experiment.cells(FINER * experiment.settings.resolution))
    coarse = scores[:, FINER // 2 :: FINER]  # the middle of each five is a cell's centre
    drawn: Drawn = {"grid": picture(coarse, dataset), "fine_grid": picture(scores, dataset)}
    if len(model.members) > 1 and not model.corrects:  # corrections are no models of these points
        shown = model.members.part(0, min(THIN_CURVES, len(model.members)))
        curves = np.vstack(list(shown.each_score(experiment.grid)))
        drawn["member_curves"] = values_picture(dataset.target.to_units(curves), 1)
    return drawn


def report(
    panel_run: PanelRun, experiment: Experiment, grids: bool, curves: bool = True
) -> PanelReport | MissingPanel:
    """Without `curves`, a curve has only its last point, which is quicker to measure."""
    dataset, (title, own) = panel_run.dataset, panel_run.heading
    titled: Titled = {"method": panel_run.panel.method, "title": title, "own": own, "uses": panel_run.uses}
    try:
        panel_run.check()
        measured, ringed = _reports.get(
            (panel_run.key, curves), lambda: _measure(panel_run.model, dataset, curves)
        )
        if unread := panel_run.method.notes_on_unread(vars(panel_run.panel), dataset.classes):
            measured = {**measured, "notes": measured["notes"] + unread}
        if not grids:
            plain = {key: value for key, value in measured.items() if key != "predicted"}
            return {**titled, **cast(Measured, plain), **Drawn()}
        key = panel_run.key, experiment.window, experiment.settings.resolution
        drawn = _pictures.get(key, lambda: _draw(panel_run.model, ringed, experiment))
        return {**titled, **measured, **drawn}
    except Refusal as refusal:
        missing: MissingPanel = {
            **titled,
            "error": dict.fromkeys(ERRORS),
            "unavailable": refusal.reason,
            "grid": None,
        }
        if not grids:
            del missing["grid"]
        return missing
    finally:
        panel_run.release()


def with_models(panels: list[PanelReport | MissingPanel]) -> dict[int, PanelReport]:
    """By place, counted from 1."""
    return {place: each for place, each in enumerate(panels, 1) if "unavailable" not in each}
