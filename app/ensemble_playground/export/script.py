"""An experiment as a Python script that needs only scikit-learn, NumPy and matplotlib.

`snippets/` has a file for each dataset, learner and method, under its name in links.
"""

from typing import Any

import numpy as np

from ..analysis.report import report
from ..core.arrays import Json
from ..core.messages import Message
from ..data.dataset import DUST, Dataset
from ..ensembles import METHODS
from ..ensembles.base_learners import Combining
from ..ensembles.blending import LEAST_L2
from ..ensembles.boosted import VALIDATE_EVERY
from ..ensembles.crowd import Crowd
from ..ensembles.forest import features_per_node
from ..ensembles.held_out import FOLDS, HOLD_OUT_EVERY, fold_numbers
from ..ensembles.losses import loss_in_effect
from ..ensembles.sampling import Samples
from ..experiment import Experiment, PanelRun
from ..learners import LEARNERS
from ..learners.base import Learner
from ..learners.estimator import PROBED_ROWS
from ..model_settings import Panel
from .caveats import limits_met
from .data import data_code
from .figure import figure_values, has_wide_letters
from .preparation import exact_bits, preparation
from .writer import Writer

OLDEST_SKLEARN = (1, 8)  # earlier trees also cut between values under 1e-7 apart, which gives other errors
USUAL_MODELS_FILE = "models.py"  # for models that were given in Python
PART_NAMES = {"fresh": "fresh", "test": "test", "train": "training", "oob": "out-of-bag"}  # headline first


def _rare_class_folds(dataset: Dataset) -> list[int] | None:
    """`StratifiedKFold` objects to a class with fewer rows than folds, so then they are written out."""
    sizes = np.unique(dataset.train.y, return_counts=True)[1]
    return fold_numbers(dataset.train).tolist() if dataset.classes and sizes.min() < FOLDS else None


def share_drawn(panel: Panel) -> float:
    return Samples(trees=panel.trees, sampling=panel.sampling, sample_share=panel.sample_share).share


def _is_textbook(panel: Panel, dataset: Dataset, sampling: str = "bootstrap") -> bool:
    """Whether scikit-learn's own bagging and forest classes draw and vote as this panel does."""
    usual = panel.sampling == sampling and share_drawn(panel) == 1 and panel.vote == "soft"
    return usual and len(np.unique(dataset.train.y)) > 1


def _suitable_members(panel: Panel, experiment: Experiment) -> list[Panel]:
    """Each listed member that suits the task, as the panel that would show it alone."""

    def suits(member: Panel) -> bool:
        parts = experiment.registry.method(member).parts()
        return all(part.suits(experiment.dataset.classes) for part in parts if isinstance(part, Learner))

    return list(filter(suits, map(panel.for_member, panel.members)))


def _screen_figure(card: Json, part: str) -> str:
    error = str(card["error_text"][part])
    return f"{error}, {card['wrong'][part]:,} wrong" if "wrong" in card else error


def _panel(panel_run: PanelRun, experiment: Experiment, writer: Writer) -> dict[str, Any]:
    card: Json = dict(report(panel_run, experiment, grids=False))
    title = card["title"].text()
    heading = {"place": panel_run.place, "title": title, "label": f"{panel_run.place}. {title}"}
    if "unavailable" in card:
        return heading | {"code": None, "reason": card["unavailable"].text()}
    if isinstance(panel_run.method, Crowd):
        return heading | {"code": None, "reason": Message("crowd.no_script").text(), "is_on_screen": True}
    parts = [part for part in PART_NAMES if card["error"][part] is not None]
    notes = [note.key for note in card["notes"]]
    panel = (
        panel_run.panel
        if panel_run.panel.method in METHODS
        else panel_run.panel.for_member(panel_run.panel.method)
    )
    method = panel_run.method
    most_rows = method.base_learners.most_rows if isinstance(method, Combining) else None
    code = writer.snippet(
        f"methods/{panel.method}", panel=panel, notes=notes, parts=parts, most_rows=most_rows
    )
    for limit in limits_met(panel_run.model):
        writer.caveat(limit)
    screen = {PART_NAMES[part]: _screen_figure(card, part) for part in parts}
    return heading | {
        "code": code, "screen": screen, "caveats": writer.take_caveats(), "out_of_bag": "oob" in parts,
    }  # fmt: skip


def python_script(experiment: Experiment) -> str:
    """Raises `Refusal` if a dataset, learner or method has no snippet."""
    dataset, table = experiment.dataset, experiment.table
    writer = Writer(
        dataset=dataset, plane=experiment.plane, classes=dataset.classes, learners=LEARNERS,
        share_drawn=share_drawn, features_per_node=features_per_node,
        has_text=bool(table and any(table.column_categories)), wide_letters=has_wide_letters(dataset),
        task="Classifier" if dataset.classes else "Regressor", is_textbook=_is_textbook, least_l2=LEAST_L2,
        prepared=preparation(dataset, table), dust=DUST, exact_bits=exact_bits,
        ties=not (dataset.source and dataset.source.noise),  # random noise leaves no two distances equal
        folds=FOLDS, hold_out_every=HOLD_OUT_EVERY, rare_class_folds=lambda: _rare_class_folds(dataset),
        part_names=PART_NAMES, suitable_members=lambda panel: _suitable_members(panel, experiment),
        loss_in_effect=loss_in_effect, validate_every=VALIDATE_EVERY,
        prunes=any(vars(part).get("pruning") for run in experiment.panel_runs for part in run.method.parts()),
        own_models=experiment.registry.own, probed_rows=PROBED_ROWS,
    )  # fmt: skip
    parts = {
        "data": data_code(experiment, writer),
        "panels": [_panel(panel_run, experiment, writer) for panel_run in experiment.panel_runs],
        "figure": figure_values(experiment),
        "models_file": file.name if (file := experiment.registry.file) else USUAL_MODELS_FILE,
    }
    writer.helper("answers")
    script = writer.snippet(
        "script", settings=experiment.settings, **parts,
        modules=writer.modules, imports=writer.imports, helpers=writer.helpers, oldest=OLDEST_SKLEARN,
    )  # fmt: skip
    return script + "\n"
