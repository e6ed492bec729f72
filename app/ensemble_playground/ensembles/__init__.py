"""The methods that a panel can show."""

from .adaboost import AdaBoost
from .bagging import Bagging
from .base import Method
from .blending import Blending
from .crowd import Crowd
from .forest import ExtraTrees, Forest
from .gradient_boosting import GradientBoosting
from .single import Single, SingleTree
from .stacking import Stacking

METHODS: dict[str, type[Method]] = {
    "tree": SingleTree,
    "single": Single,
    "bagging": Bagging,
    "forest": Forest,
    "extra_trees": ExtraTrees,
    "blending": Blending,
    "stacking": Stacking,
    "adaboost": AdaBoost,
    "gradient_boosting": GradientBoosting,
}
# No menu offers these, since they show what was made elsewhere.
UNLISTED_METHODS: dict[str, type[Method]] = {"crowd": Crowd}
