"""Scoring trees with any number of features: each node splits the list of points that reach it.

No point waits for another, and no branch depends on one, so a step takes a fraction of a walk's time.
"""

import numpy as np

from ...core.arrays import Floats, Ints, Rows, SmallInts, inlined, kernel
from ...core.points import Reals
from .growing import LEAF
from .splitting import ONE

BLOCK = 16384  # points at once, so that their lists stay in the processor's cache


@inlined
def split_run(
    x: Reals, feature: int, threshold: float, lists: Rows, source: int, target: int, low: int, high: int
) -> int:
    """Copy a run of points to another list, with those that go left first. Returns where the rest begin."""
    asked, old, new = np.uint64(feature), np.uint64(source), np.uint64(target)
    lefts, rights = np.uint64(low), np.uint64(high)
    for place in range(np.uint64(low), np.uint64(high)):
        point = lists[old, np.uint64(place)]
        # Writing to both ends spares a branch that cannot be predicted.
        lists[new, lefts] = lists[new, rights - ONE] = point
        goes_left = np.uint64(x[asked, point] <= threshold)
        lefts += goes_left
        rights -= ONE - goes_left
    return int(np.int64(lefts))


@inlined
def _descend(
    root: int, end: int, feature: SmallInts, threshold: Floats, right: SmallInts, x: Reals, start: int,
    stop: int, lists: Rows, runs: Rows,
) -> None:  # fmt: skip
    """Sort points by leaf. A node's are `lists[side, low:high]`, where `runs[node]` is (side, low, high)."""
    for place in range(stop - start):
        lists[0, place] = start + place
    runs[0, 0], runs[0, 1], runs[0, 2] = 0, 0, stop - start
    for node in range(end - root):
        if feature[root + node] == LEAF:
            continue
        side, low, high, sibling = runs[node, 0], runs[node, 1], runs[node, 2], right[root + node]
        middle = split_run(x, feature[root + node], threshold[root + node], lists, side, 1 - side, low, high)
        runs[node + 1, 0], runs[node + 1, 1], runs[node + 1, 2] = 1 - side, low, middle
        runs[sibling, 0], runs[sibling, 1], runs[sibling, 2] = 1 - side, middle, high


@kernel
def reached_leaves(
    root: int, end: int, feature: SmallInts, threshold: Floats, right: SmallInts, x: Reals
) -> Ints:
    """The leaf that each point reaches in one tree."""
    count = x.shape[1]
    leaves, lists = np.empty(count, np.int64), np.empty((2, count), np.uint32)
    runs = np.empty((end - root, 3), np.uint32)
    _descend(root, end, feature, threshold, right, x, 0, count, lists, runs)
    for node in range(end - root):
        if feature[root + node] == LEAF:
            for place in range(runs[node, 1], runs[node, 2]):
                leaves[lists[runs[node, 0], place]] = root + node
    return leaves


@kernel
def add_leaves(
    roots: Ints, feature: SmallInts, threshold: Floats, right: SmallInts, x: Reals, value: Floats,
    weights: Floats, out: Floats,
) -> None:  # fmt: skip
    """Add each tree's weighted values to its own layer of `out`, or all trees' to the only one."""
    layers, channels, count = out.shape
    lists, runs = np.empty((2, min(count, BLOCK)), np.uint32), np.empty((np.diff(roots).max(), 3), np.uint32)
    for start in range(0, count, BLOCK):
        for tree in range(len(weights)):
            root, end, layer = roots[tree], roots[tree + 1], np.uint64(tree % layers)
            _descend(root, end, feature, threshold, right, x, start, min(count, start + BLOCK), lists, runs)
            for node in range(end - root):
                for channel in range(channels if feature[root + node] == LEAF else 0):
                    side, amount = runs[node, 0], weights[tree] * value[root + node, channel]
                    for place in range(np.uint64(runs[node, 1]), np.uint64(runs[node, 2 if amount else 1])):
                        out[layer, channel, lists[side, np.uint64(place)]] += amount
