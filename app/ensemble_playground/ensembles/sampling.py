"""Which rows each member is trained on. A sample is a vector of counts."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from ..core.arrays import Bytes, Ints, inlined, kernel

if TYPE_CHECKING:
    from ..settings import Panel

# Drawing every row without replacement would give every member the same sample.
USUAL_SHARE = {"bootstrap": 1.0, "subsample": 0.5}


@inlined
def _draw_with_replacement(counts: Bytes, draws: int) -> None:
    """`randint(0, rows)` draws below a power of two until it hits a row. This does so without a branch."""
    rows, span = len(counts), 1
    while span < rows:
        span *= 2
    while draws:
        row = np.random.randint(0, span)
        counts[min(row, rows - 1)] += row < rows
        draws -= row < rows


@kernel
def _draw_rows(rows: int, draws: int, seeds: Ints, replace: bool) -> Bytes:
    counts, deck = np.zeros((len(seeds), rows), np.uint8), np.empty(rows, np.int64)
    for member in range(len(seeds)):
        np.random.seed(seeds[member])
        if replace:
            _draw_with_replacement(counts[member], draws)
        else:
            for row in range(rows):
                deck[row] = row
            np.random.shuffle(deck)
            for row in deck[:draws]:
                counts[member, row] = 1
    return counts


def share_drawn(panel: Panel) -> float:
    """Draws for each member, as a share of the training rows."""
    if panel.sampling in USUAL_SHARE:
        return panel.sample_share or USUAL_SHARE[panel.sampling]
    return 1 / panel.trees if panel.sampling == "disjoint" else 1.0


def draw_samples(rows: int, seeds: Ints, panel: Panel) -> Bytes:
    """How often each member draws each row. Disjoint parts give at most one member per row."""
    if panel.sampling == "none":
        return np.ones((len(seeds), rows), np.uint8)
    if panel.sampling == "disjoint":
        parts = min(len(seeds), rows)
        counts = np.zeros((parts, rows), np.uint8)
        counts[np.arange(rows) % parts, np.random.RandomState(panel.model_seed).permutation(rows)] = 1
        return counts
    draws = max(1, int(share_drawn(panel) * rows))
    return _draw_rows(rows, draws, seeds, panel.sampling == "bootstrap")


def sampling_settings(panel: Panel) -> tuple[str, ...]:
    share = ("sample_share",) if panel.sampling in USUAL_SHARE else ()
    return ("trees", "sampling", *share, "model_seed")
