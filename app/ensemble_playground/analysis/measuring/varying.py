"""What importance and partial dependence share: scoring points again with a column replaced."""

from collections.abc import Sequence

import numpy as np

from ...core.arrays import Floats
from ...core.pacing import checkpoint
from ...core.points import Points
from ...ensembles.base import Ensemble
from ...experiment import PanelRun
from ...learners.base import Job, Models
from ...learners.own import own_models_in
from ...learners.tree.fitted import Trees

VALUES_AT_ONCE = 1_000_000
POINTS_AT_ONCE = 20_000
NODES_AT_ONCE = 200_000  # between checkpoints
OWN_POINTS_A_SECOND = 40_000  # nothing is known of an own model's speed, but this many make one map


def trees_in(model: Ensemble, channels: int) -> list[Trees]:
    """One committee, or one for each channel. None unless the model is made of trees alone."""
    members = model.members
    if model.names or isinstance(members, Models):
        return []
    parts = [members] if isinstance(members, Trees) else map(members.inner, range(channels))
    return [trees for trees in parts if isinstance(trees, Trees)]


def summed_trees(model: Ensemble, channels: int) -> list[Trees]:
    """The same, if its answer follows from their weighted sum."""
    return trees_in(model, channels) if model.accumulates else []


def replaced_scores(model: Ensemble, points: Points, changes: Sequence[tuple[slice, Floats]]) -> Floats:
    """For any model, with shape (changes, channels, points). A change is some features and their values."""
    batch = max(1, min(POINTS_AT_ONCE, VALUES_AT_ONCE // points.features) // points.count)
    scores = []
    for start in range(0, len(changes), batch):
        checkpoint()
        some = changes[start : start + batch]
        copies = np.repeat(points.coordinates[:, None], len(some), axis=1)
        for copy, (features, values) in enumerate(some):
            copies[features, copy] = values
        found = model.score(Points(copies.reshape(points.features, -1), points.precise))
        scores.append(found.reshape(-1, len(some), points.count).swapaxes(0, 1))
    return np.concatenate(scores)


def point_seconds(panel_run: PanelRun) -> float:
    """The estimated time to score one more point."""
    dataset, count = panel_run.dataset, 10_000
    job = Job(len(dataset.train), dataset.classes, dataset.features, count, 0)
    more = panel_run.method.seconds(job._replace(points=2 * count)) - panel_run.method.seconds(job)
    own = 1 / OWN_POINTS_A_SECOND if own_models_in(panel_run.method) else 0
    # Where an estimate is set by memory it does not rise with the points, so no member counts as free.
    return float(max(more / count, 2e-8 * len(panel_run.model.members)) + 5e-9 * dataset.features + own)
