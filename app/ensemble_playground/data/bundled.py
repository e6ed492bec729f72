"""Real datasets that ship with scikit-learn."""

from functools import cache
from typing import Any

from ..core.messages import Refusal
from .table import Table

# The columns that each set opens with.
BUNDLED = {"iris": (0, 1), "wine": (0, 6), "breast_cancer": (0, 1), "diabetes": (2, 8)}


@cache
def _load(name: str) -> Any:
    from sklearn import datasets  # takes most of a second, which generated data never needs

    options = {"scaled": False} if name == "diabetes" else {}
    return getattr(datasets, f"load_{name}")(**options)


def column_names(name: str) -> list[str]:
    return [str(column) for column in _load(name).feature_names]


def chosen_columns(name: str, x: int | None, y: int | None) -> list[int]:
    columns = [
        usual if chosen is None else chosen for chosen, usual in zip((x, y), BUNDLED[name], strict=True)
    ]
    last = len(column_names(name)) - 1
    for setting, column in zip("xy", columns, strict=True):
        if column > last:
            raise Refusal.of(setting, "refusal.no_such_column", setting=setting, dataset=name, last=last)
    return columns


def bundled_table(name: str, x: int | None, y: int | None) -> Table:
    source, columns = _load(name), chosen_columns(name, x, y)
    return Table(
        feature_names=[column_names(name)[column] for column in columns],
        features=source.data.T[columns].tolist(),
        target_name="class" if "target_names" in source else "progression",
        target=source.target.tolist(),
        classes=source.target_names.tolist() if "target_names" in source else None,
    )
