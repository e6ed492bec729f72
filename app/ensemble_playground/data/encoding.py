"""Gaps and text, made into numbers by the rules of `SimpleImputer` and `OneHotEncoder`.

They learn from training rows only. Importing those classes would add a second to a table's first answer.
"""

import numpy as np

from ..core.arrays import Floats, Ints


def filled(values: Floats, train: Ints, text: bool) -> Floats:
    """A gap gets the median, or the first of the commonest categories; 0 if no training row has a value."""
    if not (gaps := np.isnan(values)).any():
        return values
    if not len(known := values[train[~gaps[train]]]):
        return np.where(gaps, 0.0, values)
    return np.where(gaps, np.bincount(known.astype(np.int64)).argmax() if text else np.median(known), values)


def indicated_categories(values: Floats, train: Ints) -> tuple[int, ...]:
    """The categories that get a feature of 0 or 1. Of two, only the second needs one.

    A category that no training row has gets none, and so is 0 in all of them.
    """
    seen = np.unique(values[train]).astype(np.int64).tolist()
    return tuple(seen[1:] if len(seen) == 2 else seen)
