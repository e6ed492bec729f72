"""Which points each seat gets, and the trees that are grown on them: by hand, by the machine, or in play."""

from collections import deque
from collections.abc import Hashable, Sequence

import numpy as np
from numpy.random import RandomState

from ..core.arrays import Bytes, Floats, Ints
from ..core.messages import Message
from ..core.seeds import draw_seeds
from ..cutting import CuttingBoard
from ..experiment_data import ExperimentData
from ..learners.tree.by_hand import Question, Region
from ..learners.tree.fitted import Trees
from ..learners.tree.growing import LEAF
from ..learners.tree.learner import Tree

# Saved classes are rebuilt from their seats and cuts, so the size and the drawing of a sample never change.
DRAWS = 30
SAMPLE_STREAM, HABIT_STREAM = 3, 4
COMMON_SEAT = 0  # nobody's in a live class. Its sample is the one that all share in a second round
MOST_CUTS = 8
SIMULATED_CUTS = (3, 6)
UNSTEADINESS = 0.025  # a simulated cut's standard deviation, as a share of the axis


def _counted(draws: Ints, rows: int) -> Bytes:
    bags = np.zeros((len(draws), rows), np.uint8)
    np.add.at(bags, (np.arange(len(draws))[:, None], draws), 1)
    return bags


class Classroom:
    """Trees ask only about the map's columns, which are features 0 and 1 here."""

    def __init__(self, data: ExperimentData, same_sample: bool = False) -> None:
        self.board, self.dataset = CuttingBoard(data.plane), data.dataset
        self.seed: int = data.settings.model_seed
        self.same_sample = same_sample
        self.features = tuple(column.first for column in self.board.columns)
        self.key: Hashable = self.dataset.key, self.features, self.seed, same_sample
        self.draws = min(DRAWS, len(self.dataset.train))

    @property
    def notes(self) -> list[Message]:
        columns = len(self.dataset.columns)
        return [Message("crowd.two_columns", columns=columns)] if self.board.plane.held else []

    def rows(self, seats: Sequence[int]) -> Ints:
        """The training rows that each seat drew, of shape (seats, draws). No seat's depend on another's."""
        seats = [COMMON_SEAT] * len(seats) if self.same_sample else list(seats)
        random = RandomState([self.seed, SAMPLE_STREAM])
        return random.randint(len(self.dataset.train), size=(max(seats) + 1, self.draws))[seats]

    def bags(self, seats: Sequence[int]) -> Bytes:
        """The same, as how often each row was drawn."""
        return _counted(self.rows(seats), len(self.dataset.train))

    def by_hand(self, rows: Ints, cuts: Sequence[str] = ()) -> Region:
        """Cuts that miss the map are passed over."""
        tree = self.board.uncut(self.dataset.train.take(rows))
        for cut in cuts:
            self.board.make(tree, cut)
        return tree

    def by_machine(self, seats: Sequence[int]) -> Trees:
        """A fully grown tree on each seat's sample."""
        seeds = draw_seeds(self.seed, max(seats) + 1)[list(seats)]
        used, places = np.unique(self.rows(seats), return_inverse=True)  # few, of a large table's rows
        bags = _counted(places.reshape(len(seats), -1), len(used))
        return Tree().fit_many(self.board.projected(self.dataset.train.take(used)), bags, seeds)

    def habits(self, seats: Sequence[int]) -> Floats:
        """What sets each simulated student apart: random numbers in [0, 1), two for each cut and one more."""
        size = max(seats) + 1, 2 * SIMULATED_CUTS[1] + 1
        return RandomState([self.seed, HABIT_STREAM]).random_sample(size)[list(seats)]

    def simulated(self, rows: Ints, ideal: Trees, habit: Floats) -> Region:
        """The first few cuts of the machine's tree, level by level, each made a little off its mark."""
        tree, root, (fewest, most) = self.by_hand(rows), int(ideal.roots[0]), SIMULATED_CUTS
        slips = (habit[1 : most + 1] - habit[most + 1 :]) * UNSTEADINESS * 6**0.5  # triangular
        left = list(slips[: fewest + int(habit[0] * (most - fewest + 1))])
        waiting, spans = deque([(tree, 0)]), np.ptp(tree.box, axis=1)
        while waiting and left:
            region, node = waiting.popleft()
            if (feature := int(ideal.feature[root + node])) == LEAF:
                continue
            threshold = float(ideal.threshold[root + node] + left.pop() * spans[feature])
            if region.box[feature, 0] < threshold < region.box[feature, 1]:
                region.cut(Question(feature, threshold))
                waiting += zip(region.children, (node + 1, int(ideal.right[root + node])), strict=True)
        return tree
