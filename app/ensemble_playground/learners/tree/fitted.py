"""Fitted decision trees, held together as parallel arrays."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import iadd

import numpy as np

from ...core.arrays import Floats, Ints, Rows, Singles, SmallInts
from ...core.pacing import checkpoint
from ...core.points import FLAT, Grid, Points, Reals
from ...core.sample import Sample
from ...core.scores import TIE, as_scores, winners
from ..base import SCORES_AT_ONCE, Committee
from . import descent, scoring
from .growing import LEAF

NODES_AT_ONCE = 1_000_000  # in one sum, which bounds the memory for their rectangles
NODE_FIELDS = {
    "feature": "i4", "threshold": "f8", "right": "i4", "weight": "f8", "value": "f8", "impurity": "f4",
}  # fmt: skip


@dataclass
class Trees(Committee):
    roots: Ints  # where each tree's nodes begin, and where the last one's end
    feature: SmallInts
    threshold: Floats
    right: SmallInts
    weight: Floats
    value: Floats  # (nodes, channels)
    impurity: Singles  # as it was grown, whatever has become of its value since

    @classmethod
    def joined(cls, parts: Iterable[Trees]) -> Trees:
        """Freshly grown trees, as one committee. Buffers grow in place, so no node is held twice."""
        roots, buffers, channels = [0], {field: bytearray() for field in NODE_FIELDS}, 1
        for part in parts:
            roots += (part.roots[1:] + roots[-1]).tolist()
            channels = part.value.shape[1]
            for field, buffer in buffers.items():
                buffer += getattr(part, field).data
        nodes = {field: np.frombuffer(buffers[field], dtype) for field, dtype in NODE_FIELDS.items()}
        return cls(np.array(roots), **nodes | {"value": nodes["value"].reshape(-1, channels)})

    def __len__(self) -> int:
        return len(self.roots) - 1

    def part(self, start: int, stop: int) -> Trees:
        roots = self.roots[start : stop + 1]
        return Trees(roots, self.feature, self.threshold, self.right, self.weight, self.value, self.impurity)

    def hardened(self) -> Trees:
        classes = max(2, self.value.shape[1])
        ballots = as_scores(np.arange(classes), classes).T
        return replace(self, value=ballots.take(winners(np.ascontiguousarray(self.value.T)), axis=0))

    def scores(self, points: Points) -> Floats:
        return self._add_up(points, np.ones(len(self)), layers=len(self))

    @property
    def splits(self) -> tuple[Ints, SmallInts, Floats, SmallInts]:
        """As the kernels take them."""
        return self.roots, self.feature, self.threshold, self.right

    def batches(self, weights: Floats, most_nodes: int) -> Iterator[tuple[Trees, Floats]]:
        """A few trees at a time, with their weights."""
        size = max(1, most_nodes * len(self) // int(self.roots[-1] - self.roots[0]))
        for start in range(0, len(self), size):
            checkpoint()
            yield self.part(start, start + size), weights[start : start + size]

    def total(self, points: Points, weights: Floats) -> Floats:
        batches = self.batches(weights, NODES_AT_ONCE)
        total: Floats = reduce(iadd, (trees._add_up(points, own, layers=1)[0] for trees, own in batches))
        return total

    def _with_own_answers(self, classes: int) -> Trees:
        """With more channels that add up to the members' own losses: their votes, or their squares."""
        if classes and not ((shares := self.value[self.feature == LEAF]) * (1 - shares)).any():
            return self  # pure leaves are votes already
        own = self.hardened().value if classes else np.square(self.value)
        return replace(self, value=np.hstack([self.value, own]))

    def averages(self, sample: Sample, sizes: Sequence[int], losses: Floats) -> Iterator[Floats]:
        """Trees are far quicker to add up than to score one by one, so their losses come from sums too."""
        if len(self) == 1:
            yield from super().averages(sample, sizes, losses)
            return
        trees, channels = self._with_own_answers(sample.classes), self.value.shape[1]
        for size, total in zip(sizes, trees.totals(sample.points, np.ones(len(self)), sizes), strict=True):
            yield total[:channels] * (1 / size)
        own = total[-channels:]
        if not sample.classes:
            losses += np.maximum(own[0] - sample.y * (2 * total[0] - len(self) * sample.y), 0)
        elif channels == 1:
            losses += np.abs(len(self) * sample.y - own[0])
        else:
            losses += len(self) - own[sample.labels, np.arange(len(sample))]

    def leaves(self, points: Points, tree: int = 0) -> Ints:
        """The node at which each point ends up."""
        return descent.reached_leaves(
            self.roots[tree], self.roots[tree + 1], self.feature, self.threshold, self.right, points.compared
        )

    def median(self, points: Points, weights: Floats) -> Floats:
        """The weighted median of regression trees' predictions."""
        if isinstance(points, Grid):
            xs, ys, rows, y_ranks = points.flattened.ranking
        elif points.features <= 2:
            xs, ys, rows, y_ranks = points.ranking
        else:
            return self._scattered_median(points, weights / weights.sum())
        nodes = slice(self.roots[0], self.roots[-1])
        values, leaves = self.value[nodes, 0], np.flatnonzero(self.feature[nodes] == LEAF)
        leaves = leaves[np.argsort(values[leaves])]
        alphas = np.repeat(weights / weights.sum(), np.diff(self.roots))[leaves]
        boxes = self._rectangles(xs, ys, points)[leaves]
        return scoring.weighted_median(boxes, values[leaves], alphas, 0.5 - TIE, rows, y_ranks)[None]

    def _scattered_median(self, points: Points, shares: Floats) -> Floats:
        nodes = slice(self.roots[0], self.roots[-1])
        levels = np.unique(self.value[nodes, 0][self.feature[nodes] == LEAF])
        medians, batch = np.empty((1, points.count)), max(1, SCORES_AT_ONCE // len(self))
        for start in range(0, points.count, batch):
            checkpoint()
            part = Points(points.coordinates[:, start : start + batch], points.precise)
            answers = self.scores(part).reshape(len(self), -1)
            medians[0, start : start + batch] = scoring.bisected_median(answers, shares, levels, 0.5 - TIE)
        return medians

    def _rectangles(self, xs: Reals, ys: Reals, points: Points) -> Rows:
        across, up, through = points.cut if isinstance(points, Grid) else FLAT
        held = np.array(through, np.float64 if points.precise else np.float32).astype(np.float64)
        return scoring.rectangles(*self.splits, xs, ys, across, up, held)

    def _add_up(self, points: Points, weights: Floats, layers: int) -> Floats:
        out = np.zeros((layers, self.value.shape[1], points.count))
        if isinstance(points, Grid):
            across, up = (Points(axis[None], points.precise).compared[0] for axis in (points.xs, points.ys))
            boxes = self._rectangles(across, up, points)
            planes = out.reshape(layers, -1, len(points.ys), len(points.xs))
            scoring.paint(self.roots, self.feature, boxes, self.value, weights, planes)
        elif points.features <= 2:
            xs, ys, rows, y_ranks = points.ranking
            boxes = self._rectangles(xs, ys, points)
            scoring.sweep(self.roots, self.feature, boxes, self.value, weights, rows, y_ranks, out)
        else:
            descent.add_leaves(*self.splits, points.compared, self.value, weights, out)
        return out
