"""Arrays, lists, and pandas or polars objects, as named columns."""

from contextlib import suppress
from dataclasses import dataclass, replace
from numbers import Number, Real
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from ..core.arrays import Flags, Floats
from ..core.fields import shortened
from ..core.lazy import cached_property
from ..core.messages import Refusal

if TYPE_CHECKING:
    import narwhals

NAMED_CLASSES = 5
FEW_NUMERALS = 10
GAPS = ("None", "nan", "inf", "-inf", "<NA>", "NaT")  # as Python, numpy and pandas print them


def _is_numeral(value: object) -> bool:
    try:
        float(str(value))
    except ValueError:
        return False
    return True


@dataclass(frozen=True, eq=False)
class Series:
    name: str
    values: NDArray[Any]  # a missing one is None or NaN; dates are seconds since 1970
    kind: Literal["number", "date", "text"]
    order: tuple[object, ...] = ()  # of an ordered categorical's classes
    is_categorical: bool = False

    def _refusal(self, key: str, **values: object) -> Refusal:
        return Refusal.of("data", key, column=shortened(self.name), **values)

    @cached_property
    def gaps(self) -> Flags:
        if self.values.dtype.kind == "O":
            return np.array(
                [not isinstance(value, str) and str(value) in GAPS for value in self.values], np.bool_
            )
        return (
            ~np.isfinite(self.values)
            if self.values.dtype.kind == "f"
            else np.zeros(len(self.values), np.bool_)
        )

    def only(self, rows: Flags) -> "Series":
        return replace(self, values=self.values[rows])

    def check_complete(self) -> None:
        if count := self.gaps.sum():
            raise self._refusal("python.missing_values", count=f"{count:,}", rows=f"{len(self.values):,}")

    def numbers(self, largest: float) -> Floats:
        if self.kind == "text":
            # One "NA" makes a column of numbers text, and is the example to give.
            words = (value for value in self.values if value is not None and not _is_numeral(value))
            raise self._refusal("python.not_numbers", value=shortened(next(words, self.values[0])))
        values = self.values.astype(np.float64)
        if (np.abs(values) > largest).any():
            raise self._refusal("python.too_large", most=f"{largest:g}")
        return values

    def encoded(self, largest: float) -> tuple[str, Floats, list[str] | None]:
        """As a table's column: its name, its values with NaN for a gap, and any categories."""
        if self.kind == "text":
            present = ~self.gaps
            names, places = self.only(present).classes(len(self.values))
            # Many numerals are measurements that were read as text.
            if self.is_categorical or sum(map(_is_numeral, names)) <= max(FEW_NUMERALS, len(names) / 2):
                values = np.full(len(present), np.nan)
                values[present] = places
                return self.name, values, names or None
        return self.name, self.numbers(largest), None

    def is_measured(self, most_classes: int) -> bool:
        """Whether these are numbers to predict, and not classes."""
        numeric = self.kind == "number" and self.values.dtype.kind != "b"
        return numeric and len(np.unique(self.values)) > most_classes

    def classes(self, most: int) -> tuple[list[str], Floats]:
        """The names, and each row's place among them."""
        values = self.values.tolist()
        if self.values.dtype.kind not in "biufU":
            values = [value if isinstance(value, (str, Real)) else str(value) for value in values]
        ranks = {str(value): rank for rank, value in enumerate(self.order)}
        found = sorted(
            set(values), key=lambda value: (ranks.get(str(value), 0), isinstance(value, str), value)
        )
        if len(found) > most:
            names = ", ".join(map(shortened, found[:NAMED_CLASSES]))
            raise self._refusal("python.too_many_classes", count=f"{len(found):,}", names=names, most=most)
        places = {value: place for place, value in enumerate(found)}
        return list(map(str, found)), np.array([places[value] for value in values], np.float64)


def _from_array(name: str, values: NDArray[Any]) -> Series:
    if values.dtype.kind == "O" and all(value is None or isinstance(value, Number) for value in values):
        with suppress(TypeError, OverflowError):
            tidy = np.array(values.tolist())
            values = tidy if tidy.dtype.kind in "biuf" else values.astype(np.float64)
    return Series(name, values, "number" if values.dtype.kind in "biuf" else "text")


