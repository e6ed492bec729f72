"""The part of a script that makes the data, splits it and prepares it."""

import json
import math
from collections.abc import Iterator, Sequence

from ..core.fields import spelled
from ..core.pacing import with_checkpoints
from ..data.corruption import CORRUPTION_STREAM, FARTHEST, NEAREST
from ..data.dataset import FRESH_STREAM
from ..data.table import Table
from ..data.useless import USELESS_STREAM
from ..experiment import Experiment
from .writer import Writer, packed_lines


def _json_cells(values: Sequence[float | None], categories: list[str] | None) -> Iterator[str]:
    """JSON escapes every quotation mark in a word, so none can end the string that holds the table."""
    words = [json.dumps(word, ensure_ascii=not word.isprintable()) for word in categories or ()]
    return ("NaN" if value is None else words[int(value)] if words else spelled(value) for value in values)


def _json_rows(table: Table, order: Sequence[int]) -> str:
    columns = [*map(_json_cells, table.features, table.column_categories), _json_cells(table.target, None)]
    rows = [f"[{','.join(cells)}]" for cells in with_checkpoints(zip(*columns, strict=True))]
    return packed_lines(rows[row] for row in order)


def data_code(experiment: Experiment, writer: Writer) -> str:
    settings, dataset, table = experiment.settings, experiment.dataset, experiment.table
    rows, tested = len(dataset.rows), len(dataset.test)
    shuffled = bool(tested) and not (table and table.drawing and not settings.reshuffle)
    # A drawing is written in the order of its split, unless useless features need its own order first.
    is_reordered = not shuffled and not settings.useless
    if not table:
        source = writer.snippet("generated", name=settings.dataset, n=settings.n, stream=FRESH_STREAM)
    elif experiment.given or settings.data:
        source = writer.snippet(
            "data/embedded",
            names=[*table.feature_names, table.target_name],
            rows=_json_rows(table, dataset.rows.tolist() if is_reordered else range(rows)),
        )
    else:
        columns = [column.number for column in dataset.columns if not column.axis.useless]
        source = writer.snippet("data/bundled", name=settings.dataset, columns=columns)
    split = writer.snippet(
        "split",
        shuffled=shuffled,
        order=None if shuffled or is_reordered else dataset.rows.tolist(),
        # The playground always keeps one row for training, where scikit-learn would raise.
        test_size=settings.test_size if math.ceil(settings.test_size * rows) == tested else tested,
        seed=settings.personal(settings.split_seed) if table else settings.split_seed,
    )
    streams = {"fresh_stream": FRESH_STREAM, "useless_stream": USELESS_STREAM}
    corruption = {"stream": CORRUPTION_STREAM, "nearest": NEAREST, "farthest": FARTHEST}
    return writer.snippet(
        "data", source=source, split=split, useless=settings.useless, corruption=corruption, **streams
    )
