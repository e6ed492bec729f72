"""`grade`: homework's ids and links in, and whether each goal was met out."""

import argparse
import sys
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

from ..core.messages import Refusal
from ..models_file import load_models
from ..registry import BUILT_IN
from ..saved import open_experiment
from ..settings import PageSettings
from .inputs import add_models_argument
from .progress import show_progress
from .serve import AddCommand

READING = {
    "id_column": "the column of ids: its name, or #3 for the third",
    "link_column": "the column of links",
    "encoding": "the text encoding, such as gbk",
    "sheet": "the workbook's sheet",
}


def _grade(options: argparse.Namespace) -> None:
    # With the lessons and the file reader, which would slow every other command.
    from ..homework.draws import trial
    from ..homework.grading import assignment_from, grade
    from ..homework.links import values_in

    if "=" not in options.link:
        raise Refusal.of("link", "refusal.not_a_link", link=options.link)
    registry = load_models(options.models) if options.models else BUILT_IN
    table = open_experiment(options.data.read_bytes(), registry).given if options.data else None
    language = PageSettings.from_query(values_in(options.link)).lang or "en"
    with redirect_stdout(sys.stderr):  # whatever a user's estimator prints is no part of the output
        if options.file:
            more = {name: getattr(options, name) for name in (*READING, "solution")}
            more["progress"] = partial(show_progress, "grade.progress", language=language)
            grades = grade(
                options.link, options.file, lessons=options.lessons, models=registry, data=table, **more
            )
            print(*grades.notes, sep="\n")
            written = grades.csv()
        else:
            assignment = assignment_from(options.link, options.lessons, registry, table)
            written = ""
            for number, task in enumerate(assignment.tasks, 1):
                verdict = trial(task, assignment.has_tasks)["verdict"]
                written += f"{number}. {task.title(language)}: {verdict.text(language)}\n"
    sys.stdout.write(written)


def add_commands(add: AddCommand) -> None:
    parser = add("grade", help="print whether each student met a homework link's goals, as CSV")
    parser.add_argument("link", metavar="LINK", help="the link that you handed out, in quotes")
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="FILE",
        help="ids and links, as CSV or a workbook; without it, the tasks are tried on made-up students",
    )  # fmt: skip
    parser.add_argument("--lessons", metavar="FOLDER", help="your own lessons, as the server had them")
    add_models_argument(parser)
    parser.add_argument(
        "--data",
        type=Path,
        metavar="FILE.json",
        help="an experiment file with shared data that is on another computer",
    )
    parser.add_argument(
        "--solution", default="", metavar="SETTINGS", help="your answer, such as depth=3&trees=20"
    )
    group = parser.add_argument_group("the file", "Whatever is not given is worked out.")
    for name, meaning in READING.items():
        group.add_argument(f"--{name.replace('_', '-')}", default="", metavar="NAME", help=meaning)
    parser.set_defaults(run=_grade)
