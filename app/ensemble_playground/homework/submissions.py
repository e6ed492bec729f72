"""Ids and links, from a table as a course system exports it."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..core.messages import Message, Refusal
from ..data.reading.cells import a_few, folded, is_missing, quoted, read_date, read_number, shown
from ..data.reading.delimited import read_delimited
from ..data.reading.sheet import Row
from ..data.reading.workbook import WORKBOOK_MARKS, read_workbook
from ..data.table import MOST_BYTES
from .answers import bare_id, is_alike, is_personal, link_in
from .links import values_in

ID_NAME = re.compile(
    r"(?<![a-z])id(?![a-z])|user ?(name|id)|login|e-?mail|^student|matri|学号|用户名|账号|邮", re.I
)
LINK_NAME = re.compile(r"link|url|answer|response|submission|online text|链接|答案|回答", re.I)
ATTEMPT_NAME = re.compile(r"attempt( ?(number|no\.?|#))?$|尝试|次数", re.I)
TIME_NAME = re.compile(r"submit|complet|finish|timestamp|modified|^(date|time)|提交|完成|时间戳", re.I)
ZONE = re.compile(r"^[a-z]+day,? | (?![ap]m$)[a-z]{2,5}([-+][\d:]+)?$| [-+]\d{4}$", re.I)  # or a weekday
NO_STUDENT = re.compile(
    r"pointspossible|(overall|group)?average|total|manualposting|muted|\(readonly\)|满分|总?平均分?"
)


class Submission(NamedTuple):
    student: str
    link: str  # empty if the answer holds none
    answer: str
    line: int
    attempts: int = 1


class Export:
    """The rows below the header, with the link that each cell holds."""

    def __init__(self, rows: list[Row], separator: str) -> None:
        self.names: list[str] = []
        first = next((at for at, row in enumerate(rows) if any(map(is_personal, _links(row)))), len(rows))
        above = [row for row in rows[:first] if row.filled > 1]
        header = max(above, key=_likeness_to_header, default=None)
        if header and _likeness_to_header(header)[0] + (not re.search(r"\d", shown(header.cells[0]))):
            self.names = list(map(shown, header.cells))
            rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
        elif first < len(rows):  # a title has no separator after it, where an empty answer has
            rows = [row for at, row in enumerate(rows) if at >= first or len(row.cells) > 1]
        self.rows = [_rejoined(row, len(self.names), separator) for row in rows]
        self.width = max([len(self.names), *(len(row.cells) for row in self.rows)])
        self.links = {row.line: _links(row) + [""] * (self.width - len(row.cells)) for row in self.rows}

    def name(self, place: int) -> str:
        return (self.names[place] if place < len(self.names) else "") or f"#{place + 1}"

    def named(self, pattern: re.Pattern[str]) -> list[int]:
        return [place for place, name in enumerate(self.names) if pattern.search(name)]

    def _refusal(self, option: str, key: str, places: list[int], wanted: str = "") -> Refusal:
        choices = ", ".join(f"#{place + 1} “{quoted(self.name(place))}”" for place in places)
        return Refusal.of(option, key, option=f"--{option.replace('_', '-')}", choices=choices, name=wanted)

    def chosen(self, option: str, wanted: str) -> int:
        places = list(range(self.width))
        found = [at for at in places if folded(wanted) in (folded(self.name(at)), f"#{at + 1}")]
        if len(found) != 1:
            raise self._refusal(option, "grade.no_such_column", found or places, quoted(wanted))
        return found[0]

    def link_column(self) -> int:
        columns = [[self.links[row.line][place] for row in self.rows] for place in range(self.width)]
        counts = [sum(map(is_personal, column)) for column in columns]
        counts = counts if any(counts) else [sum(map(bool, column)) for column in columns]
        full = [place for place, count in enumerate(counts) if 2 * count > max(counts)] or self.named(
            LINK_NAME
        )
        if not full:
            raise Refusal.of("file", "grade.no_links")
        if any(columns[place] != columns[full[0]] for place in full):
            raise self._refusal("link_column", "grade.which_links", full)
        return full[0]

    def id_column(self, link_place: int) -> int:
        """The one that holds what the students typed. Names alone mislead: Canvas has four columns of ids."""
        typed = [values_in(self.links[row.line][link_place]).get("student", "") for row in self.rows]
        columns = {
            place: [bare_id(shown(row.cell(place))) for row in self.rows]
            for place in range(self.width)
            if place != link_place and any(row.cell(place) != "" for row in self.rows)
        }
        named = self.named(ID_NAME)

        def fit(place: int) -> tuple[int, int, bool]:
            pairs = [pair for pair in zip(columns[place], typed, strict=True) if is_alike(*pair)]
            return len(pairs), sum(folded(a) == folded(b) for a, b in pairs), place in named

        if not columns:
            raise Refusal.of("file", "grade.no_ids")
        most = max(map(fit, columns))
        best = [place for place in columns if fit(place) == most]
        if len({tuple(map(folded, columns[place])) for place in best}) > 1:
            raise self._refusal("id_column", "grade.which_ids", best)
        return best[0]

    def latest(self, rows: list[Row]) -> Row:
        """By the attempt's number or time. Failing those, or if 1/2/2027 leaves it open, by line."""
        readers = [(place, read_number) for place in self.named(ATTEMPT_NAME)]
        for place, read in readers + [(place, read_date) for place in self.named(TIME_NAME)]:
            values = [read(ZONE.sub("", shown(row.cell(place)))) for row in rows]
            orders = [
                each
                for each in ([v.first for v in values], [v.second for v in values])
                if all(map(math.isfinite, each))
            ]
            lasts = {
                max(zip(order, range(len(rows)), strict=True))[1] for order in orders if len(set(order)) > 1
            }
            if len(lasts) == 1:
                return rows[lasts.pop()]
        return rows[-1]


