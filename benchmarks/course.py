"""Builds the course site, and takes every lesson in Chromium: `python -m benchmarks.course FOLDER`.

Each step is opened, the control and the view are tried, and the challenge is met through the card's controls.
A missing answer, a script error or a request outside the site is a failure.
"""

import argparse
import resource
import subprocess
import sys
import time
from contextlib import nullcontext
from itertools import tee
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

from ensemble_playground.lessons.loading import load_lessons
from tests.browser.course_walk import Reader, file_server
from tests.browser.driving import PROJECTOR, launch

from .timing import print_table


def megabytes(files):
    return sum(file.stat().st_size for file in files if file.is_file()) / 1e6


def build(folder, lessons):
    own = ["--lessons", lessons] if lessons else []
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-m", "ensemble_playground", "publish", "--course", "-o", folder, *own], check=True
    )
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(
        f"Built in {time.perf_counter() - start:.0f} s; processor time {used.ru_utime + used.ru_stime:.0f} s"
    )


def take(browser, folder, address, lesson, language):
    """A row of the table, in a profile of its own."""
    with browser.new_context(**PROJECTOR) as context:
        reader, outcome = Reader(context.new_page(), folder, address), "met"
        try:
            reader.page.goto(f"{address}?lesson={lesson.id}&lang={language}")
            reader.take(lesson)
        except (AssertionError, Error) as error:
            outcome = f"FAILED: {reader.faults or str(error)[:300]} at {reader.page.url}"
    own = [file for file in reader.files if file.name.startswith("lesson-")]
    return [lesson.id, f"{megabytes(own):.2f}", f"{megabytes(reader.files - set(own)):.1f}", outcome]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--built", action="store_true", help="use the site that is in the folder")
    parser.add_argument("--range", default="1-999", help="of lessons in course order, such as 1-12")
    parser.add_argument(
        "--served", action="store_true", help="from a plain file server, and not from file://"
    )
    parser.add_argument("--lessons", type=Path, help="the folder of your own lessons")
    parser.add_argument("--lang", default="en")
    options = parser.parse_args()
    folder, (first, last) = options.folder.resolve(), map(int, options.range.split("-"))
    if not options.built:
        build(folder, options.lessons)
    print(f"The site takes {megabytes(folder.rglob('*')):.1f} MB")
    built = (
        lesson
        for lesson in load_lessons(options.lessons).values()
        if any(folder.glob(f"*/lesson-{lesson.id}.*"))
    )
    lessons = list(built)[first - 1 : last]
    on_disk = nullcontext((folder / "index.html").as_uri())
    with sync_playwright() as playwright, file_server(folder) if options.served else on_disk as address:
        browser = launch(playwright)
        printed, rows = tee(take(browser, folder, address, lesson, options.lang) for lesson in lessons)
        print_table(["Lesson", "Its own files, MB", "Shared files, MB", "Challenge"], printed)
        return any(row[-1] != "met" for row in rows)


if __name__ == "__main__":
    sys.exit(main())
