"""What the boosting methods share: members that are fitted one after another."""

from dataclasses import dataclass

from ..core.arrays import Singles
from .base import Ensemble

BOOSTING_SETTINGS = ("trees", "depth", "learning_rate", "model_seed")
TRACKED_ROWS = 1000  # the first training rows, whose weights are kept for playback


@dataclass
class Boosted(Ensemble):
    attention: Singles  # (members, tracked rows): how much each row mattered in each round
