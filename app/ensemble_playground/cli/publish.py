"""`publish`: a page that needs no server."""

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path

from ..core.blas import serial_blas
from ..core.messages import Message, Refusal
from ..experiment import Experiment
from .inputs import FILE_OPTIONS, add_experiment_arguments, experiment_from
from .progress import show_progress
from .serve import AddCommand


def published_html(experiment: Experiment, options: argparse.Namespace) -> str:
    # They bring the web application's libraries, which would slow every other command.
    from ..publishing.choosing import Wishes
    from ..publishing.publication import Publication

    language = experiment.settings.lang or "en"
    wishes = Wishes.read(options.slider, options.views, options.play)
    with (
        redirect_stdout(sys.stderr),
        serial_blas(),
    ):  # whatever a user's estimator prints is no part of the page
        publication = Publication.of(experiment, wishes, language)
        publication.check()
        for notice in [*publication.cautions(), *publication.summary()]:
            print(notice.text(language), file=sys.stderr)
        for done in publication.record():
            show_progress("publish.progress", done, publication.plan.screen_count, language)
        return publication.html()


def _publish_course(options: argparse.Namespace) -> None:
    from ..publishing.course import Reporter, publish_course
    from ..publishing.course_lessons import Course

    if any(getattr(options, name) for name in ("link", "slider", "views", "play", "data", *FILE_OPTIONS)):
        raise Refusal.of("course", "course.takes_no_link")
    only = tuple(name.strip().lower() for name in options.only.split(",") if name.strip())
    reporter = Reporter(say=lambda message: print(message.text(), file=sys.stderr), progress=show_progress)
    with serial_blas():
        publish_course(Course(options.lessons, options.models, only), options.output, reporter)


def _publish_page(options: argparse.Namespace) -> None:
    if options.lessons or options.only:
        raise Refusal.of("course", "course.needs_course")
    output: Path = options.output
    if output.is_dir() or not output.parent.is_dir():
        raise Refusal.of("output", "publish.bad_output", file=output)
    with redirect_stdout(sys.stderr):
        experiment = experiment_from(options)
    size = output.write_bytes(published_html(experiment, options).encode())
    written = Message("publish.written", file=output, size=f"{size / 1e6:.1f}")
    print(written.text(experiment.settings.lang or "en"), file=sys.stderr)


def add_recording_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("what a published page can do", "Whatever is not given suits the link.")
    group.add_argument(
        "--slider", action="append", default=[], metavar="NAME[:COUNT|=V,V]",
        help="a setting that moves, such as noise, trees:6 or depth=1,3,auto; up to four of these, or none",
    )  # fmt: skip
    group.add_argument("--views", default="", metavar="VIEW,VIEW", help="the views under the maps, or all")
    group.add_argument(
        "--play", action="store_true", help="also record Play, and each small map at full size"
    )


def add_commands(add: AddCommand) -> None:
    parser = add("publish", help="write a page, or the whole course, that works with no server")
    parser.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.html|FOLDER")
    group = parser.add_argument_group("the whole course, as a static site")
    group.add_argument(
        "--course", action="store_true", help="write every lesson, Theory and the glossary into FOLDER"
    )
    group.add_argument("--lessons", type=Path, metavar="FOLDER", help="add your own lessons")
    group.add_argument("--only", default="", metavar="ID,ID", help="just these lessons")
    add_recording_arguments(parser)
    add_experiment_arguments(parser)
    parser.set_defaults(run=lambda options: (_publish_course if options.course else _publish_page)(options))
