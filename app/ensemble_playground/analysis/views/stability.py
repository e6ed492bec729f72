"""Retrain every panel on many training sets, and split its squared loss into bias², variance and noise."""

import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
from typing_extensions import TypedDict

from ...core.arrays import Floats
from ...core.messages import Message, Refusal
from ...core.packing import Packed
from ...core.points import Points
from ...core.sample import Sample
from ...core.scores import winners
from ...experiment import Experiment, PanelRun
from ..encoding.pictures import picture, values_picture
from ..measuring.ideal import RESOLUTION, ideal_cells, ideal_scores
from ..measuring.luck import Gap, RowGaps, paired
from ..measuring.reruns import Moments, Trial, check_budget, paced, rerun_sample, usable_panel_runs


class LossMaps(TypedDict):
    variance: Packed
    bias: Packed | None


class Decomposition(TypedDict, total=False):
    """From the second run on."""

    bias: float
    variance: float
    noise: float | None
    loss: float
    measured: float
    flips: float | None
    maps: LossMaps


class PanelStability(Decomposition):
    place: int
    errors: list[float]
    new_grids: list[Packed]


class PanelPair(Gap):
    first: int
    second: int


class LeftOut(TypedDict):
    place: int
    reason: Message


class StabilityFrame(TypedDict):
    done: int
    total: int
    rows: int
    panels: list[PanelStability]
    pairs: list[PanelPair]
    left_out: list[LeftOut]


class Track:
    """One panel's results over the runs so far."""

    def __init__(self, panel_run: PanelRun) -> None:
        self.panel_run, self.halves = panel_run, panel_run.dataset.source is None
        self.on_evaluation, self.on_cells = Moments(self.halves), Moments(self.halves)
        self.errors: list[float] = []
        self.losses: Floats = np.zeros(0)  # at the latest trial's test points, on the panel's own scale
        self.flips: list[float] = []  # disagreement between successive runs that share no rows
        self.previous: Floats | None = None
        self.unsent: list[Packed] = []

    def run(self, sample: Sample, trial: Trial, cells: Points) -> None:
        dataset, model = self.panel_run.dataset, self.panel_run.fit(sample, trial.run)
        scores, grid = model.score(dataset.evaluation.points), model.score(cells)
        self.on_evaluation.add(scores)
        self.on_cells.add(grid)
        losses = trial.losses(self.panel_run) if self.halves else trial.losses_of(scores)
        self.errors.append(trial.dataset.error_in_units(losses.mean()))
        self.losses = losses * (trial.dataset.target.spread / dataset.target.spread) ** 2
        if dataset.classes and self.previous is not None:
            self.flips.append(float(np.mean(winners(scores) != winners(self.previous))))
        self.previous = None if self.halves and trial.run % 2 else scores
        self.unsent.append(picture(grid, dataset))


def _decomposition(track: Track, experiment: Experiment) -> Decomposition:
    """The three parts add up to `loss`, which averages over the label noise at each point.

    `measured` uses the points' actual answers instead. With no generator, bias² and noise cannot
    be told apart: `bias` then holds both.
    """
    dataset, source = experiment.dataset, experiment.dataset.source
    unit = dataset.error_in_units(1)

    def total(squares: Floats) -> float:
        return float(squares.sum(axis=0).mean()) * unit

    def as_map(squares: Floats) -> Packed:
        return values_picture(squares.sum(axis=0, keepdims=True) * unit, dataset.dimensions)

    variance, off_answers = (
        total(track.on_evaluation.variance),
        total(track.on_evaluation.squared_bias(dataset.evaluation.targets)),
    )
    bias, noise, bias_map = off_answers, None, None
    if source:
        ideal = ideal_scores(dataset)[:, dataset.span("fresh")]
        bias = total(track.on_evaluation.squared_bias(ideal))
        noise = total(ideal * (1 - ideal)) if dataset.classes else source.noise**2
        bias_map = as_map(track.on_cells.squared_bias(ideal_cells(experiment)))
    return {
        "bias": bias,
        "variance": variance,
        "noise": noise,
        "loss": bias + variance + (noise or 0),
        "measured": variance + off_answers,
        "flips": float(np.mean(track.flips)) if track.flips else None,
        "maps": {"variance": as_map(track.on_cells.variance), "bias": bias_map},
    }


def _pairs(tracks: list[Track], row_gaps: dict[tuple[Track, Track], RowGaps]) -> Iterator[PanelPair]:
    for pair in combinations(tracks, 2):
        dataset = pair[0].panel_run.dataset
        shared = dataset.error_in_units(math.sqrt(row_gaps[pair].table_variance())) if row_gaps else 0.0
        for first, second in (pair, pair[::-1]):
            gap = paired(first.errors, second.errors, shared)
            yield {"first": first.panel_run.place, "second": second.panel_run.place, **gap}


def _frames(experiment: Experiment, tracks: list[Track]) -> Iterator[StabilityFrame]:
    runs, cells, dataset = experiment.settings.runs, experiment.cells(RESOLUTION), experiment.dataset
    row_gaps = (
        {} if dataset.source else {pair: RowGaps(len(dataset.rows)) for pair in combinations(tracks, 2)}
    )
    left_out: list[LeftOut] = []
    for run, due in paced(runs):
        trial = Trial.drawn(experiment, run)
        sample = trial.train if dataset.source else rerun_sample(dataset, run)
        for track in list(tracks):
            try:
                track.run(sample, trial, cells)
            except Refusal as refusal:
                tracks.remove(track)
                if not tracks:
                    raise
                left_out.append({"place": track.panel_run.place, "reason": refusal.reason})
        for first, second in combinations(tracks if row_gaps else [], 2):
            row_gaps[first, second].add(trial.dataset.rows[len(trial.train) :], second.losses - first.losses)
        if not due:
            continue
        panels: list[PanelStability] = [
            {
                "place": track.panel_run.place,
                "errors": list(track.errors),
                "new_grids": track.unsent,
                **(_decomposition(track, experiment) if run else Decomposition()),
            }
            for track in tracks
        ]
        for track in tracks:
            track.unsent = []
        yield {
            "done": run + 1,
            "total": runs,
            "rows": len(sample),
            "panels": panels,
            "pairs": list(_pairs(tracks, row_gaps)) if run else [],
            "left_out": left_out,
        }


def stability(experiment: Experiment) -> Iterator[StabilityFrame]:
    panel_runs = usable_panel_runs(experiment)
    planes = len(experiment.dataset.train.targets)
    # Every run's map is sent to the page; this charge bounds the download.
    each = sum(panel_run.seconds(RESOLUTION**2) + 0.02 * planes for panel_run in panel_runs)
    # A table's fit on half of its rows comes on top, within the slack of the estimates.
    check_budget(experiment.settings.runs * each, "runs", "detail.lower_runs")
    return _frames(experiment, [Track(panel_run) for panel_run in panel_runs])
