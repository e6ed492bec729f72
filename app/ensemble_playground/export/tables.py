"""The data and the results as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import chain

import numpy as np

from ..analysis.report import ERRORS, report
from ..core.arrays import Floats
from ..core.messages import Message, Refusal, translated
from ..core.pacing import with_checkpoints
from ..core.scores import winners
from ..data.dataset import Dataset
from ..experiment import Experiment, PanelRun

BYTE_ORDER_MARK = "\ufeff"  # without it, Excel misreads the non-English names in a UTF-8 file
# Also after a semicolon, tab or line break, where some regions' spreadsheets begin a new cell.
FORMULA_START = re.compile(r"(?:^|(?<=[;\t\r\n]))(?=[^\S\t\r\n]*[-=+@＝＋－＠])")
NUMBER = re.compile(r"[-+]([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")


def _inert(cell: object) -> object:
    """An apostrophe makes a spreadsheet take a cell as text. A label such as -1 needs none."""
    return FORMULA_START.sub("'", cell) if isinstance(cell, str) and not NUMBER.fullmatch(cell) else cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Numbers stay numbers, None is an empty cell, and no text can be read as a formula."""
    out = io.StringIO()
    out.write(BYTE_ORDER_MARK)
    csv.writer(out).writerows(map(_inert, row) for row in with_checkpoints(rows))
    return out.getvalue()


def _in_words(cells: Sequence[object], experiment: Experiment) -> list[object]:
    words: list[object] = translated(list(cells), experiment.settings.lang or "en")
    return words


def _answers(values: Floats, dataset: Dataset) -> list[object]:
    if not dataset.classes:
        return list(values.tolist())
    # A drawing of one class has a second, with no name and no points.
    return [
        dataset.class_names[min(int(label), len(dataset.class_names) - 1)]
        for label in with_checkpoints(values.tolist())
    ]


def _predictions(panel_run: PanelRun) -> list[object]:
    dataset = panel_run.dataset
    try:
        model = panel_run.model
    except Refusal:
        return [None] * len(dataset.rows)
    panel_run.release()
    scores = model.score(dataset.everything.points)
    values = winners(scores).astype(np.float64) if dataset.classes else dataset.target.to_units(scores[0])
    return _answers(values[np.argsort(dataset.rows)], dataset)


def _as_given(values: Sequence[float | None], words: list[str] | None) -> Sequence[object]:
    return [None if value is None else words[int(value)] for value in values] if words else values


def data_csv(experiment: Experiment) -> str:
    """Each row as the source gives it, with any useless features, its split and each panel's prediction.

    The answers are those that the models were given. If some were corrupted, the true ones come last.
    """
    dataset, table = experiment.dataset, experiment.table
    places = np.argsort(dataset.rows)
    whole = dataset.everything.take(places)
    # A table's own values, which scaling there and back would round.
    features = list(map(_as_given, table.features, table.column_categories)) if table else []
    features += (whole.points.coordinates[each.first].tolist() for each in dataset.columns[len(features) :])
    true = np.array(table.target) if table else (dataset.clean or dataset).everything.y[places]
    target, corrupted = true.astype(np.float64), dataset.corrupted_rows
    target[dataset.rows[corrupted]] = dataset.target.to_units(dataset.train.y[corrupted])
    train, test = _in_words([Message("csv.train"), Message("csv.test")], experiment)
    headings = [
        *(column.axis.label for column in dataset.columns),
        dataset.target.name,
        Message("csv.split"),
        *(
            Message("csv.prediction", place=panel_run.place, title=panel_run.title)
            for panel_run in experiment.panel_runs
        ),
        *([Message("csv.true")] if dataset.clean else []),
    ]
    columns: list[Sequence[object]] = [
        *features,
        _answers(target, dataset),
        [train if place < len(dataset.train) else test for place in with_checkpoints(places.tolist())],
        *map(_predictions, experiment.panel_runs),
        *([_answers(true, dataset)] if dataset.clean else []),
    ]
    return csv_text(chain([_in_words(headings, experiment)], zip(*columns, strict=True)))


def results_csv(experiment: Experiment) -> str:
    """A row for each panel, with its unrounded errors."""
    headings = ("panel", "method", "title", *(f"{part}_error" for part in ERRORS), "measure", "note")
    measure = Message("csv.share_wrong" if experiment.dataset.classes else "csv.squared_error")
    rows: list[Sequence[object]] = [[Message(f"csv.{heading}") for heading in headings]]
    for panel_run in experiment.panel_runs:
        panel = report(panel_run, experiment, grids=False)
        errors = (panel["error"][part] for part in ERRORS)
        rows.append(
            [
                panel_run.place,
                panel_run.panel.method,
                panel_run.title,
                *errors,
                measure,
                panel.get("unavailable"),
            ]
        )
    return csv_text(_in_words(row, experiment) for row in rows)
