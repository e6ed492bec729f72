"""One node of a tree: what its rows add up to, and the best place to cut them on one feature.

A node is the run from `start` to `stop` in every feature's sorted rows.
"""

from typing import NamedTuple

import numpy as np

from ...core.arrays import Floats, Rows, Singles, uncounted

GINI, ENTROPY, SQUARED_ERROR = range(3)
SAME_VALUE = np.float32(1e-7)
# Cuts whose gains differ by less than this share of a node's squared error are tied. Otherwise the
# last bit of a target, which can differ between processors, would choose among equally good cuts.
SAME_GAIN = 1e-11
ROUNDING = 1e-12  # far more than a score can be off by, as a share of its scale
ONE = np.uint64(1)


class Training(NamedTuple):
    """One tree's rows and rules, and room to work."""

    x: Singles  # (features, rows): the values, or their ranks
    cut_values: Floats  # the values
    y: Floats
    weights: Floats
    rows: Rows  # for each feature, the drawn rows from lowest to highest within each node
    total: Floats  # the node's weight in each class, or its mean target
    left: Floats  # the weight in each class that lies left of a cut
    criterion: int
    leaf_size: int


class Node(NamedTuple):
    start: int
    stop: int
    weight: float
    impurity: float


@uncounted
def _measure_numbers(data: Training, start: int, stop: int) -> Node:
    # Measuring from one of the node's own targets keeps a small spread from being rounded away.
    origin, weight, shift, squares = data.y[data.rows[0, start]], 0.0, 0.0, 0.0
    for place in range(np.uint64(start), np.uint64(stop)):
        row = data.rows[0, place]
        gap = data.y[row] - origin
        weight += data.weights[row]
        shift += data.weights[row] * gap
        squares += data.weights[row] * gap * gap
    data.total[0] = origin + shift / weight
    return Node(start, stop, weight, squares / weight - (shift / weight) ** 2)


@uncounted
def _measure_classes(data: Training, start: int, stop: int) -> Node:
    weight = first = second = concentration = 0.0
    classes = len(data.total)
    for label in range(classes):
        data.total[label] = 0.0
    for place in range(np.uint64(start), np.uint64(stop)):
        # A root's rows are added in their own order, as scikit-learn adds them.
        row = data.rows[0, place] if stop - start < len(data.y) else np.uint32(place)
        weight += data.weights[row]
        if classes == 2:  # two sums fit in registers, which is several times faster
            first += data.weights[row] * (1 - data.y[row])
            second += data.weights[row] * data.y[row]
        else:
            data.total[np.uint32(data.y[row])] += data.weights[row]
    if classes == 2:
        data.total[0], data.total[1] = first, second
    for label in range(classes):
        concentration += data.total[label] * data.total[label]
    return Node(start, stop, weight, 1.0 - concentration / (weight * weight))


@uncounted
def measure(data: Training, start: int, stop: int) -> Node:
    """Also fills `data.total`."""
    if data.criterion == SQUARED_ERROR:
        return _measure_numbers(data, start, stop)
    return _measure_classes(data, start, stop)


@uncounted
def entropy(data: Training, node: Node) -> float:
    """In bits, of the node that was measured last."""
    bits = 0.0
    for label in range(len(data.total)):
        share = data.total[label] / node.weight
        bits -= share * np.log2(share) if 0 < share < 1 else 0.0
    return bits


@uncounted
def _gini_score(left_squares: float, right_squares: float, left_weight: float, right_weight: float) -> float:
    """The arithmetic is in scikit-learn's order, so that ties break alike."""
    left_gini = 1.0 - left_squares / (left_weight * left_weight)
    right_gini = 1.0 - right_squares / (right_weight * right_weight)
    return -right_weight * right_gini - left_weight * left_gini


@uncounted
def _classes_score(data: Training, left_weight: float, right_weight: float) -> float:
    on_left = on_right = 0.0
    for label in range(len(data.total)):
        left, right = data.left[label], data.total[label] - data.left[label]
        if data.criterion == GINI:
            on_left += left * left
            on_right += right * right
        else:
            on_left += left * np.log(left / left_weight) if left > 0 else 0.0
            on_right += right * np.log(right / right_weight) if right > 0 else 0.0
    if data.criterion == GINI:
        return _gini_score(on_left, on_right, left_weight, right_weight)
    return on_left + on_right


@uncounted
def _lean_needed(node: Node, to_beat: float) -> float:
    return max(0.0, to_beat + node.weight * node.impurity) * node.weight / 2


@uncounted
def _scan(
    data: Training, node: Node, feature: int, first_allowed: int, last_allowed: int, to_beat: float,
    numbers: bool, two_class_gini: bool,
) -> tuple[float, int]:  # fmt: skip
    """Move the rows over to the left one at a time, and score each cut. Higher is better."""
    x, y, weights, rows = data.x, data.y, data.weights, data.rows
    axis, first_cut, best = np.uint64(feature), np.uint64(first_allowed), np.uint64(0)
    margin = 0.0 if data.criterion == GINI else SAME_GAIN * node.impurity * node.weight
    mean, all_first, all_second = data.total[0], data.total[0], data.total[-1]
    left_weight = first = second = surplus = 0.0
    needed, slack = _lean_needed(node, to_beat), ROUNDING * node.weight**4
    for label in range(0 if numbers or two_class_gini else len(data.left)):
        data.left[label] = 0.0
    for cut in range(np.uint64(node.start + 1), np.uint64(last_allowed + 1)):
        row, following = rows[axis, cut - ONE], rows[axis, cut]
        left_weight += weights[row]
        right_weight = node.weight - left_weight
        if numbers:
            surplus += weights[row] * (y[row] - mean)
            score = surplus * surplus * node.weight / (left_weight * right_weight)
        elif two_class_gini:
            first += weights[row] * (1 - y[row])
            second += weights[row] * y[row]
            # The gain is 2 lean² / (weight x left x right). Most cuts can be ruled out without dividing.
            lean = second * node.weight - all_second * left_weight
            if lean * lean + slack < needed * left_weight * right_weight:
                continue
            right_squares = (all_first - first) ** 2 + (all_second - second) ** 2
            score = _gini_score(first**2 + second**2, right_squares, left_weight, right_weight)
        else:
            data.left[np.uint32(y[row])] += weights[row]
            if x[axis, following] == x[axis, row]:
                continue  # this score is dear, and a category's rows have no cut among them
            score = _classes_score(data, left_weight, right_weight)
        allowed = (cut >= first_cut) & (x[axis, following] > x[axis, row] + SAME_VALUE)
        score = score if allowed else -np.inf
        best = np.uint64(cut) if score > to_beat + margin else best
        to_beat = score if score > to_beat else to_beat
        needed = _lean_needed(node, to_beat)
    return to_beat, int(np.int64(best))


@uncounted
def best_cut(
    data: Training, node: Node, feature: int, first: int, last: int, to_beat: float
) -> tuple[float, int]:
    """The new score to beat, and the position of the first row right of the cut: 0 if none wins.

    Positions from `first` to `last` are tried.
    """
    # With constant flags, the compiler makes a loop of its own for each case.
    if data.criterion == SQUARED_ERROR:
        return _scan(data, node, feature, first, last, to_beat, True, False)
    if data.criterion == GINI and len(data.total) == 2:
        return _scan(data, node, feature, first, last, to_beat, False, True)
    return _scan(data, node, feature, first, last, to_beat, False, False)
