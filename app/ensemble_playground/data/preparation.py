"""From a table to a dataset: its split, its scale, and what a reader should know about it."""

import zlib
from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ..core.arrays import Floats, Ints
from ..core.fields import spelled
from ..core.messages import Message, joined
from ..core.pacing import checkpoint
from ..core.points import Points
from ..core.sample import Sample, Units
from ..learners.tree.splitting import SAME_VALUE
from .columns import Axis, Column
from .dataset import Dataset, shuffled_split
from .encoding import filled, indicated_categories
from .outliers import UsualRange, is_squeezed
from .repeats import copied_rows
from .selection import Selection
from .table import Table
from .useless import useless_columns, useless_values

MARGIN = 0.05
MOST_MERGED = 0.01  # of a column's distinct values; by chance, float32 merges 0.4% of 100,000
MOST_NAMED = 3
MOST_FAR_NOTES = 2
FARTHEST_TARGET = 1e30  # in training spreads, so that it can be drawn in float32


def _drawing_split(table: Table, lots: Floats, test_size: float) -> tuple[Ints, Ints]:
    """In order of their lots. Folds and hold-out sets are runs of rows, so the order must be random."""
    rows = np.array([*table.values, table.target], "<f8").T.copy()
    scatter = np.array([zlib.crc32(row.tobytes()) for row in rows]) / 2**32
    # Points placed one by one all have a lot of 1; their coordinates give them a place among the rest.
    order = np.lexsort([scatter, np.where(lots < 1, lots, test_size + (1 - test_size) * scatter)])
    return order[lots[order] >= test_size], order[lots[order] < test_size]


def table_split(
    table: Table, test_size: float, split_seed: int, reshuffle: bool = False
) -> tuple[Ints, Ints]:
    """The training rows and the test rows. With `reshuffle`, a drawing is split like any other table."""
    if table.drawing and not reshuffle:
        return _drawing_split(table, np.array(table.drawing.lots), test_size)
    return shuffled_split(len(table.target), test_size, split_seed)


def _standardising(name: str, values: Floats) -> Axis:
    if not len(values):
        return Axis(name)
    width = float(np.ptp(values))
    if width < 1e-300:
        return Axis(name, float(values[0]), max(abs(float(values[0])), 1.0))
    # Dividing first keeps the squares of tiny values from vanishing.
    return Axis(name, float(values.mean()), width * float(((values - values[0]) / width).std()))


def _needs_float64(axis: Axis, values: Floats) -> bool:
    """Whether float32 would merge values that differ by more than rounding dust."""
    ordered = np.sort(values)
    distinct = np.diff(ordered) > 1e-15 * np.abs(ordered[1:])
    singles = axis.to_model(ordered).astype(np.float32)
    return bool((distinct & (singles[1:] <= singles[:-1] + SAME_VALUE)).sum() > MOST_MERGED * distinct.sum())


def _far_note(key: str, name: str, far: Floats) -> list[Message]:
    values = [spelled(value) for value in np.unique(far)[: MOST_NAMED + 1].tolist()]
    named = ", ".join(values[:MOST_NAMED]) + "…" * (len(values) > MOST_NAMED)
    return [Message(key, column=name, values=named, rows=f"{len(far):,}")] if values else []


class Prepared(NamedTuple):
    column: Column
    values: Floats  # every row, on the models' scale
    far: Floats  # the values that were pulled in, as they were given
    squeezed: bool = False
    precise: bool = False


def _with_margin(values: Floats) -> tuple[float, float]:
    low, high = (float(values.min()), float(values.max())) if len(values) else (0.0, 0.0)
    margin = MARGIN * (high - low) or 1.0
    return low - margin, high + margin


def _numbers(number: int, name: str, first: int, given: Floats, train: Ints, groups: list[Ints]) -> Prepared:
    usual = UsualRange.of(given[train[~np.isnan(given[train])]])
    values = filled(usual.pulled_in(given), train, text=False)
    axis = _standardising(name, values[train])
    if precise := _needs_float64(axis, values[train]):
        # Subtracting a large mean would round the small values away, even in float64.
        axis = Axis(name, float(np.clip(0, values[train].min(), values[train].max())), axis.spread)
    scaled = axis.to_model(values)
    # The plain median lies deep inside the commonest class, where a slice shows little else.
    between = float(np.mean([np.median(scaled[rows]) for rows in groups])) if len(train) else 0.0
    column = Column(number, axis, first, _with_margin(scaled), between)
    return Prepared(column, scaled, given[usual.is_far(given)], is_squeezed(values[train]), precise)


