"""CSV, TSV and pasted text."""

import codecs
import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from ...core.fields import shortened
from ...core.messages import Message, Refusal
from .sheet import Row, Sheet, filled_rows

# A table has few letters to judge by, and with every code page in play small files are often misjudged.
LIKELY_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "gb18030", "cp1252")
SEPARATORS = [",", ";", "\t", "|", "，", " "]
SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*\r?$', re.IGNORECASE)
FENCE = "```"
SNIFFED_LINES, SNIFFED_WIDTH = 40, 1000  # the detector's time grows with the square of a cell's length
NOT_FOR_FILES = {"unicode-escape", "raw-unicode-escape", "punycode", "idna"}  # Python's own codecs


def _decoded(content: bytes, wanted: str) -> tuple[str, list[Message]]:
    import chardet  # like the other readers, loaded only once there is a file

    encoding = wanted.strip() or chardet.detect(
        content, include_encodings=LIKELY_ENCODINGS, max_bytes=len(content) or 1
    ).get("encoding")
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


def _lines(text: str) -> Iterator[str]:
    """Lines that are no part of the table are left empty, so that the others keep their numbers."""
    for line in io.StringIO(text, newline=None):
        yield "\n" if line.startswith(FENCE) or SEPARATOR_LINE.match(line) else line


def _separator(text: str) -> str:
    from clevercsv import Detector

    start = text[: SNIFFED_LINES * SNIFFED_WIDTH]
    if stated := SEPARATOR_LINE.match(io.StringIO(start, newline=None).readline()):
        return stated[1]
    lines = islice((line.strip(" \n") for line in _lines(start) if line.strip()), SNIFFED_LINES)
    sample = "\n".join(line[:SNIFFED_WIDTH] for line in lines)
    dialect = Detector().detect(sample, delimiters=SEPARATORS) if sample else None
    return (dialect and dialect.delimiter) or ","


def _rows(text: str, separator: str) -> Iterator[Row]:
    # Without `strict`, a quote that is never closed would silently swallow the rows after it.
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(line, list(map(str.strip, cells)))
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal.of("data", "reading.broken_line", line=line) from None


def read_delimited(content: bytes, encoding: str) -> Sheet:
    text, notes = _decoded(content, encoding)
    separator = _separator(text)
    return Sheet(filled_rows(_rows(text, separator)), separator, notes=notes)
