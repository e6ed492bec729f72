"""How a command names an experiment: a link or a saved file, and perhaps a data file."""

import argparse
import re
import sys
from pathlib import Path

from ..compare import opening
from ..core.messages import Refusal
from ..core.parameters import LARGEST_SEED
from ..data.selection import ALL
from ..data.table import MOST_BYTES, Table
from ..experiment import Experiment
from ..models_file import load_models, showing_what_fits
from ..registry import BUILT_IN
from ..saved import open_experiment
from ..settings import Settings, read_link

MOST_SEEDS = 10_000
FILE_OPTIONS = {
    "label": "the column to predict: its name, or #3 for the third",
    "columns": "those to learn from, such as age,sex,#5-#9; the default is all that are usable",
    "x": "the map's first column; without --columns, the models learn from the map's two alone",
    "y": "the map's second column, or none for regression on one feature",
    "task": "classes or regression",
    "spelling": "exact, to merge no spellings of a class and to keep one called NA",
    "decimal": "point or comma",
    "dates": "day_first or month_first",
    "encoding": "the text encoding, such as gbk",
    "sheet": "the workbook's sheet",
}


def seed_range(text: str) -> range:
    match = re.fullmatch(r"([0-9]{1,10})(?:-([0-9]{1,10}))?", text.strip())
    seeds = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
    if not 0 < len(seeds) <= MOST_SEEDS or seeds[-1] > LARGEST_SEED:
        raise argparse.ArgumentTypeError(f"must be a range such as 0-29, of up to {MOST_SEEDS} seeds")
    return seeds


def add_models_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--models", metavar="FILE.py", help="add your own estimators, from the dict MODELS in this file"
    )


def add_experiment_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "link", nargs="?", default="", metavar="LINK", help="a URL, its ?query, or a saved experiment"
    )
    add_models_argument(parser)
    group = parser.add_argument_group("your own data", "Whatever is not given is guessed.")
    group.add_argument("--data", type=Path, metavar="FILE", help="a CSV, TSV, ARFF, xlsx, xls or ods file")
    for name, meaning in FILE_OPTIONS.items():
        group.add_argument(f"--{name}", metavar="COL" if name in ("x", "y", "label") else None, help=meaning)
    settings = (
        f"  {name}={control['default']}: {Settings.accepts(name).text()}"
        for name, control in Settings.controls().items()
    )
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.epilog = "\n".join(["settings in a link, with their defaults:", *settings])


def _read(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MOST_BYTES + 1)


def _with_own_table(options: argparse.Namespace, settings: Settings) -> tuple[Settings, Table | None]:
    given = {name: getattr(options, name) for name in FILE_OPTIONS if getattr(options, name) is not None}
    if not options.data:
        if given:
            raise Refusal.of("data", "refusal.needs_data", option=next(iter(given)))
        return settings, None
    from ..data.reading import Choice, read_table  # its libraries would slow every other command

    choice = Choice.from_query(({"columns": ALL} if settings.columns else {}) | given)
    imported = read_table(_read(options.data), choice)
    for note in imported.notes:
        print(note.text(), file=sys.stderr)
    if imported.problem:
        raise Refusal(imported.problem)
    return opening(settings, imported.table, imported.axes), imported.table


def experiment_from(options: argparse.Namespace, as_served: bool = False) -> Experiment:
    """Own models that the link does not use get panels. `as_served`, only an empty link gains them."""
    registry = BUILT_IN if options.models is None else load_models(options.models)
    if options.link.lower().endswith(".json") and "=" not in options.link:
        saved = open_experiment(_read(Path(options.link)), registry)
        settings, table = _with_own_table(options, saved.settings)
        return Experiment(settings, table or saved.given, saved.store, registry)
    if options.link and not re.search(r"[=?]|://", options.link):
        raise Refusal.of("link", "refusal.not_a_link", link=options.link)
    if ignored := read_link(options.link, registry).ignored:
        print(f"Ignored, since they are not settings: {', '.join(ignored)}", file=sys.stderr)
    settings = Settings.from_link(options.link, registry)
    if not (as_served and options.link):
        settings = showing_what_fits(settings, registry)
    return Experiment(*_with_own_table(options, settings), registry=registry)
