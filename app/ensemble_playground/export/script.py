"""An experiment as a Python script that needs only scikit-learn, NumPy and matplotlib.

`snippets/` has a file for each dataset, learner and method, under its name in links.
"""

import math
import unicodedata
from typing import Any

import numpy as np

from ..core.fields import spelled
from ..data.bundled import chosen_columns
from ..data.dataset import FARTHEST, Dataset
from ..data.table import Table
from ..ensembles.blending import LEAST_L2
from ..ensembles.held_out import FOLDS, HOLD_OUT_EVERY, fold_numbers
from ..ensembles.sampling import share_drawn
from ..experiment import Entry, Experiment
from ..learners import LEARNERS
from ..settings import Panel
from .availability import why_unavailable
from .writer import Writer


def _literal_rows(table: Table, order: list[int]) -> str:
    rows = list(zip(*table.features, table.target, strict=True))
    return " ".join(f"({','.join(map(spelled, rows[row]))})," for row in order)


def _data(experiment: Experiment, writer: Writer) -> str:
    settings, dataset, table = experiment.settings, experiment.dataset, experiment.table
    sizes = len(dataset.rows), len(dataset.test)
    shuffled = bool(sizes[1]) and not (table and table.drawing)
    if not table:
        source = writer.snippet(f"data/{settings.dataset}", source=dataset.source, n=settings.n)
    elif experiment.given or settings.data:
        order = list(range(sizes[0])) if shuffled else dataset.rows.tolist()
        source = writer.snippet("data/embedded", rows=_literal_rows(table, order))
    else:
        columns = chosen_columns(settings.dataset, settings.x, settings.y)
        source = writer.snippet("data/bundled", name=settings.dataset, columns=columns)
    split = writer.snippet(
        "split",
        shuffled=shuffled,
        # The playground always keeps one row for training, where scikit-learn would raise.
        test_size=settings.test_size if math.ceil(settings.test_size * sizes[0]) == sizes[1] else sizes[1],
        seed=settings.personal(settings.split_seed) if table else settings.split_seed,
    )
    return f"{source}\n{split}"


def _scaling(dataset: Dataset, table: Table | None) -> dict[str, bool] | None:
    if not table or table.drawing or not len(dataset.train):
        return None
    axes = dataset.axes if dataset.classes else (*dataset.axes, dataset.target)
    columns = np.array([*table.features, table.target])[: len(axes), dataset.rows]
    spreads = columns[:, : len(dataset.train)].std(axis=1)
    return {
        "plain": bool(np.allclose(spreads, [axis.spread for axis in axes], rtol=1e-12, atol=0)),
        "clipped": bool(np.abs(dataset.everything.points.coordinates).max() >= FARTHEST),
    }


def _rare_class_folds(dataset: Dataset) -> list[int] | None:
    """`StratifiedKFold` objects to a class with fewer rows than folds, so then they are written out."""
    sizes = np.unique(dataset.train.y, return_counts=True)[1]
    return fold_numbers(dataset.train).tolist() if dataset.classes and sizes.min() < FOLDS else None


def _is_textbook(panel: Panel) -> bool:
    """Whether scikit-learn's own bagging and forest classes draw and vote as this panel does."""
    return panel.sampling == "bootstrap" and share_drawn(panel) == 1 and panel.vote == "soft"


def _panel(entry: Entry, writer: Writer) -> dict[str, Any]:
    heading = {"place": entry.place, "title": entry.title.text()}
    if reason := why_unavailable(entry):
        return heading | {"code": None, "reason": reason.text()}
    notes = [note.key for note in entry.model.notes]
    return heading | {"code": writer.snippet(f"methods/{entry.panel.method}", panel=entry.panel, notes=notes)}


def python_script(experiment: Experiment) -> str:
    """Raises `Refusal` if a dataset, learner or method has no snippet."""
    dataset, frame = experiment.dataset, experiment.frame
    writer = Writer(
        dataset=dataset, classes=dataset.classes, learners=LEARNERS, share_drawn=share_drawn,
        task="Classifier" if dataset.classes else "Regressor", is_textbook=_is_textbook, least_l2=LEAST_L2,
        scaling=_scaling(dataset, experiment.table), farthest=FARTHEST,
        folds=FOLDS, hold_out_every=HOLD_OUT_EVERY, rare_class_folds=lambda: _rare_class_folds(dataset),
    )  # fmt: skip
    names = [axis.name for axis in (*dataset.axes, dataset.target)] + list(dataset.class_names)
    ends = np.array([[frame.left, frame.right], [frame.bottom, frame.top]])
    parts = {
        "data": _data(experiment, writer),
        "panels": [_panel(entry, writer) for entry in experiment.entries],
        "window": [
            tuple(axis.to_units(pair).tolist()) for axis, pair in zip(dataset.map_axes, ends, strict=True)
        ],
        "wide_letters": any(unicodedata.east_asian_width(letter) in "WF" for letter in "".join(names)),
    }
    writer.helper("answers")
    script = writer.snippet(
        "script", settings=experiment.settings, **parts,
        imports=writer.imports, helpers=writer.helpers, caveats=writer.caveats,
    )  # fmt: skip
    return script + "\n"
