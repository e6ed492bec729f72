"""A file's columns, and what the user says about them."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

from ...core.fields import Described, choice, shortened, text
from ...core.lazy import cached_property
from ...core.messages import Message, Refusal
from ...core.pacing import checkpoint
from ..table import LONGEST_NAME
from .cells import MISSING, Cell, a_few, folded, kind_of, quoted

NO_COLUMN = "none"  # as `y`: regression on one feature
SAMPLED_ROWS, LISTED_COLUMNS = 300, 20
BRACKETED_UNIT = re.compile(r"[(\[][^(\[]*[)\]]$")


class Choice(Described):
    """Whatever is left empty is guessed. A column is given by its name, or its place: `#3` is the third."""

    x: str = text(LONGEST_NAME)
    y: str = text(LONGEST_NAME)
    columns: str = text(8000)  # with commas between them; `#3-#9` is a run
    label: str = text(LONGEST_NAME)
    task: str | None = choice(None, ["classes", "regression"])
    spelling: str | None = choice(None, ["exact"])  # no classes are merged, and NA is one
    decimal: str | None = choice(None, ["point", "comma"])
    dates: str | None = choice(None, ["day_first", "month_first"])
    encoding: str = text(40)
    sheet: str = text(LONGEST_NAME)


@dataclass(frozen=True, eq=False)
class Column:
    place: int  # counted from 0
    heading: str
    cells: list[Cell]
    lines: Sequence[int] = ()
    mark: str = ""  # what its source says that it is: see `Sheet.marks`

    @property
    def key(self) -> str:
        return f"#{self.place + 1}"

    @property
    def name(self) -> str:
        return self.heading[:LONGEST_NAME] or Message("reading.unnamed", number=self.place + 1).text()

    @cached_property
    def bare_name(self) -> str:
        """Folded, and without a unit in brackets."""
        return BRACKETED_UNIT.sub("", folded(self.name))

    @cached_property
    def filled(self) -> list[bool]:
        checkpoint()
        return [cell not in MISSING for cell in self.cells]

    @property
    def present(self) -> list[Cell]:
        return self.cells if all(self.filled) else list(compress(self.cells, self.filled))

    @cached_property
    def sample(self) -> list[Cell]:
        """Some cells that are not missing. Drawn by lot, as rows may be sorted or take turns."""
        return random.Random(0).sample(self.present, min(SAMPLED_ROWS, sum(self.filled)))

    @cached_property
    def kind(self) -> str:
        return self.mark if self.mark in ("text", "date") and self.sample else kind_of(self.sample)

    def example(self, row: int) -> dict[str, object]:
        """A cell, for a message."""
        return {"column": quoted(self.name), "line": self.lines[row], "value": quoted(self.cells[row])}


def find_column(columns: list[Column], setting: str, wanted: str) -> Column:
    """The closest kind of match wins, so that `X` and `x` can be two columns."""
    name, loose = wanted.strip(), folded(wanted)
    found = (
        [column for column in columns if column.key == name]
        or [column for column in columns if column.name == name]
        or [column for column in columns if folded(column.name) == loose]
        or [column for column in columns if column.bare_name == loose]
    )
    if len(found) == 1:
        return found[0]
    names = a_few([column.key for column in found] or [column.name for column in columns], LISTED_COLUMNS)
    key = "reading.repeated_name" if found else "reading.no_such_column"
    raise Refusal.of(setting, key, setting=setting, name=shortened(name), names=names)


def find_columns(columns: list[Column], wanted: str) -> set[Column]:
    found = set[Column]()
    for item in filter(str.strip, wanted.split(",")):
        checkpoint()
        places = [find_column(columns, "columns", end).place for end in re.split(r"(?<=\d)-(?=#)", item)]
        found.update(columns[min(places) : max(places) + 1])
    return found
