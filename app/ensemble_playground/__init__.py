"""See why ensembles work: trees, bagging, blending and boosting side by side."""

from typing import TYPE_CHECKING

from .compare import compare
from .core.messages import Refusal
from .core.packing import unpack
from .data.table import Table
from .notebook import playground
from .result import Result
from .settings import Settings

if TYPE_CHECKING:
    from .homework.grading import grade

__all__ = ["Refusal", "Result", "Settings", "Table", "compare", "grade", "playground", "unpack"]


def __getattr__(name: str) -> object:
    """`grade` needs the lessons and the file reader, which would slow every other import."""
    if name != "grade":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .homework.grading import grade

    return grade
