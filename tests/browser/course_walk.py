"""Going through a published course as a reader would. The tests and benchmarks/course.py share this."""

import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

from playwright.sync_api import Locator, Page, expect

from ensemble_playground.lessons.lesson import STAGES, Lesson
from ensemble_playground.publishing.plan import value_in
from ensemble_playground.settings import Settings

SETTLED = """() => !document.querySelector(
    '.lesson[hidden], [aria-busy=true], .stage:not([data-state=done]), .waiting')
    && [...document.querySelectorAll('.views')].every((views) => views.querySelector('.stage'))"""
# What needs a server, or was not recorded.
ABSENT = (
    ".open-share, .add-panel, .zoomers, .controls, .card-head .icon, a[data-page=docs], input[type=number]"
)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextmanager
def file_server(folder: Path) -> Iterator[str]:
    """Serves the folder's parent, so that the site lies under a path."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Quiet, directory=folder.parent)) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        finally:
            server.shutdown()


class Reader:
    def __init__(self, page: Page, folder: Path, address: str) -> None:
        self.page, self.address, self._folder = page, address, folder
        self.card = page.locator(".lesson")
        self.faults: list[str] = []
        self.files: set[Path] = set()  # of the site, that were asked for
        page.on("pageerror", lambda error: self.faults.append(error.message))
        page.on(
            "console", lambda message: self.faults.append(message.text) if message.type == "error" else None
        )
        page.on("request", lambda request: self._note(request.url))

    def _note(self, url: str) -> None:
        root = self.address.removesuffix("index.html")
        if url.startswith(root):
            self.files.add(self._folder / unquote(urlsplit(url).path.removeprefix(urlsplit(root).path)))
        elif not url.startswith(("data:", "blob:")):
            self.faults.append(f"A request left the site: {url}")

    @property
    def query(self) -> dict[str, str]:
        return dict(parse_qsl(self.page.evaluate("location.search")[1:]))

    def settle(self) -> None:
        self.page.wait_for_function(SETTLED)
        assert not self.faults, self.faults
        assert not self.page.locator(".notice").all_inner_texts()

    def reach(self, lesson: Lesson, stage: str) -> None:
        expect(self.page.locator(f".lesson[data-lesson='{lesson.id}'][data-stage={stage}]")).to_be_visible()
        self.settle()
        expect(self.page.locator(ABSENT).filter(visible=True)).to_have_count(0)

    def dial(self, key: str) -> Locator:
        return self.card.locator(f"[name='{key}']")

    def choose(self, key: str, value: str) -> None:
        """Through whichever control the card has for it."""
        dial = self.dial(key)
        expect(dial).to_be_visible()
        kind = dial.evaluate("(dial) => dial.type")
        if kind == "range":
            place = dial.evaluate(
                """(range, value) => {
                    for (let place = 0; place <= range.max; place++) {
                        range.value = place;
                        range.dispatchEvent(new Event("input"));
                        const shown = isNaN(range.ariaValueText) ? "auto" : range.ariaValueText;
                        if (shown === value) return place;
                    }
                }""",
                value,
            )
            assert place is not None, f"{key} has no stop at {value}"
            dial.dispatch_event("change")
        elif kind == "checkbox":
            dial.set_checked(value == "true")
        elif kind == "button":
            for _ in range(10):
                if self.query.get(key) != value:
                    dial.click()
        else:
            dial.select_option(value)
        self.settle()

    def explore(self, key: str) -> None:
        """To both ends of the lesson's control, or through all its choices."""
        dial = self.dial(key)
        kind = dial.evaluate("(dial) => dial.type")
        if kind == "range":
            for end in ("Home", "End"):
                dial.press(end)
                self.settle()
        elif kind == "checkbox":
            dial.click()
        else:
            for choice in dial.locator("option:not([hidden])").evaluate_all(
                "(all) => all.map((o) => o.value)"
            ):
                self.choose(key, choice)

    def use_the_view(self) -> None:
        """Tries each of the controls under the maps, and on them."""
        for menu in self.page.locator(".stage select").filter(visible=True).all():
            menu.select_option(index=menu.locator("option").count() - 1)
            self.settle()
        for part in (
            ".strip button",
            ".stage .gallery button",
            ".stage .segmented button",
            ".stage .transport > button",
            ".stage[data-view=votes] .area",
            ".stage .diagram button",
        ):
            if (found := self.page.locator(part).filter(visible=True)).count():
                found.last.click(force=True)
                self.settle()

    def solve(self, lesson: Lesson) -> None:
        wanted = dict(parse_qsl(lesson.challenge.solution))
        made = self.query.get("cuts", "")
        for cut in filter(None, wanted.pop("cuts", "").removeprefix(made).split(",")):
            assert self.page.locator("[data-cut]").count() > 1
            self.page.locator(f"[data-cut='{cut}']").click()
            self.settle()
        if lesson.page == "playground":
            solved = Settings.from_link(lesson.query(lesson.challenge.solution), lesson.registry)
            wanted = {key: value_in(solved, key) for key in {*wanted, lesson.explore.control}}
        for key, value in wanted.items():
            if self.dial(key).count():
                self.choose(key, value)
        for variant in range(self.dial("variant").locator("option").count()):
            if not self.is_met():
                self.choose("variant", str(variant))

    def is_met(self) -> bool:
        return self.card.locator(".outcome.good").count() > 0

    def take(self, lesson: Lesson) -> None:
        """From its prediction, which is on screen or on its way, to its challenge met."""
        self.reach(lesson, STAGES[0])
        self.card.locator(".options button").nth(lesson.predict.answer - 1).click()
        self.reach(lesson, STAGES[1])
        expect(self.card.locator(".outcome")).to_have_class(re.compile("good"))
        if lesson.details:
            self.card.locator(".explain").click()
            expect(self.card.locator(".lesson-details p").first).to_be_visible()
        self.card.locator("[data-key=next]").click()
        self.reach(lesson, STAGES[2])
        self.explore(lesson.explore.control)
        self.use_the_view()
        self.card.locator("[data-key=restart]").click()
        self.card.locator("[data-key=next]").click()
        self.reach(lesson, STAGES[3])
        assert not self.is_met(), "The challenge is met at the start"
        self.solve(lesson)
        assert self.is_met(), f"The challenge is not met at {self.query}"
