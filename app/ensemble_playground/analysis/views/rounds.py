"""One round of boosting: what it was given, what it fitted, and the sum so far."""

import math

import numpy as np
from typing_extensions import TypedDict

from ...core.messages import Refusal
from ...core.packing import Packed, pack
from ...core.scores import point_losses
from ...data.dataset import Dataset
from ...ensembles.adaboost import Reweighted
from ...ensembles.boosted import TRACKED_ROWS, Boosted
from ...ensembles.gradient_boosting import AdditiveModel
from ...experiment import Experiment
from ..encoding.pictures import picture
from ..measuring.errors import Errors, written_errors
from .members import chosen_member, opinions
from .residuals import Correction, Residuals, correction, scaled

NEEDS = "rounds"


class Update(TypedDict):
    rivals: int  # K − 1; 1 in regression
    factor: float  # exp(α), by which the weight of a row that is wholly wrong grows
    total: float  # of the weights after that, by which all are then divided


class Reweighting(TypedDict):
    weights: Packed  # of the first training rows, where 1 is the mean
    grid: Packed  # the round's tree
    wrong: Packed | None  # for classes: 1 for each of those rows that it got wrong
    error: float
    alpha: float
    update: Update | None  # None if the round was perfect, or no better than chance


class Descent(TypedDict):
    loss: str
    given: Residuals  # the loss's negative gradient
    delta: float | None  # Huber's, in this round
    correction: Correction
    before: float  # the mean loss on the rows that boosting saw
    after: float


class RoundView(Errors):
    round: int
    learning_rate: float
    grid: Packed  # the model after this round
    previous: Packed | None  # for a curve: the model before it
    reweighting: Reweighting | None  # AdaBoost has this, and gradient boosting the next
    descent: Descent | None


def _reweighting(model: Reweighted, index: int, experiment: Experiment) -> Reweighting:
    assert model.round_errors is not None
    dataset, error, alpha = experiment.dataset, float(model.round_errors[index]), float(model.weights[index])
    rows = model.fitted_part(dataset.train)
    losses = point_losses(model.members.member(index).score(rows.points), rows.y, dataset.classes)
    update: Update | None = None
    if model.earned_alpha(index):
        update = {"rivals": model.rivals, "factor": math.exp(alpha), "total": model.totals_after[index]}
    return {
        "weights": pack(model.row_weights(index)),
        "grid": picture(opinions(model, index, experiment.grid), dataset),
        "wrong": pack(losses[:TRACKED_ROWS].astype(np.uint8)) if dataset.classes else None,
        "error": error,
        "alpha": alpha,
        "update": update,
    }


def _mean_loss(model: AdditiveModel, size: int, dataset: Dataset) -> float:
    rows = model.fitted_part(dataset.train)
    if size:
        _, losses = next(model.staged_losses(rows, [size]))
    else:
        losses = model.loss.each(rows.targets, np.repeat(model.loss.start, len(rows), axis=1))
    return dataset.error_in_units(losses.mean(), model.loss.power)


def _descent(model: AdditiveModel, index: int, experiment: Experiment) -> Descent:
    dataset, fitted = experiment.dataset, correction(model, index, experiment)
    assert fitted
    units = dataset.target.spread ** max(0, model.loss.power - 1)
    now, first = (units * model.round_residuals(each)[experiment.score_channel] for each in (index, 0))
    given, delta = scaled(now, first, dataset), None
    if model.loss.delta is not None:  # that they are cut off shows only on the scale of the whole ones
        given["reach"], delta = fitted["residuals"]["reach"], float(np.abs(now).max())
    return {
        "loss": model.loss.name,
        "given": given,
        "delta": delta,
        "correction": fitted,
        "before": _mean_loss(model, index, dataset),
        "after": _mean_loss(model, index + 1, dataset),
    }


def round_view(experiment: Experiment) -> RoundView:
    model, dataset = experiment.focused(NEEDS).model, experiment.dataset
    if not isinstance(model, Boosted):
        raise Refusal.of("focus", "rounds.no_boosting")
    assert model.learning_rate
    index, previous = chosen_member(model, experiment.settings.step, "step"), None
    if dataset.dimensions == 1 and index:
        previous = picture(model.first(index).score(experiment.grid), dataset)
    so_far = model.first(index + 1)
    return {
        "round": index + 1,
        "learning_rate": model.learning_rate,
        "grid": picture(so_far.score(experiment.grid), dataset),
        "previous": previous,
        **written_errors(so_far.score(dataset.everything.points), dataset),
        "reweighting": _reweighting(model, index, experiment) if isinstance(model, Reweighted) else None,
        "descent": _descent(model, index, experiment) if isinstance(model, AdditiveModel) else None,
    }
