"""The one tree grower. It follows scikit-learn's rules, down to how lots are drawn on ties.

Each feature is sorted once for the whole ensemble, a bootstrap is a vector of weights, and a
stable partition keeps every node's rows in order. Nodes are numbered depth first, so a left
child always follows its parent.
"""

import numpy as np

from ..core.arrays import Bytes, Floats, Ints, Rows, Singles, inlined, kernel

GINI, ENTROPY, SQUARED_ERROR = range(3)
LEAF = -1
SAME_VALUE = np.float32(1e-7)
PURE = np.finfo(np.float64).eps
ONE = np.uint64(1)


@inlined
def _next_state(state: int) -> int:
    """xorshift32."""
    state = state or 1
    state ^= (state << 13) & 0xFFFFFFFF
    state ^= state >> 17
    return state ^ (state << 5) & 0xFFFFFFFF


@inlined
def _split_score(
    left: Floats, total: Floats, slots: int, left_weight: float, weight: float, criterion: int
) -> float:
    """Higher is better. The arithmetic is in scikit-learn's order, so that ties break alike."""
    right_weight = weight - left_weight
    on_left = on_right = 0.0
    if criterion == ENTROPY:
        for slot in range(slots):
            for_left, for_right = left[slot] / left_weight, (total[slot] - left[slot]) / right_weight
            on_left -= for_left * np.log(for_left) if for_left > 0 else 0.0
            on_right -= for_right * np.log(for_right) if for_right > 0 else 0.0
        return -right_weight * on_right - left_weight * on_left
    for slot in range(slots):
        right = total[slot] - left[slot]
        on_left += left[slot] * left[slot]
        on_right += right * right
    if criterion == SQUARED_ERROR:
        return on_left / left_weight + on_right / right_weight
    left_gini = 1.0 - on_left / (left_weight * left_weight)
    right_gini = 1.0 - on_right / (right_weight * right_weight)
    return -right_weight * right_gini - left_weight * left_gini


@inlined
def _best_cut(
    x: Singles, rows: Rows, feature: int, start: int, stop: int, slot_of: Bytes, amounts: Floats,
    weights: Floats, left: Floats, total: Floats, slots: int, weight: float, criterion: int,
    leaf_size: int,
) -> tuple[float, int]:  # fmt: skip
    """The best score on one feature, and the position of the first row right of that cut."""
    best_score, best_cut = -np.inf, 0
    left_weight = 0.0
    for slot in range(slots):
        left[slot] = 0.0
    axis, first_cut = np.uint64(feature), np.uint64(start + leaf_size)
    for cut in range(np.uint64(start + 1), np.uint64(stop - leaf_size + 1)):
        row, following = rows[axis, cut - ONE], rows[axis, cut]
        left[slot_of[row]] += amounts[row]
        left_weight += weights[row]
        if cut >= first_cut and x[axis, following] > x[axis, row] + SAME_VALUE:
            score = _split_score(left, total, slots, left_weight, weight, criterion)
            if score > best_score:
                best_score, best_cut = score, np.int64(cut)  # type: ignore[assignment]
    return best_score, best_cut


@inlined
def _partition(
    x: Singles, rows: Rows, spare: Rows, start: int, stop: int, feature: int, threshold: float
) -> None:
    """Move a node's left rows to the front for every feature, keeping their order."""
    split_axis = np.uint64(feature)
    for axis in range(np.uint64(len(rows))):
        if axis == split_axis:
            continue
        lefts, rights = np.uint64(start), np.uint64(0)
        for place in range(np.uint64(start), np.uint64(stop)):
            row = rows[axis, place]
            goes_left = np.uint64(x[split_axis, row] <= threshold)
            # Writing to both sides spares a branch that cannot be predicted.
            rows[axis, lefts] = spare[rights] = row
            lefts += goes_left
            rights += ONE - goes_left
        for place in range(rights):
            rows[axis, lefts + np.uint64(place)] = spare[place]


