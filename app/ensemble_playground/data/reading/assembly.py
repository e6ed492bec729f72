"""The chosen columns as a `Table`, with an account of every row that is left out."""

import numpy as np

from ...core.arrays import Flags
from ...core.messages import Message, Refusal
from ..table import Table
from .cells import a_few, is_missing, quoted
from .columns import Column
from .labels import labelled, read_classes
from .measures import Conventions, measure
from .roles import Roles
from .sheet import Row

FEWEST_ROWS = 2  # one to train on, and one to test


def _left_out(lines: list[int], cause: Message) -> Message:
    key = "reading.row_left_out" if len(lines) == 1 else "reading.rows_left_out"
    return Message(key, count=f"{len(lines):,}", cause=cause, lines=a_few(lines))


def fault_notes(faults: dict[int, str]) -> list[Message]:
    return [
        _left_out([line for line in faults if faults[line] == fault], Message(f"reading.cause.{fault}"))
        for fault in sorted(set(faults.values()))
    ]


def _cell_notes(column: Column, lost: Flags) -> list[Message]:
    causes: dict[str, list[Row]] = {}
    for index in np.flatnonzero(lost):
        row = column.rows[index]
        causes.setdefault("missing" if is_missing(row.cell(column.place)) else column.kind, []).append(row)
    notes = []
    for cause, rows in causes.items():
        example = {"column": quoted(column.name), "value": quoted(rows[0].cell(column.place))}
        notes.append(_left_out([row.line for row in rows], Message(f"reading.cause.{cause}", **example)))
    return notes


def _checked(roles: Roles) -> tuple[dict[str, Column], Column]:
    """The features by setting, and the label."""
    if roles.problem:
        raise Refusal(roles.problem)
    if not roles.x or not roles.label:
        raise Refusal.of("x", "reading.too_few_columns")
    if roles.task == "classes" and not roles.y:
        raise Refusal.of("y", "reading.classes_need_two")
    features = {"x": roles.x} | ({"y": roles.y} if roles.y else {})
    if roles.label in features.values():
        raise Refusal.of("label", "reading.label_is_feature", column=quoted(roles.label.name))
    for setting, column in (features | {"label": roles.label}).items():
        if column.kind == "empty":
            raise Refusal.of(setting, "reading.empty_column", column=quoted(column.name))
    return features, roles.label


def assemble(roles: Roles, conventions: Conventions, notes: list[Message]) -> Table:
    """Adds to `notes` as it goes, so that they also explain a refusal."""
    if not conventions.columns or not conventions.columns[0].rows:
        raise Refusal.of("data", "reading.too_few_rows", least=FEWEST_ROWS)
    columns, label = _checked(roles)
    features = [measure(column, setting, conventions) for setting, column in columns.items()]
    answers = measure(label, "label", conventions) if roles.task == "regression" else None
    readable = {feature.column: ~np.isnan(feature.values) for feature in features}
    readable[label] = ~np.isnan(answers.values) if answers else labelled(label)
    used = np.ones(len(label.rows), np.bool_)
    for column, flags in readable.items():
        notes += _cell_notes(column, used & ~flags)  # each row counts under its first cause only
        used &= flags
    if used.sum() < FEWEST_ROWS:
        raise Refusal.of("data", "reading.too_few_rows", least=FEWEST_ROWS)
    if answers:
        (target_name, target), classes = answers.finished(used), None
    else:
        target_name, (classes, target, merges) = label.name, read_classes(label, used)
        notes += merges
    names, values = zip(*(feature.finished(used) for feature in features), strict=True)
    return Table(
        feature_names=list(names),
        features=list(values),
        target_name=target_name,
        target=target,
        classes=classes,
    )
