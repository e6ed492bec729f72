"""A cell: missing, a word, or a number or date as people write them. A time without a zone is UTC."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from datetime import UTC, datetime
from functools import lru_cache
from itertools import islice, product
from math import isfinite, nan
from typing import NamedTuple

from dateutil.parser import parse

from ...core.fields import shortened, spelled
from ...core.pacing import checkpoint

Cell = str | float  # a workbook's numbers are exact already, and never pass through text

MISSING_WORDS = [
    *("", "na", "n/a", "n.a.", "nan", "null", "<na>", "nat", "?", ".", "-", "--", "–", "—", "缺失"),
    *(f"#{error}" for error in ("n/a", "div/0!", "value!", "ref!", "name?", "num!", "null!")),
]
# In every mix of cases, which is much quicker than lowering millions of cells.
MISSING = frozenset(
    "".join(letters) for word in MISSING_WORDS for letters in product(*zip(word, word.upper(), strict=True))
)
LONGEST_NUMBER = 120
# Full-width forms and typographic signs. NFKC would also turn 10² into 102.
PLAIN_SIGNS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
PLAIN_SIGNS |= str.maketrans("−–’\u00a0\u202f\u2009￥", "--'   ¥")
PLAIN_DECIMAL = re.compile(r"-?[0-9]{1,20}\.(?:[0-9]{1,2}|[0-9]{4,20})")  # three decimals could be thousands
CURRENCY = "[$€£¥₹₩元]"
NUMBER = re.compile(
    rf"(?P<open>\()?(?P<sign>[-+]?) ?(?P<before>{CURRENCY}?) ?(?P<inner>-?)"
    r"(?P<digits>[\d.,](?:[\d.,' ]*[\d.,])?)(?P<exponent>[eE][-+]?\d+)?"
    rf" ?(?P<after>{CURRENCY}|%|‰|)(?P<trailing>-?)(?(open)\))"
)
# With each decimal mark. Thousands come in threes, or in twos and a last three as in India.
CONVENTIONS = [
    re.compile(
        rf"(?=.*\d)(\d*|[1-9]\d{{0,2}}(?:[{group}' ]\d{{3}})+|[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}})"
        rf"(?:[{mark}](\d*))?"
    )
    for mark, group in (".,", ",.")
]
GROUPING = str.maketrans("", "", ".,' ")
MONTH, YEAR = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?", r"(\d{4}|\d\d)"
# dateutil would also make a date of "12" or "T1", so it gets only what has a year and a month.
DATE = re.compile(
    rf"(?P<day>(?P<lead>\d\d?)(?P<mark>[-/.])(?P<next>\d\d?)(?P=mark){YEAR}|\d\d?[- ]{MONTH}[- ]{YEAR}"
    rf"|{MONTH} \d\d?,? {YEAR}|\d{{4}}([-/.年]\d\d?[-/.月]|[-/年])\d\d?[日月]?)"
    r"((t|,? +)(?P<clock>\d\d?:\d\d)(:(?P<second>[0-5]\d(\.\d+)?))?\s?(?P<half>[ap]m)?"
    r" ?(z|utc|gmt)?(?P<zone>[-+]\d\d(:?\d\d)?)?)?"
)


def is_missing(cell: Cell) -> bool:
    return cell in MISSING


def shown(cell: Cell) -> str:
    """On one line, with accents in their usual form."""
    return unicodedata.normalize("NFC", " ".join(spelled(cell).split()))


def folded(cell: Cell) -> str:
    """Equal for spellings that differ only in case, spacing or letter width."""
    return "".join(unicodedata.normalize("NFKC", spelled(cell)).casefold().split())


def quoted(cell: Cell) -> str:
    return shortened(shown(cell))


def a_few(items: Collection[object], most: int = 5) -> str:
    """The start of a list, for a message."""
    return ", ".join(map(shortened, islice(items, most))) + (", …" if len(items) > most else "")


class CellValues(NamedTuple):
    """A cell such as 1.234 or 01/02/2024 under each of two conventions; NaN where it is not valid."""

    first: float = nan  # with a decimal point, or the day first
    second: float = nan  # with a decimal comma, or the month first
    unit: str = ""

    @property
    def valid(self) -> bool:
        return isfinite(self.first) or isfinite(self.second)


def _value(convention: re.Pattern[str], sign: str, digits: str, exponent: str) -> float:
    parts = convention.fullmatch(digits)
    if not parts or (exponent and not (parts[1] or "0").isdecimal()):
        return nan
    return float(f"{sign}{parts[1].translate(GROUPING)}.{parts[2] or ''}{exponent}")


def read_number(cell: Cell) -> CellValues:
    """With a decimal point, and with a decimal comma."""
    if isinstance(cell, float):
        return CellValues(cell, cell)
    if PLAIN_DECIMAL.fullmatch(cell):  # most cells, at a fraction of the cost
        return CellValues(float(cell))
    parts = NUMBER.fullmatch(cell.translate(PLAIN_SIGNS)) if len(cell) <= LONGEST_NUMBER else None
    signs = "".join(filter(None, parts.group("open", "sign", "inner", "trailing"))) if parts else ""
    if not parts or len(signs) > 1:
        return CellValues()
    spelling = "" if signs in ("", "+") else "-", parts["digits"], parts["exponent"] or ""
    point, comma = (_value(convention, *spelling) for convention in CONVENTIONS)
    return CellValues(point, comma, parts["before"] + parts["after"])


@lru_cache(8192)  # dateutil is slow, but days and minutes repeat
def _seconds(text: str) -> float:
    try:
        return parse(text, default=datetime(1970, 1, 1, tzinfo=UTC)).timestamp()
    except (ValueError, OverflowError):
        return nan


def read_date(cell: Cell) -> CellValues:
    """With the day first, and with the month first."""
    if not (parts := DATE.fullmatch(str(cell).lower())):
        return CellValues()
    days = [re.sub("[年月]", "-", parts["day"].rstrip("日月"))] * 2
    if not days[0][:4].isdecimal():
        year = int(re.split(r"\D", days[0])[-1])
        year = year if year > 99 else 1969 + (year - 69) % 100  # as in POSIX; dateutil's rule moves each year
        orders = parts.group("next", "lead"), parts.group("lead", "next")
        days = [f"{year}-{a}-{b}" if a else re.sub(r"\d+$", str(year), days[0]) for a, b in orders]
    clock = "".join(filter(None, parts.group("clock", "half", "zone"))) or "0:00"
    first, second = (_seconds(day) + _seconds(clock) + float(parts["second"] or 0) for day in days)
    return CellValues(first, second)


READERS = {"number": read_number, "date": read_date}


def is_value(cell: Cell) -> bool:
    return any(read(cell).valid for read in READERS.values())


def is_word(cell: Cell) -> bool:
    return not is_missing(cell) and not is_value(cell)


def kind_of(cells: Iterable[Cell]) -> str:
    """One of number, date, text and empty. A stray word does not turn numbers into text."""
    checkpoint()
    present = [cell for cell in cells if not is_missing(cell)]
    kinds = (kind for kind, read in READERS.items() if 2 * sum(read(c).valid for c in present) > len(present))
    return next(kinds, "text" if present else "empty")
