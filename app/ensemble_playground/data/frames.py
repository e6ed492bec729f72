"""A Python caller's data as a `Table`, with its columns chosen as they would be from a file."""

from collections.abc import Iterable
from numbers import Integral
from typing import NamedTuple

import numpy as np

from ..core.fields import shortened
from ..core.messages import Message, Problem, Refusal
from .reading.cells import Cell, a_few
from .reading.columns import LISTED_COLUMNS, NO_COLUMN, SAMPLED_ROWS, Column
from .reading.roles import flaw_of, guess_axes, usable
from .reading.values import elapsed
from .selection import ALL
from .series import Series, frame_series, paired_series
from .table import MOST_CLASSES, MOST_VALUES, Table

PLAUSIBLE_CLASSES = 30  # so few whole numbers may have been meant as classes


class Opened(NamedTuple):
    table: Table | None
    notes: list[Message]  # on whatever was guessed
    axes: dict[str, int]  # among more columns, the places of those that were named as `x` and `y`


def _names(columns: list[Series]) -> str:
    return a_few([column.name for column in columns], LISTED_COLUMNS)


def _find(columns: list[Series], argument: str, wanted: object) -> Series:
    if isinstance(wanted, bool) or not isinstance(wanted, str | Integral):
        raise Refusal.of(argument, "python.bad_column", argument=argument, kind=type(wanted).__name__)
    for column in columns:
        if column.name == str(wanted):
            return column
    if isinstance(wanted, Integral) and -len(columns) <= int(wanted) < len(columns):
        return columns[int(wanted)]
    values = {"argument": argument, "name": shortened(wanted), "names": _names(columns)}
    raise Refusal.of(argument, "python.no_such_column", **values)


def _flaws(series: list[Series]) -> dict[Column, str]:
    """As the file reader finds them; in a sample of the rows, if no table could hold them all."""
    count = len(series[0].values) if series else 0
    rows = np.random.RandomState(0).permutation(count) < max(SAMPLED_ROWS, MOST_VALUES // (len(series) or 1))
    flaws = {}
    for place, whole in enumerate(series):
        each = whole.only(rows)
        values = map(str, each.values) if each.kind == "text" else each.values.astype(np.float64).tolist()
        cells: list[Cell] = [
            "" if gap else value for value, gap in zip(values, each.gaps.tolist(), strict=True)
        ]
        column = Column(place, each.name, cells, mark=each.kind)
        flaws[column] = flaw_of(column)
    return flaws


def _as_numbers(column: Series) -> Series:
    """Dates become the time since the first of them."""
    if column.kind != "date":
        return column
    values, since = elapsed(column.values)
    return Series(f"{column.name} ({since.text()})", values, "number")


def _axes(
    free: list[Series], named: dict[str, Series], label: Series, one_feature: bool, notes: list[Message]
) -> list[Series]:
    """Only `x` and `y`, which must be complete numbers. One that is not named is guessed."""
    numeric = [column for column in free if column.kind != "text"]
    if unnamed := [setting for setting in ("x", "y")[: 2 - one_feature] if setting not in named]:
        optional = "y" in unnamed and label.is_measured(MOST_CLASSES)
        guessed = [numeric[column.place] for column in guess_axes(_flaws(numeric), len(unnamed), optional)]
        named = named | dict(zip(unnamed, guessed, strict=False))
        if guessed and (spare := [column for column in numeric if column not in guessed]):
            notes.append(Message("python.chosen", chosen=_names(list(named.values())), others=_names(spare)))
    for column in named.values():
        column.numbers(np.inf)
        column.check_complete()
    return [named[setting] for setting in sorted(named)]


def _chosen(columns: list[Series], wanted: object) -> list[Series] | None:
    if wanted is None or (isinstance(wanted, str) and wanted == ALL):
        return None
    if isinstance(wanted, str) or not isinstance(wanted, Iterable):
        raise Refusal.of("columns", "python.bad_columns", kind=type(wanted).__name__)
    return [_find(columns, "columns", each) for each in wanted]


def _label_notes(table: Table, label: Series) -> list[Message]:
    if table.classes or label.values.dtype.kind not in "iu":
        return []
    count = len(np.unique(label.values))
    doubtful = count <= min(PLAUSIBLE_CLASSES, len(label.values) // 2)
    return [Message("python.taken_as_number", column=shortened(label.name), count=count)] if doubtful else []


def _series(data: object, label: object) -> tuple[list[Series], Series]:
    if isinstance(data, tuple | list) and len(data) == 2:
        if label is not None:
            raise Refusal.of("label", "python.label_with_pair")
        return paired_series(*data)
    if not (frame := frame_series(data)):
        raise Refusal.of("data", "python.bad_data", kind=type(data).__name__)
    if label is None:
        raise Refusal.of("label", "python.needs_label", names=_names(frame))
    return frame, _find(frame, "label", label)


def table_from(
    data: object, *, label: object = None, x: object = None, y: object = None, columns: object = None
) -> Opened:
    """All usable columns, or those in `columns`. Without `columns`, `x` and `y` are the only ones."""
    if data is None or isinstance(data, Table):
        for argument, value in {"label": label, "x": x, "y": y, "columns": columns}.items():
            if value is not None:
                raise Refusal.of(argument, "python.needs_frame", argument=argument)
        return Opened(data, [], {})
    series, answers = _series(data, label)
    if not len(answers.values):
        raise Refusal.of("data", "python.no_rows")
    one_feature, notes = isinstance(y, str) and y == NO_COLUMN, list[Message]()
    wanted = {"x": x, "y": None if one_feature else y}
    named = {setting: _find(series, setting, key) for setting, key in wanted.items() if key is not None}
    chosen = _chosen(series, columns)
    if answers in [*named.values(), *(chosen or ())]:
        raise Refusal.of("label", "reading.label_is_feature", column=shortened(answers.name))
    free = [column for column in series if column is not answers and column not in named.values()]
    if columns is None and (named or one_feature):
        features, axes = _axes(free, named, answers, one_feature, notes), {}
    else:
        if chosen is None and (label is not None or len(series) > 2):  # a narrow X is used as it is
            least = 2 - answers.is_measured(MOST_CLASSES) - len(named)
            flaws = _flaws([*free, answers])
            target, _ = flaws.popitem()
            chosen = [free[column.place] for column in usable(flaws, target, least, notes)]
        features = [each for each in series if chosen is None or each in chosen or each in named.values()]
        axes = {setting: features.index(column) for setting, column in named.items()}
        if 0 < (lost := answers.gaps).sum() < len(lost):
            counts = {"count": f"{lost.sum():,}", "rows": f"{len(lost):,}"}
            notes.append(Message("python.unlabelled", column=shortened(answers.name), **counts))
            features, answers = [each.only(~lost) for each in features], answers.only(~lost)
    try:
        table = Table.from_series(list(map(_as_numbers, features)), _as_numbers(answers))
    except Refusal as refusal:  # which a column that was left out may explain
        raise Refusal(*refusal.problems, *(Problem("data", note) for note in notes)) from None
    return Opened(table, notes + _label_notes(table, answers), axes)
