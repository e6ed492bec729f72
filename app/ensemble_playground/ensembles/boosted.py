"""What the boosting methods share: members that are fitted one after another."""

from dataclasses import dataclass

from ..core.arrays import Floats, Singles
from .base import Ensemble

BOOSTING_SETTINGS = ("trees", "depth", "learning_rate", "model_seed")
TRACKED_ROWS = 1000  # the first training rows, whose weights are kept for playback


@dataclass
class Boosted(Ensemble):
    round_errors: Floats  # each member's error on the problem that it was set
    attention: Singles  # (members, tracked rows): how much each row mattered in each round
