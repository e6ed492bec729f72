"""Excel workbooks. Rows are streamed, so a lone cell in a far corner allocates nothing."""

import io
import warnings
import zipfile
from contextlib import closing
from datetime import datetime
from typing import Any

from ...core.fields import shortened
from ...core.messages import Message, Refusal
from .cells import Cell, a_few, folded
from .sheet import HEADING_ROWS, MOST_COLUMNS, MOST_LINES, Row, Sheet, filled_rows

ZIP_MARK = b"PK\x03\x04"
OLD_WORKBOOK_MARK = b"\xd0\xcf\x11\xe0"  # .xls, or any workbook with a password
MOST_UNPACKED_MEGABYTES = 60


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP_MARK, OLD_WORKBOOK_MARK))


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    if isinstance(value, datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value).strip()


def _rows(worksheet: Any) -> list[Row]:
    height, width = worksheet.max_row or 0, worksheet.max_column or 0
    if height > MOST_LINES or width > MOST_COLUMNS:
        size = {"rows": f"{height:,}", "columns": f"{width:,}"}
        raise Refusal.of("data", "reading.vast_sheet", sheet=shortened(worksheet.title), **size)
    worksheet.reset_dimensions()  # some programs claim too little, which would cut the data short
    rows = enumerate(worksheet.iter_rows(values_only=True), start=1)
    return filled_rows(Row(line, list(map(_cell, values))) for line, values in rows)


def _first_table(worksheets: list[Any]) -> tuple[str, list[Row]]:
    """Passes over cover sheets: those without two rows of several cells."""
    for worksheet in worksheets:
        rows = _rows(worksheet)
        if sum(row.filled > 1 for row in rows[:HEADING_ROWS]) > 1:
            break
    return worksheet.title, rows


def _read(content: bytes, wanted: str) -> Sheet:
    from openpyxl import load_workbook

    # zipfile stops at each member's stated size, so the statements can be trusted.
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MOST_UNPACKED_MEGABYTES << 20:
            raise Refusal.of("data", "reading.unpacks_too_large", most=MOST_UNPACKED_MEGABYTES)
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, not values
    book = load_workbook(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    with closing(book):
        worksheets = sorted(book.worksheets, key=lambda worksheet: worksheet.sheet_state != "visible")
        names = [worksheet.title for worksheet in worksheets]
        if wanted:
            worksheets = [each for each in worksheets if folded(each.title) == folded(wanted)]
            if not worksheets:
                raise Refusal.of("sheet", "reading.no_such_sheet", name=shortened(wanted), names=a_few(names))
        name, rows = _first_table(worksheets)
    others = [other for other in names if other != name]
    notes = [Message("reading.other_sheets", sheet=name, others=a_few(others))] if others else []
    return Sheet(rows, name=name, names=names, notes=notes)


def read_workbook(content: bytes, wanted: str) -> Sheet:
    if content.startswith(OLD_WORKBOOK_MARK):
        raise Refusal.of("data", "reading.old_workbook")
    try:
        return _read(content, wanted)
    except Refusal:
        raise
    except Exception as error:  # openpyxl has no error of its own: damage surfaces as any kind
        raise Refusal.of("data", "reading.broken_workbook") from error
