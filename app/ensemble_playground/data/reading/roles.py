"""Which columns are the features and the label: as the user says, or else by guess."""

import re
from itertools import compress
from typing import NamedTuple

from ...core.messages import Message
from ..selection import ALL
from ..table import MOST_CLASSES
from .cells import READERS, a_few, folded, is_word, quoted, read_number
from .columns import LISTED_COLUMNS, NO_COLUMN, Choice, Column, find_column, find_columns
from .values import class_key

FEW_GRADES, MANY_ROWS, MOST_CATEGORIES = 10, 30, 60  # the last is enough for a country's states
EMPTIEST, MOST_WORDS = 0.25, 0.1  # shares: of rows that have a value, and of words among numbers
ID_NAME = re.compile(
    r"(?i:((^|[ _.-])(id|no\.|nr\.?)|(sample|row|case|serial).?number|^unnamed: 0)$)|[a-z]I[dD]$"
)
SERIAL_NAME = re.compile(r"(?i)(^|[ _.-])(index|idx|no|row|key|code|rownames|#)$|^unnamed|[号號]$")
SCALE_NAME = re.compile(r"[xyt]|time|year|month|week|day|age|年份|年龄")  # these may count, and still measure
LABEL_NAME = re.compile(
    r"label|class|target|species|variety|category|outcome|diagnosis|survived|类别|标签|分类|种类|品种|目标"
)
YES_OR_NO = re.compile(r"yes|no?|y|true|false|t|f|present|absent|(fe)?male|m|是|否|男|女")
DATE_NAME = re.compile(r"(?i)\b(date|day|timestamp)\b|日期")  # spreadsheets may save dates as day numbers


def is_categorical(column: Column) -> bool:
    """Words; or a few grades of which some are words, such as 0, 1, 2 and 3+."""
    few = column.kind == "number" and len(set(column.sample)) <= FEW_GRADES
    return column.kind == "text" or (few and sum(map(is_word, column.sample)) > 1 + len(column.sample) / 50)


def flaw_of(column: Column) -> str:
    """Why it is no feature, if it is none."""
    rows, distinct, sample = sum(column.filled), len(set(column.present)), set(column.sample)
    numbers = [number.first for number in map(read_number, sample) if number.valid]
    whole = column.kind == "number" and all(map(float.is_integer, numbers))
    named = ID_NAME.search(column.heading) or (distinct == rows and SERIAL_NAME.search(column.heading))
    counts = whole and distinct == rows and not SCALE_NAME.fullmatch(column.bare_name)
    # So many measurements in so narrow a range would repeat, but for one time in a thousand.
    crowded = counts and rows**2 > 14 * (max(numbers) - min(numbers) + 1)
    unnamed = whole and not column.heading and distinct > max(100, 0.9 * rows)  # some cases come twice
    leading = not column.place and (unnamed or (counts and max(numbers) <= rows))
    flaws = {
        "ignored": column.mark == "ignored",
        "empty": not rows or rows < EMPTIEST * len(column.cells),
        "constant": distinct == 1,
        "id": (whole or column.kind == "text") and (named or column.mark == "id"),
        "counter": crowded or leading,
        "text": is_categorical(column) and distinct > max(2, min(MOST_CATEGORIES, rows * 2 / 3)),
        "codes": not is_categorical(column) and sum(map(is_word, sample)) > max(2, MOST_WORDS * len(sample)),
    }
    return next((flaw for flaw, found in flaws.items() if found), "")


def _is_copy(column: Column, label: Column) -> bool:
    """The same values, or the same classes by other names, as `alive` beside `survived`."""
    few = len(set(column.sample)) <= MOST_CLASSES and sum(label.filled) >= MANY_ROWS
    pairs = set(compress(zip(column.cells, label.cells, strict=True), label.filled)) if few else set()
    paired_off = {len(set(side)) for side in zip(*pairs, strict=True)} == {len(pairs)}
    return paired_off or column.cells == label.cells


