"""Scoring trees while one column varies. Until a point's path asks about that column, nothing changes."""

from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats, Ints, Rows, SmallInts, inlined, kernel
from .descent import split_run
from .growing import LEAF

NO_COLUMN = -1


class Splits(NamedTuple):
    """One tree. Nodes count from its root."""

    feature: SmallInts
    threshold: Floats
    right: SmallInts
    ends: Ints  # where each node's subtree ends


@inlined
def _tree(
    root: int, end: int, feature: SmallInts, threshold: Floats, right: SmallInts, ends: Ints
) -> Splits:  # fmt: skip
    for node in range(end - root - 1, -1, -1):
        ends[node] = node + 1 if feature[root + node] == LEAF else ends[right[root + node]]
    return Splits(feature[root:end], threshold[root:end], right[root:end], ends)


@inlined
def _descend(
    tree: Splits, top: int, count: int, x: Floats, column_of: Ints, column: int, lists: Rows, runs: Ints,
    leaves: Ints,
) -> int:  # fmt: skip
    """Send `lists[0, :count]` down from `top`, and return how many `leaves` are reached.

    A node's points are `lists[side, low:high]`, where `runs[node]` is (side, low, high).
    """
    runs[top, 0], runs[top, 1], runs[top, 2] = 0, 0, count
    node, reached = top, 0
    while node < tree.ends[top]:
        side, low, high, asked = runs[node, 0], runs[node, 1], runs[node, 2], tree.feature[node]
        if low == high:
            node = tree.ends[node]
            continue
        if asked == LEAF:
            leaves[reached], reached = node, reached + 1
        else:
            row = asked + len(column_of) * (column_of[asked] == column)
            middle = split_run(x, row, tree.threshold[node], lists, side, 1 - side, low, high)
            other = tree.right[node]
            runs[node + 1, 0], runs[node + 1, 1], runs[node + 1, 2] = 1 - side, low, middle
            runs[other, 0], runs[other, 1], runs[other, 2] = 1 - side, middle, high
        node += 1
    return reached


@kernel
def add_changes(
    roots: Ints, feature: SmallInts, threshold: Floats, right: SmallInts, value: Floats, weights: Floats,
    column_of: Ints, x: Floats, copies: int, out: Floats,
) -> None:  # fmt: skip
    """Add to `out[column, channel, copy]` what the trees' weighted sum gains if that column is replaced.

    Each point has `copies` neighbouring copies. `x` holds their features, and below those the replacements.
    """
    columns, channels, count = out.shape
    points, most = count // copies, np.diff(roots).max()
    lists, ordered = np.empty((2, count), np.uint32), np.empty(points, np.uint32)
    runs, own_runs = np.empty((most, 3), np.int64), np.empty((most, 3), np.int64)
    ends, leaves, asked_until = (
        np.empty(most, np.int64),
        np.empty(most, np.int64),
        np.empty(columns, np.int64),
    )
    own = np.empty((channels, count))
    for member in range(len(weights)):
        root, weight = roots[member], weights[member]
        tree = _tree(root, roots[member + 1], feature, threshold, right, ends)
        for point in range(points):
            lists[0, point] = point * copies
        for leaf in leaves[: _descend(tree, 0, points, x, column_of, NO_COLUMN, lists, own_runs, leaves)]:
            for place in range(own_runs[leaf, 1], own_runs[leaf, 2]):
                ordered[place] = first = lists[own_runs[leaf, 0], place]
                for channel in range(channels):
                    for copy in range(first, first + copies):
                        own[channel, np.uint64(copy)] = value[root + leaf, channel]
        asked_until[:], top = 0, 0
        while top < ends[0]:
            low, high = own_runs[top, 1], own_runs[top, 2]
            if low == high or tree.feature[top] == LEAF:
                top = ends[top]
                continue
            column = column_of[tree.feature[top]]
            if top >= asked_until[column]:  # no node above it asks about this column
                asked_until[column], size = ends[top], 0
                for place in range(low, high):
                    for copy in range(ordered[place], ordered[place] + copies):
                        lists[0, np.uint64(size)], size = copy, size + 1
                for index in range(_descend(tree, top, size, x, column_of, column, lists, runs, leaves)):
                    leaf = leaves[index]
                    for channel in range(np.uint64(channels)):
                        side, amount = np.uint64(runs[leaf, 0]), value[root + leaf, channel]
                        for at in range(np.uint64(runs[leaf, 1]), np.uint64(runs[leaf, 2])):
                            moved = lists[side, np.uint64(at)]
                            out[np.uint64(column), channel, moved] += weight * (amount - own[channel, moved])
            top += 1


@inlined
def _deepest(roots: Ints, feature: SmallInts, right: SmallInts) -> int:
    depths, deepest = np.zeros(np.diff(roots).max(), np.int64), 0
    for member in range(len(roots) - 1):
        root = roots[member]
        for node in range(roots[member + 1] - root):
            deepest = max(deepest, depths[node])
            if feature[root + node] != LEAF:
                depths[node + 1] = depths[right[root + node]] = depths[node] + 1
    return deepest


@kernel
def add_steps(
    roots: Ints, feature: SmallInts, threshold: Floats, right: SmallInts, value: Floats, weights: Floats,
    x: Floats, varied: int, grid: Floats, out: Floats,
) -> None:  # fmt: skip
    """Add to `out[step, channel, point]` how the trees' weighted sum changes at each step of a rising grid.

    A node that asks about the varied feature divides the grid, and sends all its points both ways. So
    that both find them, any other node writes to the list one level down.
    """
    _, channels, count = out.shape
    most = np.diff(roots).max()
    lists, ends = np.empty((_deepest(roots, feature, right) + 1, count), np.uint32), np.empty(most, np.int64)
    runs = np.empty((most, 5), np.int64)  # a node's list, its run in that, and its run of the grid
    lists[0] = np.arange(count)
    for member in range(len(weights)):
        root, node = roots[member], 0
        tree = _tree(root, roots[member + 1], feature, threshold, right, ends)
        runs[0, 0], runs[0, 1], runs[0, 2], runs[0, 3], runs[0, 4] = 0, 0, count, 0, len(grid)
        while node < ends[0]:
            level, low, high = runs[node, 0], runs[node, 1], runs[node, 2]
            first, last, asked, other = runs[node, 3], runs[node, 4], tree.feature[node], tree.right[node]
            if low == high or first == last:
                node = ends[node]
                continue
            if asked == LEAF:
                for channel in range(np.uint64(channels)):
                    amount = weights[member] * value[root + node, channel]
                    for place in range(np.uint64(low), np.uint64(high if amount else low)):
                        point = lists[np.uint64(level), np.uint64(place)]
                        out[np.uint64(first), channel, point] += amount
                        out[np.uint64(last), channel, point] -= amount
            else:
                for field in range(5):
                    runs[node + 1, field] = runs[other, field] = runs[node, field]
                if asked == varied:
                    while first < last and grid[first] <= tree.threshold[node]:
                        first += 1
                    runs[node + 1, 4] = runs[other, 3] = first
                else:
                    middle = split_run(x, asked, tree.threshold[node], lists, level, level + 1, low, high)
                    runs[node + 1, 0] = runs[other, 0] = level + 1
                    runs[node + 1, 2] = runs[other, 1] = middle
            node += 1
