"""One round of gradient boosting as it was fitted: a tree over residuals, and not over the answers."""

import math

import numpy as np
from typing_extensions import TypedDict

from ...core.arrays import Floats
from ...core.packing import Packed, pack
from ...core.sample import Sample
from ...data.dataset import Dataset
from ...ensembles.base import Ensemble
from ...ensembles.boosted import TRACKED_ROWS
from ...ensembles.gradient_boosting import AdditiveModel
from ...ensembles.losses import AbsoluteLoss
from ...experiment import Experiment
from ..encoding.pictures import values_picture

BULK = 0.98  # of the residuals set a colour scale, which a few far ones would wash out
ZOOM = 4  # the scale holds still while residuals shrink, until they would fit on one so many times finer


class Residuals(TypedDict):
    values: Packed  # of the first training rows that boosting saw
    reach: float  # a scale from −reach to +reach suits them


class Correction(TypedDict):
    grid: Packed  # the tree's output, before the learning rate
    residuals: Residuals
    drawn: Packed | None  # 1 for each row that the round learned from, unless that was all of them
    label: int | None  # among more than two classes, the one whose tree this is
    by_medians: bool  # whether it was grown on signs or cut-off residuals, and its leaves set by medians
    held_out: bool  # whether some rows are missing, as early stopping holds them out


def scaled(values: Floats, first: Floats, dataset: Dataset) -> Residuals:
    """On the scale of the `first` round's, so that they are seen to shrink."""
    share = 1 if dataset.dimensions == 1 and not dataset.usual_targets else BULK
    now, start = (float(np.quantile(np.abs(each), share)) for each in (values, first))
    reach = (
        start / ZOOM ** math.floor(math.log(start / now, ZOOM))
        if 1e-9 * start < now < start
        else max(now, start)
    )
    return {"values": pack(values), "reach": reach or 1.0}


def _misses(model: AdditiveModel, index: int, rows: Sample) -> Floats:
    return np.asarray(rows.y - (next(model.staged(rows.points, [index])) if index else model.loss.start)[0])


def correction(model: Ensemble, index: int, experiment: Experiment) -> Correction | None:
    """None unless members are corrections. Numbers get y − F, which leaves follow whatever the loss."""
    if not isinstance(model, AdditiveModel):
        return None
    dataset, channel = experiment.dataset, experiment.score_channel
    spread, drawn = dataset.target.spread, model.row_weights(index)
    if dataset.classes:
        now, first = (model.round_residuals(each)[channel] for each in (index, 0))
    else:
        rows = model.fitted_part(dataset.train).take(slice(TRACKED_ROWS))
        now, first = (spread * _misses(model, each, rows) for each in (index, 0))
    tree = model.members.member(index).inner(channel)
    assert tree
    return {
        "grid": values_picture(spread * tree.score(experiment.grid), dataset.dimensions),
        "residuals": scaled(now, first, dataset),
        "drawn": None if drawn is None or drawn[: len(now)].all() else pack(drawn.astype(np.uint8)),
        "label": channel if dataset.classes > 2 else None,
        "by_medians": isinstance(model.loss, AbsoluteLoss),
        "held_out": model.stopping is not None,
    }
