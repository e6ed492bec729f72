"""A model's answer for each point as one column runs through a grid. Their mean is partial dependence."""

import numpy as np

from ...core.arrays import Floats
from ...core.points import Points
from ...data.columns import Column
from ...ensembles.base import Ensemble
from ...learners.tree.varying import add_steps
from .varying import NODES_AT_ONCE, replaced_scores, summed_trees


def individual_curves(model: Ensemble, points: Points, column: Column, grid: Floats, channels: int) -> Floats:
    """Scores of shape (grid, channels, points). The grid rises, on the models' scale."""
    if column.categories or not (parts := summed_trees(model, channels)):
        changes = [(column.features, values[:, None]) for values in column.encoded(grid).T]
        return replaced_scores(model, points, changes)
    compared = Points(grid[None], points.precise).cut_values[0]
    steps = np.zeros((len(parts), len(grid) + 1, channels // len(parts), points.count))
    for trees, out in zip(parts, steps, strict=True):
        for batch, weights in trees.batches(model.weights, NODES_AT_ONCE):
            add_steps(*batch.splits, batch.value, weights, points.cut_values, column.first, compared, out)
    totals = steps[:, :-1].cumsum(axis=1).swapaxes(1, 2).reshape(channels, -1)
    return model.finish(totals, len(model.members)).reshape(channels, len(grid), -1).swapaxes(0, 1)