def _text(number: int, name: str, first: int, given: Floats, train: Ints, categories: list[str]) -> Prepared:
    values = filled(given, train, text=True)
    counts = np.bincount(values[train].astype(np.int64), minlength=len(categories))
    indicators = indicated_categories(values, train)
    baseline = max(range(len(categories)), key=lambda each: (each not in indicators, counts[each]))
    extent, commonest = (-0.5, len(categories) - 0.5), float(counts.argmax())
    words, by_row = tuple(categories), values.astype(np.uint8)
    column = Column(number, Axis(name), first, extent, commonest, words, indicators, baseline, by_row)
    return Prepared(column, values, given[:0])


def _prepared(table: Table, given: Floats, numbers: Sequence[int], train: Ints) -> Iterator[Prepared]:
    first, labels = 0, np.array(table.target)[train]
    groups = [train[labels == label] for label in np.unique(labels)] if table.classes else [train]
    for place, (number, name, categories) in enumerate(
        zip(numbers, table.feature_names, table.column_categories, strict=True)
    ):
        checkpoint()
        if table.drawing:
            low, high = table.drawing.frame[2 * place : 2 * place + 2]
            column = Column(number, Axis(name), first, (low, high), (low + high) / 2)
            each = Prepared(column, given[place], given[place, :0])
        elif categories and len(train):
            each = _text(number, name, first, given[place], train, categories)
        else:
            each = _numbers(number, name, first, given[place], train, groups)
        first = each.column.features.stop
        yield each


def _listed(names: Sequence[str]) -> Message:
    quoted = [Message("summary.named", title=name) for name in names[:MOST_NAMED]]
    more = [Message("note.more_columns", count=len(names) - MOST_NAMED)] if names[MOST_NAMED:] else []
    return joined("title.list", quoted + more)


def _column_notes(prepared: list[Prepared], given: Floats) -> Iterator[Message]:
    """One note of each kind, however many columns it concerns."""
    far = [each for each in prepared if len(each.far)]
    for each in far[:MOST_FAR_NOTES]:
        yield from _far_note("note.far_feature", each.column.name, each.far)
    gaps = np.isnan(given).sum(axis=1)
    concerned = {
        "far_features": far[MOST_FAR_NOTES:],
        "squeezed": [each for each in prepared if each.squeezed],
        "filled": [each for each, count in zip(prepared, gaps, strict=True) if count],
        "encoded": [each for each in prepared if each.column.categories],
    }
    for key, columns in concerned.items():
        if columns:
            names = _listed([each.column.name for each in columns])
            yield Message(f"note.{key}", columns=names, gaps=f"{gaps.sum():,}")


class Target(NamedTuple):
    axis: Axis
    values: Floats
    notes: list[Message]
    usual: tuple[float, float] | None = None  # its range without its far values


def _target(name: str, values: Floats, train: Ints) -> Target:
    """A far target is not moved, as that would flatter the errors. It is only kept out of the scale."""
    far = UsualRange.of(values[train]).is_far(values)
    axis = _standardising(name, values[train[~far[train]]])
    scaled = axis.to_model(values, FARTHEST_TARGET)
    usual = _with_margin(scaled[~far]) if far.any() else None
    return Target(axis, scaled, _far_note("note.far_target", name, values[far]), usual)


def table_dataset(key: Hashable, selection: Selection, train: Ints, test: Ints) -> Dataset:
    """Filled, encoded and standardised from the training rows alone. A drawing keeps its own scale."""
    table, useless = selection.table, selection.useless
    given, y = table.values, np.array(table.target, dtype=np.float64)
    prepared = list(_prepared(table, given, selection.columns, train))
    target = Target(Axis(table.target_name), y, []) if table.classes else _target(table.target_name, y, train)
    names, features = selection.whole.feature_names, prepared[-1].column.features.stop
    columns = (*(each.column for each in prepared), *useless_columns(useless, len(names), features))
    encoded = (each.column.encoded(each.values) for each in prepared)
    points = Points(
        np.vstack([*encoded, useless_values(useless, len(y))]), any(each.precise for each in prepared)
    )
    *axes, _ = scales = [axis for column in columns for axis in column.feature_axes] + [target.axis]
    units = Units(
        tuple(a.name for a in axes), tuple(a.centre for a in scales), tuple(a.spread for a in scales)
    )
    whole = Sample(points, target.values, max(2, len(table.classes)) if table.classes else 0, units)
    notes = [*_column_notes(prepared, given), *target.notes]
    complete = np.where(np.isnan(given), [[each.column.axis.centre] for each in prepared], given)
    if copies := copied_rows(complete, y, bool(table.classes)):
        notes.append(Message("note.repeated_rows", copies=f"{copies:,}", rows=f"{len(y):,}"))
    return Dataset(
        key, whole.take(train), whole.take(test), np.concatenate([train, test]), columns,
        min(len(prepared), 2), target.axis, target.usual or _with_margin(target.values),
        tuple(table.classes or ()), notes=tuple(notes), usual_targets=target.usual,
        table_columns=tuple(names), is_drawing=bool(table.drawing),
    )  # fmt: skip