def usable(flaws: dict[Column, str], label: Column | None, least: int, notes: list[Message]) -> list[Column]:
    """Those without a flaw. If they are too few, numbers that count, stand still or repeat will do."""
    flaws = flaws | {each: "copy" for each in flaws if label and not flaws[each] and _is_copy(each, label)}
    kept = [column for column, flaw in flaws.items() if not flaw]
    spare = [each for flaw in ("counter", "constant", "copy") for each in flaws if flaws[each] == flaw]
    kept += [column for column in spare if column.kind == "number"][: max(0, least - len(kept))]
    for flaw in dict.fromkeys(flaws.values()):
        if names := [column.name for column in flaws if flaws[column] == flaw and column not in kept]:
            cause = Message(f"reading.flaw.{flaw}")
            notes.append(Message("reading.columns_left_out", cause=cause, names=a_few(names, LISTED_COLUMNS)))
    return kept


class Roles(NamedTuple):
    features: list[Column]
    axes: dict[str, Column]  # `x` and `y`, as far as they are known
    label: Column | None
    task: str
    whole: bool  # a table with text and gaps, and not just `x` and `y`


def _holds_classes(column: Column) -> bool:
    distinct = len(set(map(class_key, spellings := set(column.sample))))
    repeats = distinct < len(column.sample) or distinct == 2 or column.kind == "text"
    return len(spellings) > 1 and distinct <= MOST_CLASSES and repeats and column.kind != "date"


def _guess_label(flaws: dict[Column, str], task: str | None) -> Column | None:
    """As the file says; else a telling name; else a last column of classes; else a first; else the last."""
    free = [column for column in flaws if column.kind != "empty"]
    classes = [each for each in free if task != "regression" and _holds_classes(each)]
    sound = [each for each in free if not flaws[each] or (each in classes and flaws[each] == "text")]
    sound = [each for each in sound if each in classes or (each.kind == "number" and task != "classes")]

    def merit(column: Column) -> tuple[bool, ...]:
        words = column.kind == "text" and not all(YES_OR_NO.fullmatch(folded(cell)) for cell in column.sample)
        return (
            task != "regression" or column.kind == "number",
            column.mark == "label",
            bool(LABEL_NAME.fullmatch(column.bare_name)),
            column in classes and column in sound[-1:],
            words and column in sound[:1],
            column in sound or (flaws[column] == "counter" and column is free[-1]),
            column.kind == "number",
        )

    return max(reversed(free), key=merit, default=None)


def guess_axes(flaws: dict[Column, str], count: int, optional: bool) -> list[Column]:
    """Measurements before dates, grades and ids. If `optional`, the last may be left out."""
    dated = {each: each.kind == "date" or bool(DATE_NAME.search(each.heading)) for each in flaws}
    numeric = (column for column in flaws if column.kind in READERS)
    best = sorted(numeric, key=lambda each: (bool(flaws[each]), dated[each], _holds_classes(each)))[:count]
    return best[:-1] if optional and len(best) == count and flaws[best[-1]] else best


def assign_roles(columns: list[Column], choice: Choice, notes: list[Message]) -> Roles:
    one_feature, listed = folded(choice.y) == NO_COLUMN, choice.columns.strip()
    wanted = {"x": choice.x, "y": "" if one_feature else choice.y, "label": choice.label}
    axes = {key: find_column(columns, key, name) for key, name in wanted.items() if name.strip()}
    whole = bool(listed) or not (one_feature or axes.keys() - {"label"})
    chosen = find_columns(columns, listed) if listed not in ("", ALL) else None
    free = [column for column in columns if column not in {*axes.values(), *(chosen or ())}]
    flaws = {column: flaw_of(column) for column in free if whole or len(axes) + one_feature < 3}
    task = choice.task or ("regression" if one_feature else None)
    label = axes.pop("label", None) or _guess_label(flaws, task)
    flaws = {column: flaw for column, flaw in flaws.items() if column is not label}
    words = label is not None and label.kind == "text"
    classes = task == "classes" if task else words or (label is not None and _holds_classes(label))
    if whole:
        others = usable(flaws, label, 1 + classes - len(axes), notes) if chosen is None else chosen
        features = sorted({*others, *axes.values()}, key=lambda column: column.place)
    else:
        unnamed = [setting for setting in ("x", "y")[: 2 - one_feature] if setting not in axes]
        axes |= zip(unnamed, guess_axes(flaws, len(unnamed), "y" in unnamed and not classes), strict=False)
        features = [axes[setting] for setting in sorted(axes)] if "x" in axes else []
    task = task or ("classes" if words or (classes and len(features) > 1) else "regression")
    if label and not choice.label.strip():
        notes.append(Message(f"reading.guessed_{task}", column=quoted(label.name)))
    return Roles(features, axes, label, task, whole)
