"""Reading a result's packed grids and points. The formats are in docs/api.md."""

import math

import numpy as np
from numpy.typing import NDArray

from ..analysis.encoding.pictures import FULL
from ..core.arrays import Floats, Json
from ..core.packing import unpack

Shares = NDArray[np.int16]


def map_axes(data: Json) -> list[Json]:
    """With one feature, the target stands on the vertical axis."""
    return [*data["features"], data["target"]][:2]


def in_units(axis: Json, values: Floats) -> Floats:
    scaled: Floats = values.astype(np.float64) * axis["spread"] + axis["centre"]
    return scaled


def positions(dots: Json, data: Json) -> Floats:
    """Of shape (2, points)."""
    columns = [*unpack(dots["coordinates"]), unpack(dots["answers"])]
    return np.array([in_units(axis, values) for axis, values in zip(map_axes(data), columns, strict=False)])


def centres(low: float, high: float, cells: int) -> Floats:
    return low + (np.arange(cells) + 0.5) * ((high - low) / cells)


def class_shares(grid: Json) -> Shares:
    """Of shape (classes, rows, columns), out of `FULL`."""
    shares = unpack(grid).astype(np.int16)
    return shares if len(shares) > 1 else np.concatenate([FULL - shares, shares])


def leads(shares: Shares) -> Shares:
    """How far each cell's winner is ahead of the runner-up. Zero is a tie."""
    best, second = shares[0], np.zeros_like(shares[0])
    for share in shares[1:]:
        best, second = np.maximum(best, share), np.maximum(second, np.minimum(best, share))
    lead: Shares = best - second
    return lead


def values_of(grid: Json) -> Floats:
    """A surface's or some curves' values, in the target's units."""
    low, high = grid["range"]
    fractions = unpack(grid).astype(np.float64) / (FULL if grid["dtype"] == "uint8" else 1)
    values: Floats = low + fractions * (high - low)
    return values


def boundaries(grid: Json, frame: list[float]) -> list[Floats]:
    """Where the winning class changes, as lines of shape (points, 2)."""
    from contourpy import contour_generator

    shares = class_shares(grid)
    x, y = (centres(low, high, shares.shape[1]) for low, high in (frame[:2], frame[2:]))
    x[[0, -1]], y[[0, -1]] = frame[:2], frame[2:]  # so that lines reach the edge
    scores = shares - 1e-3 * np.arange(len(shares))[:, None, None]  # a tie goes to the first class
    lines: list[Floats] = []
    for label in range(len(shares) - 1):  # the last class borders only on the others
        margin = scores[label] - np.delete(scores, label, axis=0).max(axis=0)
        lines += map(np.asarray, contour_generator(x, y, margin, line_type="Separate").lines(0))
    return lines


def curves(grid: Json, frame: list[float]) -> list[Floats]:
    """As lines of shape (points, 2)."""
    x = centres(frame[0], frame[1], grid["shape"][-1])
    return [np.column_stack([x, y]) for y in values_of(grid)]


def rounded(values: Floats, span: float) -> Floats:
    """To far less than a pixel of an axis this long, which makes the JSON a third of the size."""
    places = 4 - math.floor(math.log10(span or 1))
    return values.round(places) if abs(places) < 20 else values
