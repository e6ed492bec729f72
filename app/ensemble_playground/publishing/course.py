"""The whole course as a static site."""

from collections.abc import Callable
from concurrent.futures import as_completed
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import parse_qsl

from ..analysis.theory.settings import TheorySettings
from ..core.messages import LANGUAGES, Message, Refusal
from .course_folder import PAGE, SiteFolder
from .course_lessons import Course, estimate, record_lesson, recording_files, source_of, workers
from .course_page import front_page, language_files, shared_files
from .plan import Plan
from .recorder import record
from .requests import THEORY_READS

LARGEST_SITE = 100_000_000  # bytes
THEORY_BYTES = 900_000  # roughly, with the texts
# Estimates are rough, so lessons aim below their limit, and all together below the site's.
LESSON_SHARE, ALL_SHARES = 2_400_000, 110_000_000
THEORY_STOPS = {
    "voters": (1, 2, 3, 5, 11, 21, 31, 51, 101),
    "accuracy": (0.3, 0.4, 0.5, 0.55, 0.6, 0.7, 0.8, 0.9),
    "correlation": (0, 0.05, 0.1, 0.2, 0.3, 0.5, 0.9),
    "size": (2, 3, 5, 10, 20, 30, 50, 100, 200),
    "rounds": (1, 2, 5, 10, 20, 50, 100, 300),
    "ring_noise": (0, 0.05, 0.15, 0.3, 0.5),
    "delta": (0.1, 0.3, 0.5, 1, 1.5, 2, 3),
    "seed": (7, 8, 9),
}


@dataclass(frozen=True)
class Reporter:
    say: Callable[[Message], None]
    progress: Callable[[str, int, int], None]  # a text's key, how many lessons are done, and of how many


def _megabytes(size: float) -> int:
    return round(size / 10**6)


def _recorded(name: str, plan: Plan, course: Course) -> dict[str, bytes]:
    return recording_files(name, record(plan, source_of(course), LANGUAGES))


def _check(size: float) -> None:
    if size > LARGEST_SITE:
        raise Refusal.of("only", "course.large_site", size=_megabytes(size), most=_megabytes(LARGEST_SITE))


def publish_course(course: Course, path: Path, reporter: Reporter) -> None:
    source, folder, files = source_of(course), SiteFolder(path), shared_files()
    names = list(source.lessons)
    if own := [name for name in names if dict(parse_qsl(source.lessons[name].query())).get("data")]:
        reporter.say(Message("course.has_data", lessons=", ".join(own)))
    with workers(len(names)) as pool:
        share, estimates = min(LESSON_SHARE, ALL_SHARES // len(names)), {}
        for name, found in zip(names, pool.map(partial(estimate, course, share=share), names), strict=True):
            estimates[name] = found
            reporter.progress("course.measuring", len(estimates), len(names))
        size = THEORY_BYTES + sum(map(len, files.values())) + sum(each for _, each in estimates.values())
        _check(size)
        reporter.say(Message("course.size", count=len(names), size=_megabytes(size)))

        with folder.building():
            theory = Plan.of(TheorySettings(), THEORY_STOPS, THEORY_READS)
            theory_files = pool.submit(_recorded, "theory", theory, course)
            # The largest go first, so that the workers finish together.
            largest = sorted(names, key=lambda name: -estimates[name][1])
            jobs = {pool.submit(record_lesson, course, name, estimates[name][0]): name for name in largest}
            limits = {}
            for job in as_completed(jobs):
                limits[jobs[job]], recorded = job.result()
                folder.add(recorded)
                reporter.progress("course.recording", len(limits), len(names))

            common = Plan.of(TheorySettings(), {}, ["lessons", "glossary"])
            places = {"lessons": {name: limits[name] for name in names}, "theory": theory.limits}
            folder.add(files | theory_files.result() | _recorded("common", common, course))
            folder.add(language_files(source, places))
            _check(folder.size)
            folder.finish(front_page(folder.assets))
    reporter.say(Message("course.done", page=path / PAGE, size=_megabytes(folder.size)))
