"""The stops of a lesson's view: its menu of panels, its members, its rounds and so on."""

import itertools
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ..analysis.view_table import VIEW_TABLE
from ..core.fields import spelled
from ..settings import Settings
from .choosing import MOST_COLUMNS
from .requests import VIEW_ASKERS

MOST_CHOICES = 50  # of members or rounds
MOST_PAIRED = 5
SPOTS = 6  # along each side of the map, at which votes are recorded


class Extra(NamedTuple):
    """Something more that a reader can do on each of a lesson's screens."""

    stops: dict[str, Sequence[object]]
    routes: tuple[str, ...] = ()
    needed: bool = False  # whether the sliders give up stops to make room for it


def _counted(count: int, most: int = MOST_CHOICES) -> range:
    return range(1, min(count, most) + 1)


def _spots(frame: list[float]) -> list[str]:
    across, up = (np.linspace(low, high, 2 * SPOTS + 1)[1::2] for low, high in (frame[:2], frame[2:]))
    return [spelled((float(f"{x:.3g}"), float(f"{y:.3g}"))) for x in across for y in up]


def _own(view: str, result: Any, size: int, columns: int, names_play: bool) -> list[Extra]:
    controls = Settings.controls()
    pairs = itertools.product(_counted(size, MOST_PAIRED), repeat=2)
    by_view = {
        "members": [
            Extra({"member": _counted(size)}),
            Extra({"step": _counted(size, controls["step"]["high"])}, needed=names_play),
        ],
        "rounds": [Extra({"step": _counted(size)}, needed=True)],
        "tree": [Extra({"member": _counted(size)})],
        "votes": [Extra({"probe": _spots(result["data"]["frame"])}, needed=True)],
        "combiner": [Extra({"pair": list(pairs)})],
        "grow": [Extra({"rival": controls["rival"]["choices"]}, needed=True)],
        "stability": [Extra({"layer": controls["layer"]["choices"]}, needed=True)],
        "dependence": [Extra({"vary": range(min(columns, MOST_COLUMNS))})],
        "disagreement": [Extra({"versus": sorted(result["focus"]["members"])})],
    }
    return by_view.get(view, [])


def view_extras(settings: Settings, result: Any, columns: int, names_play: bool) -> list[Extra]:
    """From the last to be given up to the first. `result` is that of the lesson's link."""
    view, extras = settings.view, [Extra({}, ("strips",), needed=True)]
    places = result["focus"].get(view, result["focus"]["members"])
    if view == "curve" or any("focus" in asker.decided_by for asker in VIEW_ASKERS.get(view, ())):
        extras.append(Extra({"focus": sorted(places) if len(places) > 1 else []}))
    classes = len(result["data"]["classes"] or ())
    if classes > 2 and view in VIEW_TABLE and "score_class" in VIEW_TABLE[view].reads:
        extras.append(Extra({"score_class": _counted(classes)}))
    size = max((result["panels"][place - 1]["size"] for place in places), default=1)
    return [*extras, Extra({}, ("member",)), *_own(view, result, size, columns, names_play)]
