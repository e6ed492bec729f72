"""`compare`, `export` and `key`: the page's numbers without the page."""

import argparse
import json
import re
import statistics
import sys
from collections.abc import Callable
from contextlib import redirect_stdout
from pathlib import Path

from ..analysis.encoding.wording import error_texts
from ..analysis.report import ERRORS
from ..compare import result_of
from ..core.arrays import Json
from ..core.messages import Message, Refusal
from ..experiment import Experiment
from ..export import csv_text, data_csv, python_script, results_csv
from ..figures import ErrorTable
from ..saved import save_experiment
from .inputs import add_experiment_arguments, experiment_from, seed_range
from .publish import add_recording_arguments, published_html
from .serve import AddCommand

FORMATS: dict[str, Callable[[Experiment], str]] = {
    "py": python_script,
    "csv": data_csv,
    "results": results_csv,
    "json": save_experiment,
    "figure": lambda experiment: (
        json.dumps(result_of(experiment).figure_json(), separators=(",", ":")) + "\n"
    ),
}


def _result(experiment: Experiment) -> Json:
    with redirect_stdout(sys.stderr):  # whatever a user's estimator prints is no part of the output
        return result_of(experiment, grids=False)


def _reseeded(experiment: Experiment, seed: int) -> Experiment:
    """A fixed table has no new data to draw, so its split changes."""
    return experiment.changed(**{"seed" if experiment.dataset.source else "split_seed": seed})


def _mean_panel(runs: list[Json], classes: bool) -> Json:
    errors = {part: [run["error"][part] for run in runs] for part in ERRORS}
    means = {part: None if None in each else statistics.fmean(each) for part, each in errors.items()}
    return runs[0] | {"error": means, "error_text": error_texts(means, classes)}


def _print_table(results: list[Json], language: str) -> None:
    """Errors are means over the results."""
    first = results[0]
    by_panel = zip(*(result["panels"] for result in results), strict=True)
    panels = [_mean_panel(list(runs), bool(first["data"]["classes"])) for runs in by_panel]
    print(ErrorTable(first | {"panels": panels}, language))
    print(
        first["summary"] if len(results) == 1 else Message("summary.seeds", count=len(results)).text(language)
    )


def _compare(options: argparse.Namespace) -> None:
    experiment = experiment_from(options)
    runs = (_reseeded(experiment, seed) for seed in options.seeds) if options.seeds else [experiment]
    results = list(map(_result, runs))
    if options.json:
        print(json.dumps(results if options.seeds else results[0], indent=2, ensure_ascii=False))
    else:
        _print_table(results, experiment.settings.lang or "en")


def _export(options: argparse.Namespace) -> None:
    with redirect_stdout(sys.stderr):
        experiment = experiment_from(options)
        is_page = options.format == "html"
        written = published_html(experiment, options) if is_page else FORMATS[options.format](experiment)
    sys.stdout.write(written)


def _student_ids(options: argparse.Namespace) -> list[str]:
    try:
        words = options.ids_file.read_text("utf-8-sig") if options.ids_file else options.ids
    except UnicodeDecodeError:
        raise Refusal.of("ids", "refusal.ids_encoding") from None
    return [
        word.strip() for word in re.split(r"[\n]" if options.ids_file else r"[,\n]", words) if word.strip()
    ]


def _key(options: argparse.Namespace) -> None:
    experiment = experiment_from(options, as_served=True)  # its panels are those that the students saw
    if experiment.settings.tasks or experiment.settings.goal:  # their data may have been drawn again
        raise Refusal.of("link", "tasks.no_key")
    if options.seeds:
        runs = [(seed, _reseeded(experiment, seed)) for seed in options.seeds]
    else:
        runs = [(student, experiment.changed(student=student)) for student in _student_ids(options)]
    places = range(1, len(experiment.settings.panels) + 1)
    rows: list[list[object]] = [
        [
            "seed" if options.seeds else "student",
            *(f"p{place}.{part}" for place in places for part in ERRORS),
            "link",
        ]
    ]
    for name, run in runs:
        result = _result(run)
        # A file's rows are named by the id that sharing them gives.
        link = run.settings.changed(data=run.given.id).link if run.given else result["link"]
        rows.append([name, *(panel["error"][part] for panel in result["panels"] for part in ERRORS), link])
    sys.stdout.write(csv_text(rows))


def add_commands(add: AddCommand) -> None:
    comparing = add("compare", help="print a link's errors")
    comparing.add_argument("--json", action="store_true", help="the API's result, without grids")
    comparing.add_argument("--seeds", type=seed_range, metavar="0-29", help="repeat over these data seeds")
    comparing.set_defaults(run=_compare)
    export = add("export", help="write a script, the data, the results, the experiment, its figure or a page")
    export.add_argument("--format", choices=[*FORMATS, "html"], required=True)
    add_recording_arguments(export)
    export.set_defaults(run=_export)
    key = add("key", help="print a homework link's answer key as CSV")
    who = key.add_mutually_exclusive_group(required=True)
    who.add_argument("--ids", metavar="ID,ID", help="students' ids")
    who.add_argument("--ids-file", type=Path, metavar="FILE", help="a UTF-8 file with one id on each line")
    who.add_argument("--seeds", type=seed_range, metavar="0-29", help="a range of data seeds")
    key.set_defaults(run=_key)
    for parser in (comparing, export, key):
        add_experiment_arguments(parser)
