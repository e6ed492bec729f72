"""Where the table lies in a sheet: titles, the header, units, and rows that are not data."""

import re
from dataclasses import dataclass
from statistics import median_high, mode

from ...core.messages import Message, Refusal
from .cells import a_few, folded, shown
from .kinds import READERS, is_value, is_word, kind_of
from .sheet import HEADING_ROWS, Row, Sheet, check_size

UNIT = re.compile(
    r"[(\[（].*[)\]）]|[%$€£¥-]|°.|[kcmµμn]?[gmlsv]([²³23]|/\w+)?|units?|years|days|min|usd|eur"
)
YEAR = re.compile(r"(19|20)\d\d")
SUMMARY = re.compile(r"((grand|sub)?totals?|sum|summe|gesamt|mean|average|合计|总计|小计|平均值?):?")
SUMMARY_ROWS = 3  # at the foot of the table


@dataclass(frozen=True)
class Layout:
    names: list[str]  # one for each column; empty where the file gives none
    rows: list[Row]
    faults: dict[int, str]  # by line: why a row is no use, whichever columns are chosen
    notes: list[Message]


def _counts_from(cells: list[str], start: int) -> bool:
    return cells == [str(start + place) for place in range(len(cells))]


class _Top:
    """The first rows of a sheet, measured against the data that follows them."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows[:HEADING_ROWS]
        body = rows[min(len(rows) // 2, HEADING_ROWS) :][:HEADING_ROWS]
        self.usual_fill = median_high(row.filled for row in body)
        places = range(max(len(row.cells) for row in body))
        self.measured = [place for place in places if kind_of(row.cell(place) for row in body) in READERS]
        self.labels = {
            (place, cell)
            for row in body
            if any(is_value(row.cell(place)) for place in self.measured)
            for place, cell in enumerate(row.cells)
            if place not in self.measured and is_word(cell)
        }

    def is_wide(self, row: Row) -> bool:
        return row.filled >= min(2, self.usual_fill) and 2 * row.filled >= self.usual_fill

    def is_heading(self, row: Row) -> bool:
        """It has words where the data has numbers; or years, or the 0, 1, 2 of unnamed columns."""
        if row is not self.rows[0] and not self.labels.isdisjoint(enumerate(row.cells)):
            return False  # data, with words in place of its numbers
        cells = [row.cell(place) for place in self.measured]
        words, values = sum(map(is_word, cells)), [shown(cell) for cell in cells if is_value(cell)]
        years = all(map(YEAR.fullmatch, values)) and len(values) < row.filled
        if years and len(values) > 1 and _counts_from(values, int(values[0])):
            return not all(YEAR.fullmatch(shown(self.rows[-1].cell(place))) for place in self.measured[-2:])
        if (
            row is self.rows[0]
            and row.filled > 2
            and _counts_from([shown(c) for c in row.cells if c != ""], 0)
        ):
            return True
        if row is self.rows[0] and words and row.filled >= self.usual_fill:
            return words >= len(values) or years
        return words > len(values)

    def is_data(self, row: Row) -> bool:
        cells = [row.cell(place) for place in self.measured]
        complete = 2 * sum(map(is_value, cells)) > len(cells) and not any(map(is_word, cells))
        return complete and row.filled >= self.usual_fill - (self.usual_fill > 3) and not self.is_heading(row)

    def is_units(self, row: Row) -> bool:
        units = sum(bool(UNIT.fullmatch(folded(cell))) for cell in row.cells)
        return self.is_heading(row) and 2 * units >= row.filled

    def header(self) -> int | None:
        """The fullest row of words above the data; of equals, the lowest that is not units."""
        rows = self.rows
        if not self.measured:
            return next((index for index, row in enumerate(rows) if self.is_wide(row)), None)
        end = next((index for index, row in enumerate(rows) if self.is_data(row)), len(rows))
        found = [index for index in range(end) if self.is_wide(rows[index]) and self.is_heading(rows[index])]
        return max(found, key=lambda at: (rows[at].filled, not self.is_units(rows[at]), at), default=None)


def with_unit(name: str, unit: str) -> str:
    unit = unit.strip("()[]（）-")
    return f"{name} ({unit})" if unit else name


def _faults(rows: list[Row], names: list[str], separated: bool) -> dict[int, str]:
    faults = {}
    if separated:
        # One separator too few or too many moves every later cell into the wrong column.
        last_named = max((place + 1 for place, name in enumerate(names) if name), default=len(names))
        least = min(last_named, mode(len(row.cells) for row in rows))
        faults = {row.line: "short_row" for row in rows if len(row.cells) < least}
        faults |= {row.line: "long_row" for row in rows if any(row.cells[len(names) :])}
    for row in rows[-SUMMARY_ROWS:]:
        place, first = next((place, folded(cell)) for place, cell in enumerate(row.cells) if cell != "")
        # "Average" may be a class instead, but then it occurs again.
        if SUMMARY.fullmatch(first) and sum(folded(other.cell(place)) == first for other in rows) == 1:
            faults[row.line] = "summary_row"
    return faults


def _header_names(header: Row, rows: list[Row]) -> list[str]:
    names = [shown(cell) for cell in header.cells]
    names[0] = names[0].removeprefix("# ")  # as NumPy writes a header
    top = rows[:HEADING_ROWS]
    numbered = len(top) > 1 and _counts_from([shown(row.cells[0]) for row in top], 1)
    # R numbers its rows in a first column that the header leaves out.
    return ["", *names] if numbered and all(len(row.cells) == len(names) + 1 for row in top) else names


def find_layout(sheet: Sheet) -> Layout:
    if len(sheet.rows) < 2:
        raise Refusal.of("data", "reading.no_rows")
    top, notes = _Top(sheet.rows), []
    header = top.header()
    start = next((at for at, row in enumerate(top.rows) if top.is_wide(row)), 0) if header is None else header
    titles, rows = sheet.rows[:start], sheet.rows[start + (header is not None) :]
    if not rows:
        raise Refusal.of("data", "reading.no_rows")
    if titles:
        notes.append(Message("reading.titles", lines=a_few([row.line for row in titles])))
    if header is None:
        names = [""] * mode(len(row.cells) for row in rows)
        notes.append(Message("reading.no_header"))
    else:
        names = _header_names(sheet.rows[header], rows)
        if len(rows) > 1 and top.is_units(rows[0]):
            units = rows.pop(0)
            names = [with_unit(name, shown(units.cell(place))) for place, name in enumerate(names)]
            notes.append(Message("reading.units", line=units.line))
    check_size(rows=len(rows))
    if not sheet.separator:
        names += [""] * (max(len(row.cells) for row in rows) - len(names))
    check_size(cells=len(rows) * len(names))
    faults = _faults(rows, names, bool(sheet.separator))
    while names and not names[-1] and all(row.cell(len(names) - 1) == "" for row in rows):
        names.pop()
    return Layout(names, rows, faults, notes)
