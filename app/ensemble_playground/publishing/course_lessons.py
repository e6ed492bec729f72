"""Recording one lesson within its share of the site. Several processes do this side by side."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from threadpoolctl import threadpool_limits

from ..core.arrays import Json
from ..core.messages import LANGUAGES, Refusal
from ..data.store import Store
from ..lessons.lesson import Lesson
from ..lessons.loading import load_lessons
from ..models_file import load_models
from ..registry import BUILT_IN
from .answers import Source
from .course_stops import LessonStops, Outline
from .embedding import embedded_size, script_file
from .recorder import Recorder, Recording, record

LARGEST_LESSON = 3_000_000  # bytes, with both languages
THEORY_LESSON = 100_000  # roughly; measuring one would take as long as recording it
SAMPLED = (0.3, 0.75)  # how far along each dial lie the screens by which a lesson's size is estimated
MOST_WORKERS = 8
# Of a lesson's link. They are private, need a server, or would hold the reader to one language.
LEFT_OUT = ("homework", "student", "pin", "lang", "theme", "present", "embed")


@dataclass(frozen=True)
class Course:
    """Where the lessons and models come from. Each process reads them for itself."""

    lessons: Path | None = None
    models: str | None = None
    only: tuple[str, ...] = ()  # by default, all


def _public(lesson: Lesson) -> Lesson:
    kept = [(key, value) for key, value in parse_qsl(lesson.query()) if key not in LEFT_OUT]
    return lesson.model_copy(update={"link": f"?{urlencode(kept)}"})


@cache
def source_of(course: Course) -> Source:
    registry = load_models(course.models) if course.models else BUILT_IN
    lessons = load_lessons(course.lessons, registry)
    if unknown := [name for name in course.only if name not in lessons]:
        raise Refusal.of("only", "course.no_such_lesson", lesson=unknown[0])
    chosen = {name: _public(each) for name, each in lessons.items() if name in (course.only or lessons)}
    return Source(registry=registry, store=Store.configured(), lessons=chosen)


def recording_files(name: str, recording: Recording) -> dict[str, bytes]:
    """A reader loads the first, and one language's words."""
    parts = {name: recording.shared} | {f"{name}.{each}": words for each, words in recording.words.items()}
    return {f"{part}.js": script_file(part, gzipped).encode() for part, gzipped in parts.items()}


def _screen_sizes(outline: Outline, source: Source) -> tuple[int, int]:
    """Of a first screen, and of a further one, which shares parts with it."""
    plan, sizes = outline.plans[0], []
    recorder = Recorder(plan, source, LANGUAGES)
    for share in SAMPLED:
        recorder.add(
            plan.link | {key: plan.stops[key][int(share * len(plan.stops[key]))] for key in plan.screen_keys}
        )
        sizes.append(embedded_size(recorder.size()))
    return sizes[0], sizes[1] - sizes[0]


def estimate(course: Course, name: str, share: int) -> tuple[int, int]:
    """Which of the lesson's outlines is the richest that takes about `share` bytes at most, and its size."""
    source, extras, first, further = source_of(course), None, 0, 0
    if source.lessons[name].page == "theory":
        return 0, THEORY_LESSON
    for rank, outline in enumerate(LessonStops(source.lessons[name], source).outlines()):
        if outline.extras != extras:
            extras, (first, further) = outline.extras, _screen_sizes(outline, source)
        found = rank, first + further * (outline.screen_count - 1)
        if found[1] <= share:
            break
    return found


def record_lesson(course: Course, name: str, rank: int) -> tuple[Json, dict[str, bytes]]:
    """Its limits, and its files. If the estimate was too low, a poorer outline is recorded."""
    source = source_of(course)
    for outline in list(LessonStops(source.lessons[name], source).outlines())[rank:]:
        files = dict[str, bytes]()
        for number, plan in enumerate(outline.plans):
            files |= recording_files(f"lesson-{name}.{number}", record(plan, source, LANGUAGES))
        if sum(map(len, files.values())) <= LARGEST_LESSON:
            return outline.limits | {"page": source.lessons[name].page}, files
    raise Refusal.of("lessons", "course.large_lesson", lesson=name, megabytes=LARGEST_LESSON // 10**6)


def _start_worker() -> None:
    def end_with_parent() -> None:
        parent = multiprocessing.parent_process()
        assert parent
        parent.join()
        os._exit(1)

    threadpool_limits(1)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it at once, and without a traceback
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def workers(lessons: int) -> Iterator[ProcessPoolExecutor]:
    count = min(lessons, os.cpu_count() or 1, MOST_WORKERS)
    pool = ProcessPoolExecutor(count, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)
