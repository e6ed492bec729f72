"""A panel's errors: on each part of the data, out of the bag, and as the ensemble grows."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
from typing_extensions import TypedDict

from ...core.arrays import Bytes, Floats
from ...core.sample import Sample
from ...core.scores import point_losses, total_losses
from ...data.dataset import PARTS, Dataset
from ...learners.base import SCORES_AT_ONCE, Committee
from ..encoding.wording import error_texts

EVERY_SIZE_UP_TO = 12
GROWTH = 1.2


ByPart = dict[str, float | None]  # by train, test, fresh, and oob or held_out


class Errors(TypedDict):
    error: ByPart
    error_text: dict[str, str]


def curve_sizes(members: int) -> list[int]:
    """Every small size, then steps that widen as the curve flattens."""
    sizes = [1]
    while sizes[-1] < members:
        last = sizes[-1]
        sizes.append(min(members, last + 1 if last < EVERY_SIZE_UP_TO else round(last * GROWTH)))
    return sizes


def part_losses(scores: Floats, dataset: Dataset) -> Floats:
    """Total loss on the training, test and fresh points, from scores on `dataset.everything`."""
    return total_losses(scores, dataset.everything.y, dataset.classes, dataset.edges)


def mean_errors(losses: Iterable[float], sizes: Iterable[int], dataset: Dataset) -> list[float | None]:
    return [
        dataset.error_in_units(loss / size) if size else None
        for loss, size in zip(losses, sizes, strict=True)
    ]


def part_errors(scores: Floats, dataset: Dataset) -> ByPart:
    return dict(
        zip(PARTS, mean_errors(part_losses(scores, dataset), dataset.sizes.values(), dataset), strict=True)
    )


def written_errors(scores: Floats, dataset: Dataset, **more: float | None) -> Errors:
    """The errors on each part, and the texts that the page shows for them."""
    errors = part_errors(scores, dataset) | more
    return {"error": errors, "error_text": error_texts(errors, dataset.classes)}


def out_of_bag(
    members: Committee, bags: Bytes, train: Sample, sizes: Sequence[int]
) -> Iterator[tuple[float, int]]:
    """For each size: the total loss on the rows that some member left out, and how many those are."""
    totals, voters = np.zeros(train.targets.shape), np.zeros(len(train))
    batch, edges = max(1, SCORES_AT_ONCE // totals.size), np.array([0, len(train)])
    for first in range(0, sizes[-1], batch):
        last = min(first + batch, sizes[-1])
        absent = (bags[first:last] == 0).astype(np.float64)
        votes = members.part(first, last).scores(train.points)
        votes *= absent[:, None]
        stops = [size for size in sizes if first < size < last] + [last]
        for start, stop in zip([first, *stops], stops, strict=False):
            totals += votes[start - first : stop - first].sum(axis=0)
            voters += absent[start - first : stop - first].sum(axis=0)
            if stop in sizes:
                # A row that no member left out is given its own answer, and so no loss.
                means = np.divide(totals, voters, out=train.targets.copy(), where=voters > 0)
                yield total_losses(means, train.y, train.classes, edges)[0], int(np.count_nonzero(voters))


def confusion(predicted: Bytes, dataset: Dataset) -> dict[str, list[list[int]]]:
    """For each part, counts by true class (rows) and predicted class (columns)."""
    classes = dataset.classes
    cells = dataset.everything.labels * classes + predicted
    counts = {part: np.bincount(cells[dataset.span(part)], minlength=classes**2) for part in PARTS}
    return {part: counts[part].reshape(classes, classes).tolist() for part in PARTS if dataset.sizes[part]}


class ErrorCorrelation:
    """The mean correlation between two members' mistakes, or their residuals in regression."""

    def __init__(self, sample: Sample) -> None:
        self._sample, self._total, self._members = sample, np.zeros(len(sample)), 0

    def add(self, scores: Floats) -> None:
        y, classes = self._sample.y, self._sample.classes
        misses = point_losses(scores, y, classes) if classes else scores[0] - y
        misses -= misses.mean()
        if (length := float(np.sqrt(misses @ misses))) > 1e-9:
            self._total += misses / length
            self._members += 1

    @property
    def mean(self) -> float | None:
        total, members = self._total, self._members
        return float(total @ total - members) / (members * (members - 1)) if members > 1 else None


def error_correlation(each: Iterable[Floats], sample: Sample) -> float | None:
    correlation = ErrorCorrelation(sample)
    for scores in each:
        correlation.add(scores)
    return correlation.mean
