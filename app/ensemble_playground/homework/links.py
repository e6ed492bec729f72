"""The parts of a homework link: what the teacher set, the screen, and the work that is handed in."""

import re
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from ..settings import DataSettings, PageSettings, query_in

Values = dict[str, str]  # settings, as a link spells them
NOT_OF_THE_SCREEN = {*PageSettings.controls(), "homework", "student", "pin"}
MARK = re.compile(r"[0-9a-f]{8}(?![0-9a-z;=])")


def values_in(link: str) -> Values:
    return {key.strip().lower(): value for key, value in parse_qsl(query_in(link), keep_blank_values=True)}


def query_of(values: Mapping[str, str]) -> str:
    return urlencode(values, safe=":=", quote_via=quote)


def screen_in(values: Mapping[str, str]) -> Values:
    return {key: value for key, value in values.items() if key not in NOT_OF_THE_SCREEN}


def changed(start: Values, changes: Values) -> Values:
    """An empty value returns a setting to its default."""
    return {key: value for key, value in (start | changes).items() if value}


def changes_from(start: Values, screen: Values) -> Values:
    return {key: screen.get(key, "") for key in start | screen if start.get(key) != screen.get(key)}


def mark_of(student: str) -> str:
    """It ends the work, and so shows a link that was cut short or given another id. It is no secret."""
    return f"{DataSettings.from_query({'student': student}).personal(0):08x}"


class Work(NamedTuple):
    """The setting `work`: `;depth=3/plateau;p1.trees=15/MARK`. A written challenge has no name."""

    changes: dict[str, Values]  # from each task's start
    mark: str | None

    @classmethod
    def read(cls, work: str) -> "Work":
        *tasks, end = work.split("/")
        changes = {}
        for name, *pairs in (task.split(";") for task in tasks):
            changes[name] = {key: value for key, _, value in (pair.partition("=") for pair in pairs)}
        mark = MARK.match(end)
        return cls(changes, mark and mark[0])

    def __str__(self) -> str:
        tasks = (";".join([name, *map("=".join, each.items())]) for name, each in self.changes.items())
        return "/".join([*tasks, self.mark or ""])
