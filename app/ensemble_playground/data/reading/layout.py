"""Where the table lies in a sheet: titles, the header, units, and rows that are not data."""

import re
from statistics import median_high, mode

from ...core.messages import LANGUAGES, Message, Refusal
from ...core.pacing import with_checkpoints
from .cells import READERS, Cell, a_few, folded, is_value, is_word, kind_of, shown
from .columns import Column
from .sheet import HEADING_ROWS, Row, Sheet, check_size

UNIT = re.compile(
    r"[(\[（].*[)\]）]|[%$€£¥-]|°.|[kcmµμn]?[gmlsv]([²³23]|/\w+)?|units?|years|days|min|usd|eur"
)
YEAR = re.compile(r"(19|20)\d\d")
SUMMARY = re.compile(r"((grand|sub)?totals?|sum|summe|gesamt|mean|average|合计|总计|小计|平均值?):?")
ROWS_AT_ONCE = 256
SUMMARY_ROWS = 3  # at the foot of the table
ORANGE_TYPE = re.compile(r"[cdst]?|continuous|discrete|string|text|time|\S+( \S+)+")
ORANGE_FLAGS = re.compile(r"(([cmiw]|class|meta|ignore|weight|\w+=\S*)( |$))*")
ORANGE_PREFIX = re.compile(r"(?:([cmi]?[CDST]|[cmi])#)?(.*)")
MARKS = {"c": "label", "m": "ignored", "i": "ignored", "w": "ignored", "D": "text"}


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
        data = (row for row in body if any([is_value(row.cell(at)) for at in self.measured] or [True]))
        cells = {each for row in data if row.cells != rows[0].cells for each in enumerate(row.cells)}
        self.labels = {(place, cell) for place, cell in cells if place not in self.measured and is_word(cell)}

    def is_wide(self, row: Row) -> bool:
        return row.filled >= min(2, self.usual_fill) and 2 * row.filled >= self.usual_fill

    def has_labels(self, row: Row) -> bool:
        """Its words come again in the data below: most of them, if it is the first row."""
        again = len(self.labels.intersection(enumerate(row.cells)))
        return 2 * again > (sum(map(is_word, row.cells)) if row is self.rows[0] else 0)

    def is_heading(self, row: Row) -> bool:
        """It has words where the data has numbers; or years, or the 0, 1, 2 of unnamed columns."""
        if self.has_labels(row):
            return False  # data, with words in place of its numbers
        cells = [row.cell(place) for place in self.measured]
        words, values = sum(map(is_word, cells)), [shown(cell) for cell in cells if is_value(cell)]
        years = all(map(YEAR.fullmatch, values)) and len(values) < row.filled
        if years and len(values) > 1 and _counts_from(values, int(values[0])):
            return not all(YEAR.fullmatch(shown(self.rows[-1].cell(place))) for place in self.measured[-2:])
        first = row is self.rows[0]
        if first and row.filled > 2 and _counts_from([shown(cell) for cell in row.cells if cell != ""], 0):
            return True
        if first and words and row.filled >= self.usual_fill:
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
        if not self.measured and not self.has_labels(rows[0]):
            return next((index for index, row in enumerate(rows) if self.is_wide(row)), None)
        end = next((index for index, row in enumerate(rows) if self.is_data(row)), len(rows))
        found = [index for index in range(end) if self.is_wide(rows[index]) and self.is_heading(rows[index])]
        return max(found, key=lambda at: (rows[at].filled, not self.is_units(rows[at]), at), default=None)


def with_unit(name: str, unit: str) -> str:
    unit = unit.strip("()[]（）-")
    return f"{name} ({unit})" if unit else name


def left_out(lines: list[int], cause: Message) -> Message:
    key = "reading.row_left_out" if len(lines) == 1 else "reading.rows_left_out"
    return Message(key, count=f"{len(lines):,}", cause=cause, lines=a_few(lines))


def _faults(rows: list[Row], names: list[str], separated: bool) -> dict[int, str]:
    """By line: why a row is no use, whichever columns are chosen."""
    faults = {row.line: "header_row" for row in rows if row.cells == names and any(map(is_word, names))}
    if separated:
        # One separator too few or too many moves every later cell into the wrong column.
        last_named = max((place + 1 for place, name in enumerate(names) if name), default=len(names))
        least = min(last_named, mode(len(row.cells) for row in rows))
        faults |= {row.line: "short_row" for row in rows if len(row.cells) < least}
        faults |= {row.line: "long_row" for row in rows if any(row.cells[len(names) :])}
    for row in rows[-SUMMARY_ROWS:]:
        place, first = next((place, folded(cell)) for place, cell in enumerate(row.cells) if cell != "")
        # "Average" may be a class instead, but then it occurs again.
        if SUMMARY.fullmatch(first) and sum(folded(other.cell(place)) == first for other in rows) == 1:
            faults[row.line] = "summary_row"
    return faults


