"""A few small maps for every panel, which show what it is made of."""

from contextlib import suppress

import numpy as np
from typing_extensions import TypedDict

from ...core.memo import Memo
from ...core.messages import Message, Refusal, catalogue
from ...core.packing import Packed
from ...core.points import Points
from ...ensembles.base import Ensemble
from ...experiment import Experiment, PanelRun
from ...learners.base import Learner
from ..encoding.pictures import picture
from .members import THUMBNAIL, opinions

TILES = 5


class Tile(TypedDict):
    number: int  # of the member or, in a running sum, of the last round that it includes
    name: Message
    label: Message  # short enough to stand under a small map
    weight: float | None
    grid: Packed


class Strip(TypedDict):
    tiles: list[Tile]
    is_running_sum: bool


class Strips(TypedDict):
    strips: list[Strip | None]  # None for a panel that has no model


_strips: Memo[Strip] = Memo(2)


def _short(name: Message) -> Message:
    """A learner's name without its own settings, and abbreviated where there is a way to."""
    if isinstance(inner := name.values.get("name"), Message):
        number = name.values.get("number")
        return Message("title.numbered", name=_short(inner), number=number) if number else _short(inner)
    key = f"short.{name.key.partition('.')[2]}"
    return Message(key) if key in catalogue("en") else name


def _name(panel_run: PanelRun, index: int) -> Message:
    """Such as "Tree 3", which tells a newcomer more than "Member 3"."""
    model = panel_run.model
    if model.names:
        return model.names[index]
    # A method that names no learner grows trees.
    named = [part for part in panel_run.method.parts() if isinstance(part, Learner) and part.spec]
    kind = named[0].kind(panel_run.dataset.classes) if named else Message("learner.tree")
    return Message("title.numbered", name=kind, number=index + 1) if len(model.members) > 1 else kind


def _shown_members(model: Ensemble) -> list[int]:
    """The first few or, of members that were weighed all at once, those that count most."""
    if model.grows:
        return model.in_use[:TILES]
    return sorted(sorted(model.in_use, key=lambda index: -abs(model.member_weight(index) or 0))[:TILES])


def _members(panel_run: PanelRun, cells: Points) -> list[Tile]:
    model, shown = panel_run.model, _shown_members(panel_run.model)
    is_roomy = max(shown) + 1 < 10  # a label has no room for a name and two digits
    return [
        {
            "number": index + 1,
            "name": _name(panel_run, index),
            "label": _short(_name(panel_run, index))
            if is_roomy
            else Message("strip.number", number=index + 1),
            "weight": model.member_weight(index),
            "grid": picture(opinions(model, index, cells), panel_run.dataset),
        }
        for index in shown
    ]


def _running_sums(panel_run: PanelRun, cells: Points) -> list[Tile]:
    """A correction means little by itself. Early rounds change most, so the sizes grow geometrically."""
    model, rounds = panel_run.model, len(panel_run.model.members)
    sizes = sorted({round(size) for size in np.geomspace(1, rounds, TILES)})
    return [
        {
            "number": size,
            "name": Message("view.first_members", size=size, all=rounds),
            "label": Message("strip.round"),
            "weight": None,
            "grid": picture(scores, panel_run.dataset),
        }
        for size, scores in zip(sizes, model.staged(cells, sizes), strict=True)
    ]


def _strip(panel_run: PanelRun, experiment: Experiment) -> Strip | None:
    def draw() -> Strip:
        sums = panel_run.model.corrects
        tiles = (_running_sums if sums else _members)(panel_run, experiment.cells(THUMBNAIL))
        panel_run.release()
        return {"tiles": tiles, "is_running_sum": sums}

    with suppress(Refusal):
        panel_run.check()
        return _strips.get((panel_run.key, experiment.window), draw)
    return None


def strips(experiment: Experiment) -> Strips:
    return {"strips": [_strip(panel_run, experiment) for panel_run in experiment.panel_runs]}
