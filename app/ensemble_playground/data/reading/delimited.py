"""CSV, TSV, pasted text and ARFF."""

import codecs
import csv
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from statistics import mode

import chardet

from ...core.fields import shortened
from ...core.messages import Message, Refusal
from ...core.pacing import checkpoint, with_checkpoints
from .cells import a_few, is_value, is_word
from .sheet import LIMITS, Row, Sheet, check_size, filled_rows

SEPARATORS = [",", ";", "\t", "|", "，", " "]
SEPARATOR_LINE = re.compile(r'"?sep=([^\w"])"?[,;\t ]*$', re.IGNORECASE)
SNIFFED_LINES, SNIFFED_WIDTH = 40, 1000  # the detector's time grows with the square of a cell's length
TALLEST_CELL = 500  # lines
NOT_FOR_FILES = {"unicode-escape", "raw-unicode-escape", "punycode", "idna"}  # Python's own codecs
OTHER_FORMAT = re.compile(
    r'\s*(?:(?P<json>\[\s*[\[{]|\{\s*")|(?P<markup><[?!]|<html|<table)|(?P<libsvm>\S+(\s\d+:[-+.\de]+){2}))'
)
ATTRIBUTE = re.compile(r"""\s*@attribute\s+(?:(['"])(.*?)(?<!\\)\1|([^\s{]+))\s*(\{|string)?""", re.I)


def _decoded(content: bytes, wanted: str) -> tuple[str, list[Message]]:
    era, size = chardet.EncodingEra.MODERN_WEB, len(content) or 1
    encoding = wanted.strip() or chardet.detect(content, encoding_era=era, max_bytes=size)["encoding"]
    if not encoding:
        raise Refusal.of("data", "reading.not_a_table")
    try:
        if codecs.lookup(encoding).name in NOT_FOR_FILES:
            raise LookupError(encoding)
        text = content.decode(encoding)
        text.encode()  # some codecs give half a surrogate pair, which nothing can store
    except (LookupError, ValueError):
        raise Refusal.of("encoding", "reading.wrong_encoding", encoding=shortened(encoding)) from None
    certain = wanted or text.isascii() or codecs.lookup(encoding).name.startswith("utf")
    notes = [] if certain else [Message("reading.guessed_encoding", encoding=encoding)]
    return text.removeprefix("\ufeff").replace("\0", ""), notes


def _separator(lines: list[str]) -> str:
    from clevercsv import Detector  # slow to import, and frames never need it

    sample = [line.strip(" ")[:SNIFFED_WIDTH] for line in islice(filter(str.strip, lines), SNIFFED_LINES)]
    dialect = Detector().detect("\n".join(sample), delimiters=SEPARATORS) if sample else None
    separator = (dialect and dialect.delimiter) or ","
    # As in "6.1 6.51<TAB>-1", where spaces separate too.
    runs = [cell for line in sample for cell in line.split(separator) if " " in cell and not is_value(cell)]
    mixed = separator == "\t" and 2 * sum(all(map(is_value, run.split())) for run in runs) > len(sample)
    return " " if mixed else separator


def _split(line: str, separator: str, quotes: str = '"') -> list[str]:
    """One line by itself. A quotation mark counts only if it is closed where its cell ends."""
    if not any(map(line.__contains__, quotes)):
        cells = line.partition(" # ")[0].split() if separator == " " else line.split(separator)
        return list(map(str.strip, cells))
    mark = r"\s" if separator == " " else re.escape(separator)
    cell = rf"(?:^|[{mark}]) *(?:([{quotes}])((?:\1\1|\\\1|(?!\1).)*)\1 *?(?![^{mark}])|([^{mark}]*))"
    found = re.findall(cell, line.strip() if separator == " " else " " + line)
    return [bare.strip() or re.sub(rf"[\\{end}]({end})", r"\1", inner).strip() for end, inner, bare in found]


