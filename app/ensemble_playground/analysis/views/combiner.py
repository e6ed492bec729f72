"""What a blend or a stack sees: points placed by two members' scores."""

from dataclasses import replace

import numpy as np
from typing_extensions import TypedDict

from ...core.messages import Message, Refusal
from ...core.packing import Packed
from ...core.points import Frame, Grid
from ...ensembles.held_out import HeldOut
from ...experiment import Experiment
from ..encoding.pictures import MOST_DRAWN, Dots, dots, picture
from .members import chosen_member

RESOLUTION = 80
MARGIN = 0.06
NEEDS = "combiner"


class CombinerView(TypedDict):
    names: list[Message]
    pair: list[int]
    rows: str  # which points are shown: a value of `weights_from`, or "unseen"
    frame: list[float]
    grid: Packed
    points: Dots


def combiner_view(experiment: Experiment) -> CombinerView:
    panel_run, dataset, settings = experiment.focused(NEEDS), experiment.dataset, experiment.settings
    model = panel_run.model
    if NEEDS not in model.can_show:
        raise Refusal.of("focus", "detail.no_combiner")
    if len(model.members) < 2:
        raise Refusal.of("pair", "detail.one_member")
    # A uniform blend holds nothing out, so it is shown on points that no member has seen.
    unseen = (dataset.test if len(dataset.test) else dataset.train).take(slice(MOST_DRAWN))
    held = model.held_out or HeldOut(model.members.scores(unseen.points), unseen)
    pair = [chosen_member(model, number, "pair") for number in settings.pair or ()]
    pair = pair or np.flatnonzero(held.best(2)).tolist()
    members, channels, rows = held.scores.shape
    channel = experiment.score_channel
    shown = held.scores[pair, channel]
    low, high = (0.0, 1.0) if dataset.classes else (float(shown.min()), float(shown.max()))
    low, high = min(low, float(shown.min())), max(high, float(shown.max()))
    margin = MARGIN * (high - low) or 1.0
    ends = np.array([low - margin, high + margin] * 2)
    cells = Grid(*Frame(*ends).centres(RESOLUTION if members * channels <= 400 else RESOLUTION // 2))

    # The scores that are not on an axis take their best straight-line guess from the two that are.
    known = np.vstack([shown, np.ones(rows)])
    slopes = np.linalg.lstsq(known.T, held.scores.reshape(-1, rows).T, rcond=None)[0]
    scores = (slopes.T @ np.vstack([cells.coordinates, np.ones(cells.count)])).reshape(members, channels, -1)
    scores[pair, channel] = cells.coordinates
    return {
        "names": list(map(model.member_name, range(members))),
        "pair": [index + 1 for index in pair],
        "rows": panel_run.panel.weights_from if model.held_out else "unseen",
        "frame": dataset.target.to_units(ends).tolist(),
        "grid": picture(model.merge(scores), replace(dataset, dimensions=2)),
        "points": dots(shown[:, :MOST_DRAWN], held.sample.y[:MOST_DRAWN], dataset.classes),
    }
