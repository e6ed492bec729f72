"""How much a model relies on each column: by shuffling it, or by the impurity that its splits removed."""

from collections.abc import Iterator, Sequence

import numpy as np

from ...core.arrays import Floats, Ints
from ...core.pacing import checkpoint
from ...core.sample import Sample
from ...core.scores import channels_for, mean_loss, total_losses
from ...core.seeds import draw_seeds
from ...ensembles.base import Ensemble
from ...learners.tree.fitted import Trees
from ...learners.tree.growing import LEAF
from ...learners.tree.varying import add_changes
from .varying import NODES_AT_ONCE, VALUES_AT_ONCE, replaced_scores, summed_trees, trees_in

ROUNDING = 1e-12  # a smaller share of the error comes from the order in which it was added up
COPIES_AT_ONCE = 5000  # so that their lists stay in the processor's cache


def shuffles(rows: int, repeats: int, seed: int) -> Ints:
    """Those of scikit-learn's `permutation_importance` with this `random_state`, one in each row."""
    random = np.random.RandomState(seed)
    random.seed(random.randint(2**31))
    step, orders = np.arange(rows), [np.arange(rows)]
    for _ in range(repeats):
        random.shuffle(step)
        orders.append(orders[-1][step])
    return np.array(orders[1:])


def _losses(scores: Floats, y: Floats, classes: int) -> Floats:
    """The total for each copy of the rows, from scores of shape (channels, copies, rows)."""
    channels, copies, rows = scores.shape
    if not classes:
        return np.asarray(np.square(scores[0] - y).sum(axis=1))
    flat = np.ascontiguousarray(scores).reshape(channels, -1)
    return total_losses(flat, np.tile(y, copies), classes, np.arange(copies + 1) * rows)


def rises_by_rescoring(model: Ensemble, sample: Sample, columns: Sequence[slice], orders: Ints) -> Floats:
    """For any model and any runs of features, with shape (columns, shuffles)."""
    x, usual = sample.points.coordinates, mean_loss(model.score(sample.points), sample.y, sample.classes)
    batch, losses = max(1, VALUES_AT_ONCE // (len(orders) * sample.targets.size)), []
    for start in range(0, len(columns), batch):
        changes = [(each, x[each][:, order]) for each in columns[start : start + batch] for order in orders]
        scores = replaced_scores(model, sample.points, changes).swapaxes(0, 1)
        losses.append(_losses(scores, sample.y, sample.classes))
    rises = np.concatenate(losses).reshape(len(columns), -1) / len(sample) - usual
    return np.where(np.abs(rises) > ROUNDING * usual, rises, 0.0)


def _rises_of_trees(
    model: Ensemble, parts: list[Trees], sample: Sample, columns: Sequence[slice], orders: Ints
) -> Floats:
    (channels, rows), repeats, x = sample.targets.shape, len(orders), sample.points.cut_values
    column_of = np.repeat(np.arange(len(columns)), [each.stop - each.start for each in columns])
    sums, rises = model.members.total(sample.points, model.weights), np.zeros((len(columns), repeats))
    block = max(1, min(COPIES_AT_ONCE, VALUES_AT_ONCE // (len(x) * channels)) // repeats)
    for start in range(0, rows, block):
        own = np.arange(start, min(start + block, rows))
        copies = np.vstack([x.take(own.repeat(repeats), axis=1), x.take(orders[:, own].T.ravel(), axis=1)])
        changes = np.zeros((len(parts), len(columns), channels // len(parts), copies.shape[1]))
        for trees, out in zip(parts, changes, strict=True):
            for batch, weights in trees.batches(model.weights, NODES_AT_ONCE):
                add_changes(*batch.splits, batch.value, weights, column_of, copies, repeats, out)
        changed = changes.swapaxes(1, 2).reshape(channels, len(columns), len(own), repeats).swapaxes(2, 3)
        # The first copy is the unchanged one, so that a column which no tree asks about gets exactly 0.
        totals = np.repeat(sums[:, None, own], 1 + rises.size, axis=1)
        totals[:, 1:] += changed.reshape(channels, rises.size, len(own))
        scores = model.finish(totals.reshape(channels, -1), len(model.members)).reshape(totals.shape)
        losses = _losses(scores, sample.y[own], sample.classes)
        rises += (losses[1:] - losses[0]).reshape(rises.shape)
    return np.asarray(rises / rows)


def permutation_rises(model: Ensemble, sample: Sample, columns: Sequence[slice], orders: Ints) -> Floats:
    """The rise in error when each column is put in each order. The columns are all the features, in turn."""
    # On a plane nearly every path asks about both features, and trees have a quicker way to score.
    if sample.points.features > 2 and (parts := summed_trees(model, len(sample.targets))):
        return _rises_of_trees(model, parts, sample, columns, orders)
    return rises_by_rescoring(model, sample, columns, orders)


def out_of_bag_rises(
    model: Ensemble, train: Sample, columns: Sequence[slice], most_rows: int
) -> Iterator[Floats]:
    """Breiman's measure: for each member that left rows out, the rise in its own error on those rows."""
    if model.bags is None:
        return
    for index, seed in enumerate(draw_seeds(0, len(model.bags)).tolist()):
        checkpoint()
        if len(rows := np.flatnonzero(model.bags[index] == 0)[:most_rows]) > 1:
            alone, order = Ensemble(model.members.member(index), np.ones(1)), shuffles(len(rows), 1, seed)
            yield permutation_rises(alone, train.take(rows), columns, order)[:, 0]


def _removed_impurity(trees: Trees, features: int) -> Floats:
    """By each tree's splits on each feature, for each unit of its training weight."""
    removed = np.zeros((len(trees), features))
    for tree, (root, end) in enumerate(zip(trees.roots, trees.roots[1:], strict=False)):
        checkpoint()
        asked, held = trees.feature[root:end], trees.weight[root:end] * trees.impurity[root:end]
        splits = np.flatnonzero(asked != LEAF)
        gains = held[splits] - held[splits + 1] - held[trees.right[root + splits]]
        removed[tree] = np.bincount(asked[splits], gains.clip(0), features) / trees.weight[root]
    return removed


def impurity_shares(model: Ensemble, features: int, classes: int) -> Floats | None:
    """scikit-learn's `feature_importances_`. Corrections count by their size, other trees by their vote."""
    if not (parts := trees_in(model, channels_for(classes))):
        return None
    removed = np.sum([_removed_impurity(trees, features) for trees in parts], axis=0)
    if not model.corrects:
        totals = removed.sum(axis=1, keepdims=True)
        removed *= model.weights[:, None] / np.where(totals > 0, totals, 1)
    return np.asarray(removed.sum(axis=0) / (removed.sum() or 1))
