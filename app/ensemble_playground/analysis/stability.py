"""Retrain every panel on many training sets, and split its squared loss into bias², variance and noise."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import permutations

import numpy as np
from scipy.special import stdtrit

from ..core.arrays import Floats, Json
from ..core.messages import Refusal
from ..core.points import Points
from ..core.sample import Sample
from ..core.scores import mean_loss, winners
from ..experiment import Entry, Experiment
from .ideal import RESOLUTION, ideal_cells, ideal_scores
from .pictures import picture, values_picture
from .reruns import Moments, check_budget, paced, rerun_sample, usable_entries


@dataclass
class Track:
    """One panel's results over the runs so far."""

    entry: Entry
    on_exam: Moments = field(default_factory=Moments)
    on_cells: Moments = field(default_factory=Moments)
    errors: list[float] = field(default_factory=list)
    flips: list[float] = field(default_factory=list)  # disagreement between successive runs
    previous: Floats | None = None
    unsent: list[Json] = field(default_factory=list)

    def run(self, sample: Sample, run: int, cells: Points) -> None:
        dataset, model = self.entry.dataset, self.entry.fit(sample, run)
        scores, grid = model.score(dataset.exam.points), model.score(cells)
        self.on_exam.add(scores)
        self.on_cells.add(grid)
        self.errors.append(dataset.error_in_units(mean_loss(scores, dataset.exam.y, dataset.classes)))
        if dataset.classes and self.previous is not None:
            self.flips.append(float(np.mean(winners(scores) != winners(self.previous))))
        self.previous = scores
        self.unsent.append(picture(grid, dataset))


def _decomposition(track: Track, experiment: Experiment) -> Json:
    """The three parts add up to `loss`, which averages over the label noise at each point.

    `measured` uses the points' actual answers instead. With no generator, bias² and noise cannot
    be told apart: `bias` then holds both.
    """
    dataset, source = experiment.dataset, experiment.dataset.source
    unit = dataset.error_in_units(1)

    def total(squares: Floats) -> float:
        return float(squares.sum(axis=0).mean()) * unit

    def as_map(squares: Floats) -> Json:
        return values_picture(squares.sum(axis=0, keepdims=True) * unit, dataset.features)

    variance, off_answers = (
        total(track.on_exam.variance),
        total(np.square(track.on_exam.mean - dataset.exam.targets)),
    )
    bias, noise, bias_map = off_answers, None, None
    if source:
        ideal = ideal_scores(dataset)[:, dataset.span("fresh")]
        bias = total(np.square(track.on_exam.mean - ideal))
        noise = total(ideal * (1 - ideal)) if dataset.classes else source.noise**2
        bias_map = as_map(np.square(track.on_cells.mean - ideal_cells(experiment)))
    return {
        "bias": bias,
        "variance": variance,
        "noise": noise,
        "loss": bias + variance + (noise or 0),
        "measured": variance + off_answers,
        "flips": float(np.mean(track.flips)) if track.flips else None,
        "maps": {"variance": as_map(track.on_cells.variance), "bias": bias_map},
    }


def paired(first: list[float], second: list[float]) -> Json:
    """How often the first error is the lower, and a 95% t interval for second minus first."""
    gaps = np.subtract(second, first)
    scale = np.abs(gaps).max() or 1.0  # squared errors can be too large to square again
    reach = float(stdtrit(len(gaps) - 1, 0.975) * scale * (gaps / scale).std(ddof=1)) / math.sqrt(len(gaps))
    mean = float(gaps.mean())
    return {
        "wins": int((gaps > 0).sum()),
        "ties": int((gaps == 0).sum()),
        "gap": mean,
        "interval": [mean - reach, mean + reach],
    }


def _frames(experiment: Experiment, tracks: list[Track]) -> Iterator[Json]:
    runs, cells = experiment.settings.runs, experiment.cells(RESOLUTION)
    for run, due in paced(runs):
        sample = rerun_sample(experiment.dataset, run)
        for track in list(tracks):
            try:
                track.run(sample, run, cells)
            except Refusal:
                tracks.remove(track)  # its panel already says why
        if not due:
            continue
        panels = [
            {"place": track.entry.place, "errors": list(track.errors), "new_grids": track.unsent}
            | (_decomposition(track, experiment) if run else {})
            for track in tracks
        ]
        pairs = [
            {"first": first.entry.place, "second": second.entry.place} | paired(first.errors, second.errors)
            for first, second in permutations(tracks if run else [], 2)
        ]
        for track in tracks:
            track.unsent = []
        yield {"done": run + 1, "total": runs, "panels": panels, "pairs": pairs}


def stability(experiment: Experiment) -> Iterator[Json]:
    entries = usable_entries(experiment)
    planes = len(experiment.dataset.train.targets)
    # Every run's map is sent to the page; this charge bounds the download.
    each = sum(entry.seconds(RESOLUTION**2) + 0.02 * planes for entry in entries)
    check_budget(experiment.settings.runs * each, "runs", "detail.lower_runs")
    return _frames(experiment, [Track(entry) for entry in entries])
