"""Points sorted so that every square of a quadtree holds one unbroken run of them."""

from typing import NamedTuple

import numpy as np

from .arrays import Floats, Rows, inlined, kernel

MOST_LEVELS = 7


class Quadtree(NamedTuple):
    coordinates: Floats  # (2, points), in Z-order
    rows: Rows  # the original row of each
    starts: Rows  # where each smallest square's run begins
    levels: int
    left: float
    bottom: float
    side: float


@inlined
def _spread_bits(value: int) -> int:
    value = (value | value << 4) & 0x0F0F
    value = (value | value << 2) & 0x3333
    return (value | value << 1) & 0x5555


@kernel
def _sort_into_squares(
    plane: Floats, left: float, bottom: float, side: float, levels: int
) -> tuple[Floats, Rows, Rows]:
    count, across = plane.shape[1], 1 << levels
    scale = across / side
    squares = np.empty(count, np.uint32)
    for row in range(count):
        column = min(int((plane[0, row] - left) * scale), across - 1)
        line = min(int((plane[1, row] - bottom) * scale), across - 1)
        squares[row] = _spread_bits(column) | _spread_bits(line) << 1
    starts = np.zeros(across * across + 1, np.uint32)
    for row in range(count):
        starts[squares[row]] += 1
    for square in range(across * across):
        starts[square + 1] += starts[square]
    rows, coordinates = np.empty(count, np.uint32), np.empty((2, count))
    for row in range(count):
        starts[squares[row]] -= 1
        place = starts[squares[row]]
        rows[place] = row
        coordinates[0, place], coordinates[1, place] = plane[0, row], plane[1, row]
    return coordinates, rows, starts


def build_quadtree(plane: Floats) -> Quadtree:
    low, high = plane.min(axis=1), plane.max(axis=1)
    levels = min(MOST_LEVELS, plane.shape[1].bit_length() // 2)
    box = float(low[0]), float(low[1]), float((high - low).max()) or 1.0
    return Quadtree(*_sort_into_squares(plane, *box, levels), levels, *box)
