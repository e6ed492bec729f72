"""Which columns are the features and the label: as the user says, or else by guess."""

import re
from dataclasses import dataclass
from itertools import pairwise

from ...core.messages import Problem, Refusal
from ..table import MOST_CLASSES
from .cells import folded
from .choice import NO_COLUMN, Choice
from .columns import Column, find_column
from .kinds import READERS
from .labels import class_key
from .numbers import read_number

LABEL_NAME = re.compile(
    r"label|class|target|species|variety|category|outcome|diagnosis|survived|类别|标签|分类|种类|品种|目标"
)
ID_NAME = re.compile(
    r"(?i:(^|[ _.-])(id|index|idx|no\.?|nr\.?|row|key)$|(sample|row|case|serial)[ _]?number$|^unnamed|^#$)"
    r"|[a-z]I[dD]$|[序编学]号$"
)
DATE_NAME = re.compile(r"(?i)\b(date|day|timestamp)\b|日期")  # spreadsheets may save dates as day numbers
COUNTED_ROWS = 20


@dataclass(frozen=True)
class Roles:
    x: Column | None
    y: Column | None
    label: Column | None
    task: str
    problem: Problem | None  # with a column that the user named; a guess stands in for it


def _distinct(column: Column) -> int:
    return len({class_key(cell) for cell in set(column.sample)})


def _is_id(column: Column) -> bool:
    """By its name; or, as the first column, by counting the rows."""
    if ID_NAME.search(column.heading):
        return True
    if column.place or column.bare_name == "x":
        return False
    first = [read_number(row.cell(0)).first for row in column.rows[:COUNTED_ROWS]]
    return first[:1] in ([0], [1]) and all(a is not None and b == a + 1 for a, b in pairwise(first))


def _holds_classes(column: Column) -> bool:
    distinct = _distinct(column)
    repeats = distinct < len(column.sample) or distinct == 2 or column.kind == "text"
    return 1 < distinct <= MOST_CLASSES and repeats and column.kind != "date"


def _guess_label(free: list[Column], task: str | None) -> Column | None:
    """A telling name, else words in a few classes, else numbers in a few; the last of equals."""
    fullest = max((len(column.sample) for column in free), default=0)

    def merit(column: Column) -> tuple[bool, ...]:
        classes = task != "regression" and _holds_classes(column)
        return (
            task != "regression" or column.kind == "number",
            bool(LABEL_NAME.fullmatch(column.bare_name)),
            not _is_id(column),
            2 * len(column.sample) >= fullest,
            classes and column.kind == "text",
            classes and (column is free[-1] or _distinct(column) == 2),
            column.kind == "number",
        )

    return max(reversed(free), key=merit, default=None)


def _guess_features(free: list[Column], count: int, optional: bool) -> list[Column]:
    """Measurements before dates, codes and ids. If `optional`, the last may be left out."""
    measured = [column for column in free if column.kind in READERS]

    def flaws(column: Column) -> tuple[bool, ...]:
        dated = column.kind == "date" or bool(DATE_NAME.search(column.heading))
        return _is_id(column), _distinct(column) == 1, dated, _holds_classes(column)

    best = sorted(measured, key=flaws)[:count]
    if optional and len(best) == count and any(flaws(best[-1])[:2]):
        best.pop()
    return sorted(best, key=lambda column: (column.bare_name == "y", column.place))


def assign_roles(columns: list[Column], choice: Choice) -> Roles:
    named, problem = dict[str, Column](), None
    one_feature = folded(choice.y) == NO_COLUMN
    for setting, wanted in {
        "x": choice.x,
        "y": "" if one_feature else choice.y,
        "label": choice.label,
    }.items():
        try:
            if wanted.strip():
                named[setting] = find_column(columns, setting, wanted)
        except Refusal as refusal:
            problem = problem or refusal.problems[0]
    free = [column for column in columns if column.kind != "empty" and column not in named.values()]
    task = choice.task or ("regression" if one_feature else None)
    label = named.get("label") or _guess_label(free, task)
    words = label is not None and label.kind == "text"
    classes = task == "classes" if task else words or (label is not None and _holds_classes(label))
    wanted_features = [setting for setting in ("x", "y")[: 2 - one_feature] if setting not in named]
    optional = "y" in wanted_features and not classes
    guesses = _guess_features([each for each in free if each is not label], len(wanted_features), optional)
    named |= zip(wanted_features, guesses, strict=False)
    if not task and not words and "y" not in named:
        classes = False
    return Roles(named.get("x"), named.get("y"), label, "classes" if classes else "regression", problem)
