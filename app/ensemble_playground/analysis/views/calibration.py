"""Whether scores can be read as probabilities: of the points given 70%, are 70% in the class?"""

import numpy as np
from typing_extensions import TypedDict

from ...core.arrays import Floats
from ...core.messages import Message, Refusal
from ...core.sample import Sample
from ...core.scores import TIE, class_shares
from ...experiment import Experiment, PanelRun
from ..measuring.ideal import ideal_scores
from ..measuring.reruns import usable_panel_runs

BINS, FEW_BINS, FEW_POINTS = 10, 5, 500  # a small test set would leave ten bins nearly empty
Z = 1.959963984540054  # for a 95% interval
COUNTED_VOTES = ("rule.hard", "rule.weighted_vote")


class Bin(TypedDict):
    number: int  # from 0. Empty ones are left out
    count: int
    predicted: float  # the mean score for the class
    observed: float  # the share of these points that belong to it
    low: float  # Wilson's interval for that share
    high: float


class PanelCalibration(TypedDict):
    place: int
    bins: list[Bin]
    brier: float  # over all classes
    gap: float  # between predicted and observed, for the average point
    clipped: float  # the share of points with a score outside 0 to 1
    caveats: list[Message]


class Calibration(TypedDict):
    label: int  # the class that the bins are about
    count: int
    bin_count: int
    panels: list[PanelCalibration]
    left_out: list[Message]
    best_brier: float | None


def _probabilities(scores: Floats) -> Floats:
    """A row for each class. Rounded, or the last bit of a sum would choose the bin of 15 votes in 50."""
    shares = class_shares(scores).clip(0, 1)
    totals = shares.sum(axis=0)
    even = np.full_like(shares, 1 / len(shares))
    return np.asarray(np.divide(shares, totals, out=even, where=totals > 0).round(12))


def _brier(shares: Floats, sample: Sample) -> float:
    """As in scikit-learn: of two classes, only the second counts."""
    return float(np.square(shares[-len(sample.targets) :] - sample.targets).sum(axis=0).mean())


def _bins(shares: Floats, belongs: Floats, bin_count: int) -> list[Bin]:
    numbers, bins = np.linspace(0, 1, bin_count + 1)[1:-1].searchsorted(shares), list[Bin]()
    counts, scored, found = (np.bincount(numbers, each).tolist() for each in (None, shares, belongs))
    for number in np.flatnonzero(counts).tolist():
        count, hits = counts[number], found[number]
        centre = (hits + Z**2 / 2) / (count + Z**2)
        reach = Z * (hits * (1 - hits / count) + Z**2 / 4) ** 0.5 / (count + Z**2)
        bins.append(
            Bin(
                number=number, count=count, predicted=scored[number] / count, observed=hits / count,
                low=centre - reach, high=centre + reach,
            )
        )  # fmt: skip
    return bins


def _panel(panel_run: PanelRun, label: int, bin_count: int) -> PanelCalibration:
    model, sample = panel_run.model, panel_run.dataset.evaluation
    scores = model.score(sample.points)
    shares, clipped = _probabilities(scores), float((np.abs(scores - 0.5) > 0.5 + TIE).any(axis=0).mean())
    bins = _bins(shares[label], (sample.labels == label).astype(np.float64), bin_count)
    holds = {
        "certain": not (shares * (1 - shares)).any(),
        "votes": model.rule().key in COUNTED_VOTES,
        "clipped": clipped > 0,
    }
    words = {"name": panel_run.title, "count": f"{round(clipped * len(sample)):,}"}
    return {
        "place": panel_run.place,
        "bins": bins,
        "brier": _brier(shares, sample),
        "gap": sum(each["count"] * abs(each["predicted"] - each["observed"]) for each in bins) / len(sample),
        "clipped": clipped,
        "caveats": [Message(f"calibration.{key}", **words) for key, held in holds.items() if held],
    }


def calibration(experiment: Experiment) -> Calibration:
    """On the points behind the headline. Among many classes, `score_class` is set against the rest."""
    dataset, settings = experiment.dataset, experiment.settings
    if not dataset.classes:
        raise Refusal.of("view", "calibration.needs_classes")
    usable_panel_runs(experiment)
    label, panels, left_out = experiment.score_channel if dataset.classes > 2 else 1, [], []
    bin_count = FEW_BINS if len(dataset.evaluation) < FEW_POINTS else BINS
    for panel_run in experiment.panel_runs:
        try:
            panels.append(_panel(panel_run, label, bin_count))
        except Refusal as refusal:
            left_out.append(Message("view.left_out_of_runs", name=panel_run.title, reason=refusal.reason))
    ideal = ideal_scores(dataset)[:, dataset.span("fresh")] if dataset.source and settings.bayes else None
    return {
        "label": label,
        "count": len(dataset.evaluation),
        "bin_count": bin_count,
        "panels": panels,
        "left_out": left_out,
        "best_brier": None if ideal is None else _brier(class_shares(ideal), dataset.evaluation),
    }
