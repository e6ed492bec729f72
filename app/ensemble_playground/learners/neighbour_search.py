"""Exact nearest neighbours for many points on a plane at once.

The points to score are visited square by square, down a quadtree. In each square a training
point is certainly a neighbour, certainly not, or still in doubt. Only the doubtful ones are
handed down, and a square is finished as soon as they all give the same answer.
"""

import numpy as np

from ..core.arrays import Floats, Ints, Rows, inlined, kernel

BINS = 32
LANES = 64  # points settled at once
MOST_TO_RANK = 128  # squares that leave more in doubt are left to a k-d tree
SPLIT_COST = 150  # in comparisons, for each doubtful point


@inlined
def _bin_reaching(histogram: Ints, row: int, count: int) -> int:
    """The bin that holds the `count`-th smallest value."""
    index = 0
    while index < BINS and histogram[row, index] < count:
        count -= histogram[row, index]
        index += 1
    return index


@inlined
def _narrow(
    known: Floats, targets: Floats, doubtful: Rows, count: int, needed: int, level: int,
    centre_x: float, centre_y: float, side: float, certain: Floats, bounds: Floats, histogram: Ints,
) -> tuple[int, int]:  # fmt: skip
    """Sort the level above's doubtful points for this square. Returns the new count and need."""
    mean_x = mean_y = 0.0
    for place in range(count):
        mean_x += known[0, doubtful[level, place]]
        mean_y += known[1, doubtful[level, place]]
    mean_x, mean_y = mean_x / count, mean_y / count
    # Up to a term shared by all, a squared distance is linear across the square.
    lowest, highest = np.inf, -np.inf
    for place in range(count):
        x, y = known[0, doubtful[level, place]], known[1, doubtful[level, place]]
        middle = (x - centre_x) ** 2 + (y - centre_y) ** 2
        slack = side * (abs(x - mean_x) + abs(y - mean_y)) + 1e-9 * (middle + side * side)
        bounds[0, place], bounds[1, place] = middle - slack, middle + slack
        lowest, highest = min(lowest, middle - slack), max(highest, middle + slack)
    for index in range(BINS + 1):
        histogram[0, index] = histogram[1, index] = 0
    scale = BINS / (highest - lowest + 1e-300)
    for place in range(count):
        for end in range(2):
            bounds[end, place] = np.floor((bounds[end, place] - lowest) * scale)
            histogram[end, np.uint32(bounds[end, place])] += 1
    inside_below = _bin_reaching(histogram, 0, needed + 1)
    outside_above = _bin_reaching(histogram, 1, needed)

    kept = 0
    for channel in range(len(targets)):
        total = certain[level, channel]
        for place in range(count):
            total += targets[channel, doubtful[level, place]] * (bounds[1, place] < inside_below)
        certain[level + 1, channel] = total
    for place in range(count):
        inside = bounds[1, place] < inside_below
        doubtful[level + 1, np.uint64(kept)] = doubtful[level, place]
        kept += (not inside) & (bounds[0, place] <= outside_above)
        needed -= inside
    return kept, needed


@inlined
def _count_ranks(
    known: Floats, y: Floats, targets: Floats, doubtful: Rows, level: int, count: int, needed: int,
    usual: int, x: Floats, start: int, lanes: int, distances: Floats, sums: Floats,
) -> None:  # fmt: skip
    """Correct `sums`, which assume the usual answer, for each neighbour that gives another."""
    first = np.uint64(start)
    for place in range(count):
        known_x, known_y = known[0, doubtful[level, place]], known[1, doubtful[level, place]]
        for lane in range(lanes):
            dx, dy = x[0, first + np.uint64(lane)] - known_x, x[1, first + np.uint64(lane)] - known_y
            distances[lane, place] = dx * dx + dy * dy
    for place in range(count):
        row = doubtful[level, place]
        if y[row] == y[usual]:
            continue
        for lane in range(lanes):
            distance, rank = distances[lane, place], 0
            for other in range(count):
                # Of two equally distant points, the earlier row is the nearer.
                rival = distances[lane, other]
                rank += (rival < distance) | ((rival == distance) & (other < place))
            for channel in range(len(targets)):
                sums[channel, lane] += (targets[channel, row] - targets[channel, usual]) * (rank < needed)


@kernel
def average_neighbours(
    known: Floats, y: Floats, targets: Floats, k: int, x: Floats, rows: Rows, starts: Rows,
    levels: int, left: float, bottom: float, side: float,
) -> Floats:  # fmt: skip
    """The mean target of each point's k neighbours, or NaN where too many stay in doubt."""
    channels = len(targets)
    scores = np.empty((channels, len(rows)))
    # Row l of these describes the square that encloses the one being visited at level l.
    doubtful, certain = np.empty((levels + 2, len(y)), np.uint32), np.zeros((levels + 2, channels))
    for row in range(len(y)):
        doubtful[0, row] = row
    bounds, histogram = np.empty((2, len(y))), np.empty((2, BINS + 1), np.int64)
    distances, sums = np.empty((LANES, MOST_TO_RANK)), np.empty((channels, LANES))
    squares = [(0, 0, left, bottom, len(y), k)]
    while squares:
        level, square, left, bottom, count, needed = squares.pop()
        shift, width = 2 * (levels - level), side / (1 << level)
        start, stop = int(np.int64(starts[square << shift])), int(np.int64(starts[square + 1 << shift]))
        if start == stop:
            continue
        count, needed = _narrow(
            known, targets, doubtful, count, needed, level, left + width / 2, bottom + width / 2, width,
            certain, bounds, histogram,
        )  # fmt: skip
        # Boyer and Moore's vote finds the majority answer, if there is one.
        usual, lead, unusual = 0, 0, 0
        for place in range(count if needed else 0):
            usual = usual if lead else int(np.int64(doubtful[level + 1, place]))
            lead += 1 if y[doubtful[level + 1, place]] == y[usual] else -1
        for place in range(count if needed else 0):
            unusual += y[doubtful[level + 1, place]] != y[usual]
        crowded = unusual > 0 and count > MOST_TO_RANK
        if level < levels and (crowded or (stop - start) * unusual > SPLIT_COST):
            for part in range(4):
                corner = left + width / 2 * (part & 1), bottom + width / 2 * (part >> 1)
                squares.append((level + 1, 4 * square + part, corner[0], corner[1], count, needed))
            continue
        for block in range(start, stop, LANES):
            lanes = min(LANES, stop - block)
            for channel in range(channels):
                assumed = (
                    np.nan if crowded else certain[level + 1, channel] + needed * targets[channel, usual]
                )
                for lane in range(lanes):
                    sums[channel, lane] = assumed
            if unusual and not crowded:
                _count_ranks(
                    known,
                    y,
                    targets,
                    doubtful,
                    level + 1,
                    count,
                    needed,
                    usual,
                    x,
                    block,
                    lanes,
                    distances,
                    sums,
                )
            for channel in range(channels):
                for lane in range(lanes):
                    scores[channel, rows[np.uint64(block + lane)]] = sums[channel, lane] / k
    return scores