def _links(row: Row) -> list[str]:
    return [link_in(cell) if isinstance(cell, str) and "?" in cell else "" for cell in row.cells]


def _likeness_to_header(row: Row) -> tuple[int, int]:
    names = list(map(shown, row.cells))
    is_named = any(ID_NAME.search(name) and not re.search(r"\d", name) for name in names)
    return is_named + any(map(LINK_NAME.fullmatch, names)), row.filled


def _rejoined(row: Row, width: int, separator: str) -> Row:
    """A link that nobody put in quotes falls apart at its commas."""
    at = next((place for place, link in enumerate(_links(row)) if link), None)
    extra = len(row.cells) - (width or 2)
    if at is None or extra <= 0 or separator not in (",", ";"):
        return row
    rest = row.cells[at + 1 : at + 1 + extra]
    if not width and not any("=" in shown(cell) for cell in rest):
        return row
    link = separator.join(map(shown, [row.cells[at], *rest]))
    return Row(row.line, [*row.cells[:at], link, *row.cells[at + 1 + len(rest) :]])


def _submissions(export: Export, id_place: int, link_place: int) -> Iterator[Submission]:
    students: dict[object, list[Row]] = {}
    for row in export.rows:
        is_student = export.links[row.line][link_place] or not NO_STUDENT.fullmatch(
            folded(next(cell for cell in row.cells if cell != ""))
        )
        if is_student:
            students.setdefault(folded(bare_id(shown(row.cell(id_place)))) or row.line, []).append(row)
    for rows in students.values():
        linked = [row for row in rows if export.links[row.line][link_place]]
        linked = [row for row in linked if is_personal(export.links[row.line][link_place])] or linked
        row = export.latest(linked or [row for row in rows if row.cell(link_place) != ""] or rows)
        answer = "" if is_missing(row.cell(link_place)) else shown(row.cell(link_place))
        student = bare_id(shown(row.cell(id_place)))
        yield Submission(student, export.links[row.line][link_place], answer, row.line, len(linked))


def read_submissions(
    content: bytes, id_column: str = "", link_column: str = "", encoding: str = "", sheet: str = ""
) -> tuple[list[Submission], list[Message]]:
    """Each student's latest, with notes on how the file was read."""
    if len(content) > MOST_BYTES:
        raise Refusal.of("file", "reading.too_large", most=MOST_BYTES >> 20)
    is_workbook = content.startswith(WORKBOOK_MARKS)
    read = read_workbook(content, sheet) if is_workbook else read_delimited(content, encoding)
    export = Export(read.rows, read.separator)
    if not export.rows:
        raise Refusal.of("file", "grade.no_links")
    link_place = export.chosen("link_column", link_column) if link_column else export.link_column()
    id_place = export.chosen("id_column", id_column) if id_column else export.id_column(link_place)
    found = list(_submissions(export, id_place, link_place))
    columns = Message(
        "grade.columns", ids=quoted(export.name(id_place)), links=quoted(export.name(link_place))
    )
    above = [row.line for row in read.rows if row.line < export.rows[0].line][: -1 if export.names else None]
    titles = [Message("reading.titles", lines=a_few(above))] if above else []
    return found, [*(note for note in read.notes if note.key != "reading.tall_cells"), *titles, columns]
