"""The tree that the reader's `cuts` make, and what the algorithm would have done instead."""

from collections.abc import Container

import numpy as np
from typing_extensions import TypedDict

from ...core.messages import Message
from ...core.packing import Packed
from ...core.points import Frame
from ...core.scores import winners
from ...cutting import CuttingBoard
from ...experiment import Experiment
from ...learners.tree.by_hand import Question, Region
from ..encoding.pictures import frame_in_units, picture
from ..measuring.errors import Errors, written_errors


class CutLine(TypedDict):
    axis: int  # 0 asks about the map's horizontal axis, and 1 about its vertical one
    threshold: float


class GrownNode(TypedDict):
    box: list[float]
    counts: list[int]  # of training points, by class if there are classes
    answer: float  # a class's number, or a mean
    question: CutLine | None
    children: list["GrownNode"]  # yes, then no


class GrownTree(Errors):
    leaves: int
    root: GrownNode
    grid: Packed


class Stops(TypedDict):
    at: list[float]
    left: list[list[int]]  # for each stop, the `counts` at or below it


class OpenLeaf(TypedDict):
    box: list[float]
    counts: list[int]
    stops: list[Stops]  # by axis


class JudgedCut(CutLine):
    impurity: float


class ImpurityCurve(TypedDict):
    at: list[float]
    impurity: list[float]


class Advice(TypedDict):
    """About the rectangle that was cut last, or the whole map before any cut."""

    box: list[float]
    before: float  # its impurity, uncut
    yours: JudgedCut | None
    best: JudgedCut | None
    best_cut: str | None  # as a link spells it
    is_best: bool  # whether yours does as well
    curves: list[ImpurityCurve]  # by axis


class Growth(TypedDict):
    cuts: list[str]  # those that were made
    yours: GrownTree
    open_leaves: list[OpenLeaf]
    advice: Advice | None
    algorithm: GrownTree | None
    notes: list[Message]


def _box(region: Region, board: CuttingBoard) -> list[float]:
    across, up, *_ = *region.box, board.dataset.target_extent
    return frame_in_units(Frame(*across, *up), board.plane)


def _line(question: Question, board: CuttingBoard) -> CutLine:
    return {"axis": question.feature, "threshold": float(board.to_units(*question))}


def answer_of(region: Region, board: CuttingBoard) -> float:
    """A class's number, or a mean in the target's units."""
    dataset, value = board.dataset, region.value
    return float((winners(value[:, None].copy()) if dataset.classes else dataset.target.to_units(value))[0])


def _node(region: Region, board: CuttingBoard) -> GrownNode:
    return {
        "box": _box(region, board),
        "counts": region.counts.astype(int).tolist(),
        "answer": answer_of(region, board),
        "question": _line(region.question, board) if region.question else None,
        "children": [_node(child, board) for child in region.children],
    }


def grown_tree(root: Region, board: CuttingBoard, resolution: int) -> GrownTree:
    model = root.fitted()
    return {
        **written_errors(model.score(board.everything), board.dataset),
        "leaves": len(root.leaves()),
        "root": _node(root, board),
        "grid": picture(model.score(board.cells(resolution)), board.dataset),
    }


def open_leaf(leaf: Region, board: CuttingBoard) -> OpenLeaf:
    """What each possible cut would do, so that a preview needs no request."""
    stops: list[Stops] = []
    for feature in range(len(board.columns)):
        values = board.stops(leaf, feature)
        left = leaf.left_counts(feature, board.thresholds(feature, values))
        stops.append({"at": values.tolist(), "left": left.T.astype(int).tolist()})
    return {"box": _box(leaf, board), "counts": leaf.counts.astype(int).tolist(), "stops": stops}


def _advice(region: Region, board: CuttingBoard) -> Advice:
    unit, questions = board.dataset.error_in_units(1), (region.question, region.greedy)

    def judged(question: Question) -> JudgedCut:
        return {**_line(question, board), "impurity": unit * region.impurity_after(question)}

    def curve(feature: int) -> ImpurityCurve:
        marked = [each.threshold for each in questions if each and each.feature == feature]
        thresholds = np.union1d(board.thresholds(feature, board.stops(region, feature)), marked)
        return {
            "at": board.to_units(feature, thresholds).tolist(),
            "impurity": (unit * region.impurities(feature, thresholds)).tolist(),
        }

    yours, best = (judged(question) if question else None for question in questions)
    before = unit * region.impurity
    return {
        "box": _box(region, board),
        "before": before,
        "yours": yours,
        "best": best,
        "best_cut": board.spelling(region, region.greedy) if region.greedy else None,
        "is_best": bool(yours and best and yours["impurity"] - best["impurity"] <= 1e-9 * before),
        "curves": list(map(curve, range(len(board.columns)))),
    }


def _growth(experiment: Experiment, rivals: Container[str]) -> Growth:
    settings, dataset, board = experiment.settings, experiment.dataset, CuttingBoard(experiment.plane)
    tree = latest = board.uncut(dataset.train)
    made, notes, algorithm = [], [], None
    for cut in settings.cuts:
        if divided := board.make(tree, cut):
            made.append(cut)
            latest = divided
    if missed := len(settings.cuts) - len(made):
        notes.append(Message("grow.missed", count=missed))
    if experiment.plane.held:
        notes.append(Message("grow.two_columns", columns=len(dataset.columns)))
    if "tree" in rivals:
        rival = board.uncut(dataset.train)
        rival.grow_best_first(len(made))
        algorithm = grown_tree(rival, board, settings.resolution)
    return {
        "cuts": made,
        "yours": grown_tree(tree, board, settings.resolution),
        "open_leaves": [open_leaf(leaf, board) for leaf in tree.leaves()],
        "advice": _advice(latest, board) if "cut" in rivals else None,
        "algorithm": algorithm,
        "notes": notes,
    }


def grow(experiment: Experiment) -> Growth:
    return _growth(experiment, [experiment.settings.rival])


def with_both_rivals(experiment: Experiment) -> Growth:
    return _growth(experiment, ["cut", "tree"])
