"""Every member's vote at one spot, and the sum that gives the answer."""

import numpy as np

from ..core.arrays import Floats, Json
from ..core.points import Points
from ..core.scores import class_shares, winners
from ..data.dataset import Dataset
from ..ensembles.adaboost import WeightedMedian
from ..ensembles.base import Ensemble
from ..ensembles.blending import Blend
from ..ensembles.gradient_boosting import Corrected
from ..ensembles.stacking import Stack
from ..experiment import Experiment
from .members import intercept_in_units, member_name
from .pictures import frame_in_units


def _verdict(scores: Floats, dataset: Dataset) -> Json:
    if dataset.classes:
        return {"answer": int(winners(scores)[0]), "shares": class_shares(scores)[:, 0].tolist()}
    return {"answer": float(dataset.target.to_units(scores)[0, 0]), "shares": None}


def _sum_in_units(model: Ensemble, scores: Floats, dataset: Dataset) -> tuple[Floats, Floats, Floats]:
    """A starting value, each member's weight, and each member's term."""
    target = dataset.target
    if isinstance(model, Corrected):
        return target.to_units(model.start), model.weights, scores * target.spread
    if isinstance(model, Blend):
        return intercept_in_units(model, dataset), model.weights, target.to_units(scores)
    return np.zeros(1), model.weights / model.weights.sum(), target.to_units(scores)


def votes(experiment: Experiment) -> Json:
    """Where the rule is a sum, `start` plus every `weight` x `score` is `total`, channel by channel."""
    model, dataset = experiment.focus.model, experiment.dataset
    spot = experiment.settings.probe or np.reshape(frame_in_units(experiment.frame, dataset), (2, 2)).mean(
        axis=1
    )
    point = Points(
        np.array([axis.to_model(np.array([x])) for axis, x in zip(dataset.axes, spot, strict=False)])
    )
    scores = model.members.scores(point)
    start, weights, terms = _sum_in_units(model, scores, dataset)
    starts = np.broadcast_to(start, scores.shape[1:])[:, 0]
    is_sum = not isinstance(model, Stack | WeightedMedian)
    members = [
        _verdict(model.opinion(scores[index]), dataset)
        | {
            "name": member_name(model, index),
            "score": terms[index, :, 0].tolist(),
            "weight": None if isinstance(model, Stack) else float(weights[index]),
        }
        for index in range(len(scores))
    ]
    return _verdict(model.score(point), dataset) | {
        "spot": [float(x) for x in spot],
        "rule": model.rule(),
        "members": members,
        "start": starts.tolist() if is_sum else None,
        "total": (starts + weights @ terms[:, :, 0]).tolist() if is_sum else None,
        "log_odds": isinstance(model, Corrected) and bool(dataset.classes),
    }
