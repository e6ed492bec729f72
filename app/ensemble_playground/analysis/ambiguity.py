"""The ambiguity identity: mean member error = error of their average + their spread around it."""

import numpy as np

from ..core.arrays import Json
from ..core.messages import Refusal
from ..ensembles.adaboost import WeightedVote
from ..ensembles.gradient_boosting import Corrected
from ..experiment import Experiment
from .members import member_name


def ambiguity(experiment: Experiment) -> Json:
    """In squared loss, for which alone it holds. Each of the three terms is measured on its own."""
    model, dataset = experiment.focus.model, experiment.dataset
    if isinstance(model, Corrected) or len(model.members) < 2:
        raise Refusal.of("focus", "detail.no_average")
    exam, size = dataset.exam, len(model.members)
    weights = (
        model.weights / model.weights.sum() if isinstance(model, WeightedVote) else np.full(size, 1 / size)
    )
    average = model.members.total(exam.points, weights)
    squares = np.array(
        [
            [np.square(scores - exam.targets).sum(), np.square(scores - average).sum()]
            for scores in model.members.each_score(exam.points)
        ]
    )
    unit = dataset.error_in_units(1 / len(exam))
    errors, spreads = squares.T * unit
    return {
        "members": [
            {"name": member_name(model, index), "error": error} for index, error in enumerate(errors.tolist())
        ],
        "best": int(errors.argmin()),
        "mean_member": float(weights @ errors),
        "average": float(np.square(average - exam.targets).sum() * unit),
        "ambiguity": float(weights @ spreads),
        "panel": float(np.square(model.score(exam.points) - exam.targets).sum() * unit),
    }