def _rows(lines: list[str], separator: str, notes: list[Message]) -> Iterator[Row]:
    at, width, tall = 0, -1, []
    while at < len(lines):
        cells, height = None, 1
        if '"' in lines[at]:
            checkpoint()
            ahead = (lines[each].strip(" ") + "\n" for each in range(at, min(at + TALLEST_CELL, len(lines))))
            reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True, strict=True)
            with suppress(csv.Error):
                cells, height = list(map(str.strip, next(reader))), reader.line_num
            # Two stray marks look like one cell of several lines, but those lines are whole rows, and alike.
            if cells and height > 1:
                first, last = (_split(lines[at + end], separator) for end in (0, height - 1))
                alike = [is_value(other) for cell, other in zip(first, last, strict=False) if is_value(cell)]
                if len(first) == len(last) in (width, len(cells)) and any(alike or [True]):
                    cells, height = None, 1
        cells = cells or _split(lines[at], separator)
        yield Row(at + 1, list(cells))
        tall += [f"{at + 1}–{at + height}"] * (height > 1)
        at, width = at + height, len(cells) if any(cells) else width
    notes += [Message("reading.tall_cells", lines=a_few(tall))] if tall else []


def _without_comments(rows: list[Row], separator: str, lines: list[str], notes: list[Message]) -> list[Row]:
    """One above the data is kept if it has a name for each column, which is how NumPy writes a header."""
    marked = [row for row in rows if lines[row.line - 1].startswith("#")]
    plain = [row for row in rows if not lines[row.line - 1].startswith("#")]
    if not marked or len(plain) < 2 or sum(lines[row.line - 1][1:2].isalnum() for row in marked) > len(plain):
        return rows  # a first column of #1, #2 or #ff0000
    width, kept, skipped = mode(len(row.cells) for row in plain), [], []
    cell_start = r"#[^\s#]" if is_word(plain[-1].cells[0]) else r"#[^\s\d#-]"  # #N/A, or #7 among words
    for row in with_checkpoints(marked):
        words = lines[row.line - 1].lstrip("# ")
        forms = [form for mark in (separator, *"\t, ") if len(form := _split(words, mark)) == width]
        if row.line < plain[0].line and forms and not any(map(is_value, forms[0])):
            kept.append(Row(row.line, list(forms[0])))
        elif len(row.cells) == width and re.match(cell_start, lines[row.line - 1]):
            kept.append(row)
        else:
            skipped.append(row.line)
    notes += [Message("reading.comments", lines=a_few(skipped))] if skipped else []
    return sorted(kept + plain, key=lambda row: row.line)


def _arff(lines: list[str], notes: list[Message]) -> Sheet:
    """SciPy's reader refuses text attributes, and gives no line numbers."""
    attributes = [found for found in map(ATTRIBUTE.match, with_checkpoints(lines)) if found]
    check_size(columns=len(attributes))
    if any(line.startswith("{") for line in lines):
        raise Refusal.of("data", "reading.format.sparse")
    data = enumerate((re.sub(r"""^\s*[@%].*|\s%[^%'"]*$""", "", line) for line in lines), 1)
    rows = filled_rows(Row(at, list(_split(line, "," if "," in line else " ", "'\""))) for at, line in data)
    marks = {place: "text" for place, found in enumerate(attributes) if found[4]}
    return Sheet(rows, ",", notes, [(at[2] or at[3] or "").replace("\\", "") for at in attributes], marks)


def read_delimited(content: bytes, encoding: str) -> Sheet:
    text, notes = _decoded(content, encoding)
    if other := OTHER_FORMAT.match(text[:SNIFFED_WIDTH]):
        raise Refusal.of("data", f"reading.format.{other.lastgroup}")
    lines = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\n").split("\n", LIMITS["lines"])
    check_size(lines=len(lines), characters=max(map(len, lines)))
    if next((line for line in lines if line.strip() and line[0] != "%"), "").lower().startswith("@relation"):
        return _arff(lines, notes)
    stated = SEPARATOR_LINE.match(lines[0])
    # Lines that are no part of the table are left empty, so that the others keep their numbers.
    lines = ["" if line.startswith("```") or SEPARATOR_LINE.match(line) else line for line in lines]
    uncommented = [line for line in lines if line and line[0] != "#"]
    separator = stated[1] if stated else _separator(uncommented if len(uncommented) > 1 else lines)
    spaced = [line.replace("\t", " ") for line in lines] if separator == " " else lines
    rows = _without_comments(filled_rows(_rows(spaced, separator, notes)), separator, lines, notes)
    return Sheet(rows, separator, notes)
