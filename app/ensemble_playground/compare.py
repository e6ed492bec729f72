"""From settings to a result. The page, the command line and Python callers all enter here."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

import numpy as np
from typing_extensions import TypedDict

from .analysis.encoding.pictures import DataReport, describe_data, draw_data
from .analysis.measuring.ideal import BestPossible, best_possible
from .analysis.report import MissingPanel, PanelReport, report, with_models
from .analysis.summary import summarise
from .analysis.view_table import VIEW_TABLE
from .core.fields import shortened
from .core.messages import Message, Refusal, translated
from .data.selection import ALL
from .data.table import Table
from .experiment import Experiment, by_preference, usual_versus
from .registry import BUILT_IN, Registry
from .result import Result
from .settings import Settings, read_link

# What each view needs of its panel. The error curve is drawn from the result itself.
FOCUSED_VIEWS = {"curve": "growth"} | {name: view.needs for name, view in VIEW_TABLE.items() if view.needs}


class Comparison(TypedDict):
    link: str
    summary: Message
    panels: list[PanelReport | MissingPanel]
    focus: dict[str, list[int]]  # the places that each view can look at, the usual one first
    versus: list[int | None]  # the place that each panel is usually set against
    bayes: BestPossible | None
    data_settings: list[str]  # the numeric settings of the data that apply to it
    data: DataReport


def comparison(experiment: Experiment, grids: bool = True) -> Comparison:
    """The result, with its messages not yet put into a language."""
    return compared(experiment, [report(run, experiment, grids) for run in experiment.panel_runs], grids)


def compared(experiment: Experiment, panels: list[PanelReport | MissingPanel], grids: bool) -> Comparison:
    dataset, data = experiment.dataset, describe_data(experiment.plane, experiment.is_cut_down)
    fitted = with_models(panels)

    def offering(need: str) -> list[int]:
        return by_preference(
            {place: each["size"] for place, each in fitted.items() if need in each["can_show"]}
        )

    return {
        "link": experiment.settings.link,
        "summary": summarise(panels, dataset),
        "panels": panels,
        "focus": {view: offering(need) for view, need in FOCUSED_VIEWS.items()},
        "versus": [usual_versus(fitted, place) for place in range(1, len(panels) + 1)],
        "bayes": best_possible(experiment, grids) if experiment.settings.bayes else None,
        "data_settings": experiment.data_settings,
        "data": {**data, **draw_data(experiment.plane, experiment.frame)} if grids else data,
    }


def read_settings(given: object, registry: Registry) -> tuple[Settings, list[Message]]:
    if given is None or isinstance(given, Settings):
        return given or Settings(), []
    if not isinstance(given, str):
        raise Refusal.of("settings", "python.bad_settings", kind=type(given).__name__)
    if given.strip() and not re.search(r"[=?]|://", given):
        raise Refusal.of("settings", "python.not_a_link", link=shortened(given))
    settings, problems, ignored = read_link(given, registry)
    if problems:
        raise Refusal(*problems)
    return settings, [Message("page.ignored", keys=", ".join(ignored))] if ignored else []


def opening(settings: Settings, table: Table | None, axes: Mapping[str, int]) -> Settings:
    """A table that has just been opened is learnt from whole, unless the link says which columns to use."""
    # A table of two columns heeds `x` and `y` only under `columns`.
    has_choice = table and (len(table.features) > 2 or axes.get("x") == 1 or axes.get("y") == 0)
    changes = {**axes, **({"columns": ALL} if has_choice and "columns" not in settings.given() else {})}
    return settings.changed(**changes) if changes else settings


def experiment_for(
    settings: Settings | str | None = None,
    data: object = None,
    *,
    label: str | int | None = None,
    x: str | int | None = None,
    y: str | int | None = None,
    columns: Iterable[str | int] | Literal["all"] | None = None,
    models: Mapping[str, Any] | None = None,
) -> tuple[Experiment, list[Message]]:
    """From a Python caller's arguments, with notes on how they were read."""
    from .data.frames import table_from  # with the file reader, which would slow the import

    registry = BUILT_IN if models is None else Registry(models)
    chosen, link_notes = read_settings(settings, registry)
    columns = ALL if columns is None and chosen.columns and not isinstance(data, Table | None) else columns
    table, data_notes, axes = table_from(data, label=label, x=x, y=y, columns=columns)
    chosen = opening(chosen.showing(registry), table, axes)
    return Experiment(chosen, table, registry=registry), link_notes + data_notes


def result_of(experiment: Experiment, notes: Sequence[Message] = (), grids: bool = True) -> Result:
    """In the settings' language, with these notes before the data's own."""
    content, settings = comparison(experiment, grids), experiment.settings
    content["data"]["notes"] = [*notes, *content["data"]["notes"]]
    return Result(translated(content, settings.lang or "en"), settings, own_data=experiment.given is not None)


def compare(
    settings: Settings | str | None = None,
    data: object = None,
    *,
    label: str | int | None = None,
    x: str | int | None = None,
    y: str | int | None = None,
    columns: Iterable[str | int] | Literal["all"] | None = None,
    models: Mapping[str, Any] | None = None,
    grids: bool = True,
) -> Result:
    """Fit every panel of a link or of `Settings`, and return what `GET /api/compare` returns.

    `data` replaces the settings' dataset: a pandas or polars frame whose column `label` is to be predicted,
    a pair `(X, y)` with a row for each point, or a `Table`. The models learn from all its usable columns, or
    from `columns`. `x` and `y` choose the map's two and, unless `columns` is given, the models' too.
    `models` are scikit-learn estimators by name. A name works wherever a learner's does, and one that the
    link does not use gets a panel. `grids=False` leaves out the maps and points, which is faster.
    """
    if not isinstance(grids, int | np.bool_):
        raise Refusal.of("grids", "python.bad_flag", setting="grids", value=shortened(grids))
    experiment, notes = experiment_for(settings, data, label=label, x=x, y=y, columns=columns, models=models)
    return result_of(experiment, notes, grids)
