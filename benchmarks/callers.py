"""The four ways into the playground, each timed as its user would feel it.

A method takes a `Case`, and returns seconds: for `panels`, ours and the plain build's. None does not apply.
"""

import time
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from ensemble_playground import Refusal, Settings, compare
from ensemble_playground.analysis.view_table import VIEW_TABLE
from ensemble_playground.cli.results import FORMATS
from ensemble_playground.compare import experiment_for, result_of
from ensemble_playground.settings import VIEWS
from tests.browser.driving import open_view, settled_view, visit

from .api import SCIKIT_LEARN, command_seconds
from .page import input_to_paint
from .plain import plain_compare
from .plain_table import plain_table_compare
from .servers import connect, fetch
from .timing import unseen_seeds

# By the command's name for each format.
DOWNLOADS = {
    "py": "script.py", "csv": "data.csv", "results": "results.csv", "json": "experiment.json",
    "figure": "figure.json",
}  # fmt: skip


class Case(NamedTuple):
    query: str
    file: Path | None = None  # a table, in place of generated data

    def unseen(self, more=""):
        """A link that no cache has met."""
        seed = next(unseen_seeds)
        return f"{self.query}&{'split_seed' if self.file else 'seed'}={seed}{more}"


def seconds_of(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


class Python:
    def __init__(self, file):
        self.frame, self.plain_seconds = pd.read_csv(file), {}

    def _data(self, case):
        return {"data": self.frame, "label": "label"} if case.file else {}

    def plain(self, case):
        """Timed once, for the command line too."""
        if case not in self.plain_seconds:
            work = partial(plain_table_compare, frame=self.frame) if case.file else plain_compare
            self.plain_seconds[case] = seconds_of(work, Settings.from_link(case.unseen()))
        return self.plain_seconds[case]

    def panels(self, case):
        return seconds_of(lambda: compare(case.unseen(), **self._data(case))), self.plain(case)

    def _after_panels(self, case, work):
        experiment, _ = experiment_for(case.unseen(), **self._data(case))
        result_of(experiment)
        try:
            return seconds_of(work, experiment.changed())
        except Refusal:
            return None

    def view(self, case, name):
        if view := VIEW_TABLE.get(name):
            return self._after_panels(case, lambda experiment: list(view.compute(experiment)))
        return None

    def export(self, case, name):
        return self._after_panels(case, FORMATS[name])


class Http:
    """A table is in the server's store, as for a shared link."""

    def __init__(self, port, plain_port, table_id):
        self.port, self.plain_port, self.table = port, plain_port, f"&data={table_id}&columns=all"

    def link(self, case):
        return case.unseen(self.table if case.file else "")

    def _seconds(self, port, *paths):
        """For the last."""
        with connect(port) as connection:
            *_, (status, _, seconds) = (fetch(connection, f"/api/{path}") for path in paths)
        assert status in (200, 422), paths
        return seconds if status == 200 else None

    def panels(self, case):
        path = f"compare?{self.link(case)}"
        return self._seconds(self.port, path), None if case.file else self._seconds(self.plain_port, path)

    def _after_panels(self, case, route):
        link = self.link(case)
        return self._seconds(self.port, f"compare?{link}", f"{route}?{link}")

    def view(self, case, name):
        return self._after_panels(case, name) if name in VIEW_TABLE else None

    def export(self, case, name):
        return self._after_panels(case, f"export/{DOWNLOADS[name]}")


class Page:
    def __init__(self, page, http):
        self.page, self.http, self.shown = page, http, None

    def _moved(self, port, name, query):
        self.shown = None
        return input_to_paint(self.page, f"http://127.0.0.1:{port}/", name, [0.17], query)

    def panels(self, case):
        """From one jump of a slider to the painted result."""
        if case.file:
            return self._moved(self.http.port, "test_size", f"{self.http.link(case)}&test_size=0.31"), None
        return tuple(
            self._moved(port, "noise", case.query) for port in (self.http.port, self.http.plain_port)
        )

    def view(self, case, name):
        """From opening it to its last drawing."""
        if name not in VIEWS:
            return None
        if self.shown != case:
            visit(self.page, f"http://127.0.0.1:{self.http.port}/?{self.http.link(case)}")
            self.page.wait_for_function("() => window.Plotly")
            self.shown = case
        seconds = seconds_of(lambda: (open_view(self.page, name), settled_view(self.page, name)))
        return None if self.page.locator(".view-message").is_visible() else seconds

    def export(self, case, name):
        """It saves what HTTP gives."""


class CommandLine:
    """With Python's start. A plain script would import scikit-learn, and then do as the plain build does."""

    def __init__(self, python):
        self.python, self.importing = python, min(command_seconds("-c", SCIKIT_LEARN) for _ in range(2))

    def _seconds(self, case, command, *options):
        data = ["--data", str(case.file)] if case.file else []
        return command_seconds("-m", "ensemble_playground", command, case.unseen(), *data, *options)

    def panels(self, case):
        return self._seconds(case, "compare"), self.importing + self.python.plain(case)

    def view(self, case, name):
        """It has none."""

    def export(self, case, name):
        return self._seconds(case, "export", "--format", name)