@kernel
def grow_trees(
    x: Singles, order: Rows, y: Floats, classes: int, member_weights: Floats, states: Ints,
    criterion: int, max_depth: int, leaf_size: int, features_per_node: int, capacity: int,
) -> tuple[Ints, Ints, Floats, Ints, Floats, Floats]:  # fmt: skip
    """Grow one tree for each row of `member_weights`, on `x` of shape (features, rows).

    Returns where each tree's nodes begin, then each node's feature, threshold, right child
    (counted from its tree's root), weight and value.
    """
    features, count = x.shape
    slots, channels = max(classes, 1), classes if classes > 2 else 1
    roots = np.zeros(len(states) + 1, np.int64)
    node_feature, node_right = np.empty(capacity, np.int64), np.empty(capacity, np.int64)
    node_threshold, node_weight = np.empty(capacity), np.empty(capacity)
    node_value = np.empty((capacity, channels))

    # A row adds its weight to its class's slot or, in regression, weight * y to the only slot.
    slot_of, amounts, weights = np.zeros(count, np.uint8), np.empty(count), np.empty(count)
    for row in range(count if classes else 0):
        slot_of[row] = y[row]
    rows, spare = np.empty((features, count + 1), np.uint32), np.empty(count + 1, np.uint32)
    left, total = np.empty(slots), np.empty(slots)
    candidates, constants = np.empty(features, np.int64), np.empty(features, np.int64)
    pending = np.empty((count + 2, 5), np.int64)

    node = 0
    for tree in range(len(states)):
        state = states[tree]
        for row in range(count):
            weights[row] = member_weights[tree, row]
            amounts[row] = weights[row] if classes else weights[row] * y[row]
        drawn = np.uint64(0)
        for feature in range(features):
            candidates[feature] = feature
            drawn = np.uint64(0)
            for place in range(count):
                rows[feature, drawn] = order[feature, place]
                drawn += np.uint64(weights[order[feature, place]] > 0)

        start, stop, depth, known, waiting = 0, int(np.int64(drawn)), 0, 0, 0
        while True:
            weight = squares = 0.0
            for slot in range(slots):
                total[slot] = 0.0
            for place in range(np.uint64(start), np.uint64(stop)):
                # At the root the rows are added in their own order, as scikit-learn adds them.
                added = rows[0, place] if stop - start < count else np.uint32(place)
                total[slot_of[added]] += amounts[added]
                weight += weights[added]
                squares += amounts[added] * y[added]
            concentration = 0.0
            for slot in range(slots):
                concentration += total[slot] * total[slot]
            impurity = (1.0 if classes else squares / weight) - concentration / (weight * weight)
            node_feature[node], node_threshold[node], node_right[node] = LEAF, 0.0, 0
            node_weight[node] = weight
            for channel in range(channels):
                node_value[node, channel] = total[slots - channels + channel] / weight

            best_score, best_cut, best_feature = -np.inf, 0, LEAF
            found = 0
            if depth < max_depth and stop - start >= 2 * leaf_size and impurity > PURE:
                # `candidates` holds, in order: known constant features that were drawn, known ones
                # not drawn, constants found here, features not yet tried, and features tried.
                untried_end, visited, skipped = features, 0, 0
                while untried_end > known + found and (
                    visited < features_per_node or visited <= found + skipped
                ):
                    visited += 1
                    state = _next_state(state)
                    lots = np.uint32(untried_end - found - skipped)
                    pick = skipped + int(np.int64(np.uint32(state & 0x7FFFFFFF) % lots))
                    if pick < known:
                        candidates[pick], candidates[skipped] = candidates[skipped], candidates[pick]
                        skipped += 1
                        continue
                    pick += found
                    feature = candidates[pick]
                    if x[feature, rows[feature, stop - 1]] <= x[feature, rows[feature, start]] + SAME_VALUE:
                        candidates[pick], candidates[known + found] = candidates[known + found], feature
                        found += 1
                        continue
                    untried_end -= 1
                    candidates[pick], candidates[untried_end] = candidates[untried_end], feature
                    node_rows = x, rows, feature, start, stop, slot_of, amounts, weights, left, total
                    # Constants let the compiler unroll the commonest cases of the same loop.
                    if slots == 2 and criterion == GINI:
                        score, cut = _best_cut(*node_rows, 2, weight, GINI, leaf_size)
                    elif criterion == SQUARED_ERROR:
                        score, cut = _best_cut(*node_rows, 1, weight, SQUARED_ERROR, leaf_size)
                    else:
                        score, cut = _best_cut(*node_rows, slots, weight, criterion, leaf_size)
                    if score > best_score:
                        best_score, best_cut, best_feature = score, cut, feature
                for place in range(known):
                    candidates[place] = constants[place]
                for place in range(known, known + found):
                    constants[place] = candidates[place]

            if best_feature != LEAF:
                below = x[best_feature, rows[best_feature, best_cut - 1]]
                above = x[best_feature, rows[best_feature, best_cut]]
                threshold = np.float64(below) / 2 + np.float64(above) / 2
                node_feature[node], node_threshold[node] = best_feature, threshold
                _partition(x, rows, spare, start, stop, best_feature, threshold)
                depth, known = depth + 1, known + found
                for field, value in enumerate((best_cut, stop, depth, known, node)):
                    pending[waiting, field] = value
                stop, waiting, node = best_cut, waiting + 1, node + 1
                continue
            node += 1
            if waiting == 0:
                break
            waiting -= 1
            start, stop = pending[waiting, 0], pending[waiting, 1]
            depth, known = pending[waiting, 2], pending[waiting, 3]
            node_right[pending[waiting, 4]] = node - roots[tree]
        roots[tree + 1] = node
    return (
        roots, node_feature[:node].copy(), node_threshold[:node].copy(), node_right[:node].copy(),
        node_weight[:node].copy(), node_value[:node].copy(),
    )  # fmt: skip
