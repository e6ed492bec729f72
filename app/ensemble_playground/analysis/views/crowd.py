"""A class's trees and their vote, set against the students alone and against the machine."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from typing_extensions import TypedDict

from ...core.memo import Memo
from ...core.messages import Message
from ...core.pacing import checkpoint
from ...core.packing import Packed, pack
from ...core.scores import TIE, mean_loss
from ...crowd.classroom import COMMON_SEAT, MOST_CUTS, Classroom
from ...cutting import CuttingBoard
from ...ensembles.bagging import voting
from ...experiment import Experiment
from ...learners.base import Committee
from ...learners.tree.by_hand import Region
from ...learners.tree.fitted import Trees
from ..encoding.pictures import Dots, drawn_points, picture
from ..encoding.wording import error_text
from .grow import GrownTree, OpenLeaf, answer_of, grown_tree, open_leaf

SIDE = 200  # of a small map, in the whole numbers that give its leaves' places
TREE_BYTES = 4096  # roughly


class Scored(TypedDict):
    error: float
    text: str


class SmallTree(Scored):
    seat: int
    leaves: list[list[float]]  # each one's left, right, bottom and top, from 0 to 200, and its answer


class ClassResult(TypedDict):
    """Errors are on the data's `headline` points."""

    trees: int
    average: Scored
    best: Scored
    best_seat: int
    vote: Scored
    machine: Scored
    ahead_of_vote: int  # how many students have a lower error than the vote
    cuts: float  # in an average student's tree
    machine_cuts: float
    draws: int
    grid: Packed


class ClassRound(ClassResult):
    gallery: list[SmallTree]


class SeatView(TypedDict):
    cuts: list[str]  # those that were made
    most_cuts: int
    sample: Dots  # each point that was drawn, once
    sizes: Packed  # and how often
    own_error: str  # on the sample
    tree: GrownTree
    open_leaves: list[OpenLeaf]
    notes: list[Message]


class SimulatedClass(TypedDict):
    yours: SeatView
    own: ClassRound
    same: ClassRound


class Entry(NamedTuple):
    """One student's tree."""

    model: Trees
    shown: SmallTree


_entries: Memo[Entry] = Memo(24, size=lambda _: TREE_BYTES)


def _error(model: Committee, board: CuttingBoard) -> float:
    judge = board.evaluation
    return board.dataset.error_in_units(mean_loss(model.score(judge.points), judge.y, judge.classes))


def _scored(error: float, board: CuttingBoard) -> Scored:
    return {"error": error, "text": error_text(error, board.dataset.classes)}


def _entry(seat: int, tree: Region, board: CuttingBoard) -> Entry:
    model, leaves, (low, high) = tree.fitted(), tree.leaves(), tree.box.T[:, :, None]
    boxes = np.tile([0, SIDE], (len(leaves), 2, 1))  # over one column, a leaf has the map's whole height
    boxes[:, : len(low)] = np.rint((np.array([leaf.box for leaf in leaves]) - low) * SIDE / (high - low))
    places = zip(boxes.reshape(-1, 4).tolist(), leaves, strict=True)
    outline = [[*box, answer_of(leaf, board)] for box, leaf in places]
    return Entry(model, {"seat": seat, **_scored(_error(model, board), board), "leaves": outline})


def _remembered(room: Classroom, seat: int, recipe: Hashable, grow: Callable[[], Region]) -> Entry:
    """While a class hands in, each result needs only the trees that are new."""
    checkpoint()
    return _entries.get((room.key, seat, recipe), lambda: _entry(seat, grow(), room.board))


def handed_in(room: Classroom, trees: Mapping[int, Sequence[str]]) -> list[Entry]:
    """From each seat's cuts."""
    drawn = zip(trees.items(), room.rows(list(trees)) if trees else (), strict=True)
    return [
        _remembered(room, seat, tuple(cuts), partial(room.by_hand, rows, cuts))
        for (seat, cuts), rows in drawn
    ]


def simulated(room: Classroom, count: int) -> list[Entry]:
    seats = range(1, count + 1)
    ideal, drawn = room.by_machine(seats), zip(seats, room.rows(seats), room.habits(seats), strict=True)
    return [
        _remembered(room, seat, None, partial(room.simulated, rows, ideal.part(seat - 1, seat), habit))
        for seat, rows, habit in drawn
    ]


def class_result(room: Classroom, entries: Sequence[Entry], resolution: int) -> ClassResult:
    """The machine gets these seats' samples and columns, and its trees vote by the same rule."""
    board, gallery = room.board, [entry.shown for entry in entries]
    by_hand = Trees.joined(entry.model for entry in entries)
    by_machine = room.by_machine([each["seat"] for each in gallery])
    vote, machine = (voting(trees, "hard", room.dataset.train)[0] for trees in (by_hand, by_machine))
    errors, vote_error = np.array([each["error"] for each in gallery]), _error(vote, board)
    cuts, machine_cuts = ((len(trees.feature) / len(trees) - 1) / 2 for trees in (by_hand, by_machine))
    return {
        "trees": len(entries),
        "average": _scored(float(errors.mean()), board),
        "best": _scored(float(errors.min()), board),
        "best_seat": gallery[int(errors.argmin())]["seat"],
        "vote": _scored(vote_error, board),
        "machine": _scored(_error(machine, board), board),
        "ahead_of_vote": int(np.count_nonzero(errors < vote_error * (1 - TIE))),
        "cuts": cuts,
        "machine_cuts": machine_cuts,
        "draws": room.draws,
        "grid": picture(vote.score(board.cells(resolution)), room.dataset),
    }


def class_round(room: Classroom, entries: Sequence[Entry], resolution: int) -> ClassRound:
    return {**class_result(room, entries, resolution), "gallery": [entry.shown for entry in entries]}


def seat_view(room: Classroom, seat: int, cuts: Sequence[str], resolution: int) -> SeatView:
    """One student's sample, and the tree that these cuts make of it."""
    board, dataset, (rows,) = room.board, room.dataset, room.rows([seat])
    tree, (distinct, sizes) = room.by_hand(rows), np.unique(rows, return_counts=True)
    made = [cut for cut in cuts[:MOST_CUTS] if board.make(tree, cut)]
    own_error = mean_loss(tree.fitted().score(tree.sample.points), tree.sample.y, dataset.classes)
    return {
        "cuts": made,
        "most_cuts": MOST_CUTS,
        "sample": drawn_points(distinct, board.plane),
        "sizes": pack(sizes),
        "own_error": error_text(dataset.error_in_units(own_error), dataset.classes),
        "tree": grown_tree(tree, board, resolution),
        "open_leaves": [open_leaf(leaf, board) for leaf in tree.leaves() if len(made) < MOST_CUTS],
        "notes": room.notes,
    }


def simulated_class(experiment: Experiment) -> SimulatedClass:
    """The reader has the common seat, so one tree serves for both rounds. It votes once it has a cut."""
    settings, rooms = experiment.settings, [Classroom(experiment, same) for same in (False, True)]
    yours = seat_view(rooms[0], COMMON_SEAT, settings.cuts, settings.resolution)
    reader = handed_in(rooms[0], {COMMON_SEAT: yours["cuts"]} if yours["cuts"] else {})
    own, same = (
        class_round(room, reader + simulated(room, settings.trees), settings.resolution) for room in rooms
    )
    return {"yours": yours, "own": own, "same": same}
