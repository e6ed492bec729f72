"""Fitted decision trees, held together as parallel arrays."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from ..core.arrays import Floats, Ints, Rows, Singles
from ..core.points import Grid, Points
from ..core.scores import TIE, hard_votes
from . import tree_scoring
from .base import Committee
from .tree_growing import LEAF


@dataclass
class Trees(Committee):
    roots: Ints  # where each tree's nodes begin, and where the last one's end
    feature: Ints
    threshold: Floats
    right: Ints
    weight: Floats
    value: Floats  # (nodes, channels)

    @classmethod
    def joined(cls, parts: Sequence[Trees]) -> Trees:
        """Freshly grown trees, as one committee."""
        if len(parts) == 1:
            return parts[0]
        offsets = np.cumsum([0] + [len(part.feature) for part in parts])
        roots = [part.roots[:-1] + offset for part, offset in zip(parts, offsets[:-1], strict=True)]
        fields = ("feature", "threshold", "right", "weight", "value")
        nodes = (np.concatenate([getattr(part, field) for part in parts]) for field in fields)
        return cls(np.concatenate([*roots, offsets[-1:]]), *nodes)

    def __len__(self) -> int:
        return len(self.roots) - 1

    def part(self, start: int, stop: int) -> Trees:
        roots = self.roots[start : stop + 1]
        return Trees(roots, self.feature, self.threshold, self.right, self.weight, self.value)

    def hardened(self) -> Trees:
        votes = hard_votes(np.ascontiguousarray(self.value.T))
        return replace(self, value=np.ascontiguousarray(votes.T))

    def scores(self, points: Points) -> Floats:
        return self._add_up(points, np.ones(len(self)), layers=len(self))

    def total(self, points: Points, weights: Floats) -> Floats:
        total: Floats = self._add_up(points, weights, layers=1)[0]
        return total

    def leaves(self, points: Points, tree: int = 0) -> Ints:
        """The node at which each point ends up."""
        return tree_scoring.walk(self.roots[tree], self.feature, self.threshold, self.right, points.singles)

    def median(self, points: Points, weights: Floats) -> Floats:
        """The weighted median of regression trees' predictions."""
        xs, ys, rows, y_ranks = points.ranking
        nodes = slice(self.roots[0], self.roots[-1])
        values, leaves = self.value[nodes, 0], np.flatnonzero(self.feature[nodes] == LEAF)
        leaves = leaves[np.argsort(values[leaves])]
        says = np.repeat(weights / weights.sum(), np.diff(self.roots))[leaves]
        boxes = self._rectangles(xs, ys)[leaves]
        return tree_scoring.weighted_median(boxes, values[leaves], says, 0.5 - TIE, rows, y_ranks)[None]

    def _rectangles(self, xs: Singles, ys: Singles) -> Rows:
        return tree_scoring.rectangles(self.roots, self.feature, self.threshold, self.right, xs, ys)

    def _add_up(self, points: Points, weights: Floats, layers: int) -> Floats:
        out = np.zeros((layers, self.value.shape[1], points.count))
        if isinstance(points, Grid):
            boxes = self._rectangles(points.xs.astype(np.float32), points.ys.astype(np.float32))
            planes = out.reshape(layers, -1, len(points.ys), len(points.xs))
            tree_scoring.paint(self.roots, self.feature, boxes, self.value, weights, planes)
        elif points.features <= 2:
            xs, ys, rows, y_ranks = points.ranking
            boxes = self._rectangles(xs, ys)
            tree_scoring.sweep(self.roots, self.feature, boxes, self.value, weights, rows, y_ranks, out)
        else:
            for tree, weight in enumerate(weights):
                out[tree % layers] += weight * self.value[self.leaves(points, tree)].T
        return out