def _from_narwhals(series: "narwhals.Series[Any]", unnamed: str) -> Series:
    import narwhals as nw

    name, dtype = unnamed if series.name in (None, "") else str(series.name), series.dtype
    missing = series.is_null().to_numpy()
    if dtype in (nw.Date, nw.Datetime):
        microseconds = series.dt.timestamp("us").cast(nw.Float64).to_numpy()
        return Series(name, np.where(missing, np.nan, microseconds / 1e6), "date")
    if dtype.is_numeric() and not missing.any():
        return _from_array(name, series.to_numpy())
    if dtype.is_float() or dtype.is_integer():
        return Series(name, np.where(missing, np.nan, series.cast(nw.Float64).to_numpy()), "number")
    values = np.fromiter(series.to_list(), object, len(series))
    values[missing] = None
    if dtype in (nw.Categorical, nw.Enum):
        order = tuple(dtype.categories) if isinstance(dtype, nw.Enum) else ()
        return Series(name, values, "text", order, is_categorical=True)
    return _from_array(name, values)


def frame_series(given: object, unnamed: str = "x") -> list[Series] | None:
    """The columns of a data frame, or a series alone. None for anything else."""
    if isinstance(given, np.ndarray | list | tuple):
        return None  # without the cost of importing narwhals
    import narwhals as nw

    try:
        frame: object = nw.from_native(given, pass_through=True, allow_series=True)
    except nw.exceptions.DuplicateError:
        raise Refusal.of("data", "python.repeated_names") from None
    if isinstance(frame, nw.LazyFrame):
        raise Refusal.of("data", "python.lazy_frame")
    if isinstance(frame, nw.DataFrame):
        return [_from_narwhals(column, unnamed) for column in frame.iter_columns()]
    return [_from_narwhals(frame, unnamed)] if isinstance(frame, nw.Series) else None


def _matrix(given: object, argument: str) -> NDArray[Any]:
    """Of shape (rows, columns)."""
    try:
        array = np.asarray(given)
    except ValueError:
        raise Refusal.of("data", "python.ragged", argument=argument) from None
    if array.dtype.kind == "U" and not isinstance(given, np.ndarray):
        array = np.asarray(given, object)  # or one word in a list would turn its numbers and NaNs into text
    if not array.ndim:
        raise Refusal.of("data", "python.not_an_array", argument=argument, kind=type(given).__name__)
    if array.ndim > 2:
        raise Refusal.of("data", "python.bad_shape", argument=argument, shape=array.shape)
    return array if array.ndim == 2 else array[:, None]


def _features(given: object) -> list[Series]:
    if (columns := frame_series(given)) is not None:
        return columns
    matrix = _matrix(given, "X").T
    names = ["x", "y"] if len(matrix) <= 2 else [f"x{place}" for place in range(len(matrix))]
    columns = [_from_array(name, values) for name, values in zip(names, matrix, strict=False)]
    for place, column in enumerate(columns):
        if column.values.dtype.kind in "OUS":
            with suppress(ValueError, TypeError, OverflowError):  # numbers as the csv module gives them
                columns[place] = replace(column, values=column.values.astype(np.float64), kind="number")
    return columns


def _label(given: object) -> Series:
    columns = frame_series(given, "target")
    if columns is None:
        matrix = _matrix(given, "y")
        columns = [_from_array("target", values) for values in (matrix if len(matrix) == 1 else matrix.T)]
    if len(columns) != 1:
        flags = all(column.kind == "number" and np.isin(column.values, (0, 1)).all() for column in columns)
        key = "python.one_hot" if columns and flags else "python.several_targets"
        raise Refusal.of("data", key, count=len(columns))
    return columns[0]


def paired_series(x: object, y: object) -> tuple[list[Series], Series]:
    """Rows are matched by position, as in scikit-learn."""
    features, label = _features(x), _label(y)
    if features and len(features[0].values) != len(label.values):
        counts = {"rows": f"{len(features[0].values):,}", "answers": f"{len(label.values):,}"}
        raise Refusal.of("data", "python.unequal_lengths", **counts)
    return features, label