def _take_orange_header(sheet: Sheet) -> None:
    """Three lines: names, types and flags. The last may be blank."""
    top = {row.line: [shown(cell) for cell in row.cells] for row in sheet.rows[:3]}
    names, types, flags = (top.get(line, []) for line in (1, 2, 3))
    typed = any(types) and ("class" in flags or any(kind and " " not in kind for kind in types))
    if typed and all(map(ORANGE_TYPE.fullmatch, types)) and all(map(ORANGE_FLAGS.fullmatch, flags)):
        sheet.header, sheet.rows = names, [row for row in sheet.rows if row.line > 3]
        sheet.marks = {place: "text" for place, kind in enumerate(types) if kind[:1] == "d" or " " in kind}
        sheet.marks |= {place: MARKS[flag[0]] for place, flag in enumerate(flags) if flag and "=" not in flag}


def _declared_names(names: list[str], marks: dict[int, str]) -> list[str]:
    """Without Orange's prefixes, as in `cD#iris`. Adds their marks, and those of our own exported data."""
    parts = [ORANGE_PREFIX.findall(name)[0] for name in names]
    if any(len(flags) == 2 for flags, _ in parts):
        marks |= {place: MARKS[flags[0]] for place, (flags, _) in enumerate(parts) if flags[:1] in MARKS}
        names = [name for _, name in parts]
    for language in LANGUAGES:
        panel = Message("csv.prediction", place=1, title="").text(language).strip()
        for place in range(1, len(names) - 1):
            if names[place] == Message("csv.split").text(language) and names[place + 1].startswith(panel):
                marks |= {place - 1: "label"} | dict.fromkeys(range(place, len(names)), "ignored")
    return names


def _take_header(sheet: Sheet) -> list[str]:
    """The names; empty where the file gives none. Leaves the sheet with the rows below them."""
    header = (top := _Top(sheet.rows)).header()
    start = next((at for at, row in enumerate(top.rows) if top.is_wide(row)), 0) if header is None else header
    titles, rows = sheet.rows[:start], sheet.rows[start + (header is not None) :]
    names, sheet.rows = [shown(cell) for cell in sheet.rows[start].cells], rows
    if titles:
        sheet.notes.append(Message("reading.titles", lines=a_few([row.line for row in titles])))
    if header is None:
        sheet.notes.append(Message("reading.no_header"))
        return [""] * mode(len(row.cells) for row in rows)
    # R starts each row with its name, for which the header has no cell.
    firsts = {shown(row.cells[0]) for row in rows[:HEADING_ROWS] if len(row.cells) == len(names) + 1}
    if len(firsts) == len(rows[:HEADING_ROWS]) and any(row.cells[-1] for row in rows[:HEADING_ROWS]):
        decimals = sum(bool(re.fullmatch(r"-?\d+\.\d\d+", name)) for name in firsts)
        names = [*names, ""] if 2 * decimals > len(firsts) else ["", *names]
    if len(rows) > 1 and top.is_units(rows[0]):
        units = rows.pop(0)
        names = [with_unit(name, shown(units.cell(place))) for place, name in enumerate(names)]
        sheet.notes.append(Message("reading.units", line=units.line))
    sheet.marks |= {} if names[0] else {0: "id"}
    return _declared_names(names, sheet.marks)


def _transposed(rows: list[Row], width: int) -> list[list[Cell]]:
    """Each column's cells. A few rows at a time stay in the processor's cache."""
    columns = [list[Cell]() for _ in range(width)]
    for start in with_checkpoints(range(0, len(rows), ROWS_AT_ONCE), every=1):
        block = (row.cells + [""] * (width - len(row.cells)) for row in rows[start : start + ROWS_AT_ONCE])
        for column, cells in zip(columns, zip(*block, strict=False), strict=False):
            column += cells
    return columns


def find_layout(sheet: Sheet) -> tuple[list[Row], list[Column]]:
    """All rows of data, and the columns of the sound ones. Adds to the sheet's notes."""
    _take_orange_header(sheet)
    names = sheet.header or (_take_header(sheet) if len(sheet.rows) > 1 else [])
    if not names or not (rows := sheet.rows):
        raise Refusal.of("data", "reading.no_rows")
    check_size(rows=len(rows), cells=len(rows) * len(names))
    faults = _faults(rows, names, bool(sheet.separator))
    for fault in sorted(set(faults.values())):
        lines = [line for line in faults if faults[line] == fault]
        sheet.notes.append(left_out(lines, Message(f"reading.cause.{fault}")))
    while names and not names[-1] and all(row.cell(len(names) - 1) == "" for row in rows):
        names.pop()
    sound = [row for row in rows if row.line not in faults]
    cells = _transposed(sound, len(names))
    lines, marks = [row.line for row in sound], sheet.marks
    return rows, [Column(at, names[at], each, lines, marks.get(at, "")) for at, each in enumerate(cells)]
