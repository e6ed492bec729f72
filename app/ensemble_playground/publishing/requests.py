"""The requests that the page makes on a screen. A browser test checks that none is missing."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache

from ..analysis.theory.settings import TheorySettings
from ..analysis.view_table import VIEW_TABLE
from ..core.arrays import Json
from ..settings import Settings, ViewSettings
from .plan import COMPARE_READS, Plan
from .queries import Query, setting_of

COMPUTED = tuple(name for name in Settings.controls() if name not in ViewSettings.controls())
LESSONS_READ = ("focus", "versus", "runs", "bayes", "cuts", "view", "sweep", "score_class", "step")
THEORY_READS = {
    "jury": ("voters", "accuracy", "correlation", "seed"),
    "real-jury": ("seed",),
    "bootstrap": ("size", "seed"),
    "losses": ("delta", "seed"),
    "weak-to-strong": ("rounds", "ring_noise", "seed"),
}


@dataclass(frozen=True)
class Screen:
    """A link, with the answers that the page has before it asks for more."""

    query: Query
    result: Json
    strips: list[Json | None]

    def number(self, key: str) -> int | None:
        value = self.query.get(key, "")
        return int(value) if value.isdigit() else None

    def focus(self, view: str = "members") -> int | None:
        places: list[int] = self.result["focus"][view]
        return self.number("focus") if self.number("focus") in places else next(iter(places), None)

    def within(self, key: str, focus: int) -> int:
        return min(self.number(key) or 1, int(self.result["panels"][focus - 1]["size"]))


Changes = dict[str, object]


@dataclass(frozen=True)
class Asker:
    """One part of the page that asks a route, with `changes` to the link. They depend on `decided_by`."""

    route: str
    decided_by: tuple[str, ...] = ()
    changes: Callable[[Screen], list[Changes]] = lambda _: [{}]


def _focused(
    route: str, more: Callable[[Screen, int], Changes | None] = lambda *_: {}, by: tuple[str, ...] = ()
) -> Asker:
    """For a view with a menu of panels. `more` gives its other changes, or None if it does not ask."""
    view = route if VIEW_TABLE[route].needs else "members"

    def changes(screen: Screen) -> list[Changes]:
        focus = screen.focus(view)
        others = more(screen, focus) if focus else None
        return [] if others is None else [{"focus": focus, **others}]

    return Asker(route, ("focus", *by), changes)


def _member(screen: Screen, focus: int) -> Changes:
    return {"member": screen.within("member", focus)}


def _versus(screen: Screen, focus: int) -> Changes | None:
    chosen = screen.number("versus")
    is_offered = chosen != focus and chosen in screen.result["focus"]["members"]
    versus = chosen if is_offered else screen.result["versus"][focus - 1]
    return {"versus": versus} if versus else None


def _pair(screen: Screen, focus: int) -> Changes:
    size, numbers = screen.result["panels"][focus - 1]["size"], screen.query.get("pair", "auto")
    within = [str(min(int(number), size)) for number in numbers.split(",") if number.isdigit()]
    return {"pair": ",".join(within) or "auto"}


def _probe(screen: Screen, _: int) -> Changes:
    """The centre of the cell that holds the link's spot, or else the map's middle."""
    frame, cells = screen.result["data"]["frame"], screen.number("resolution") or Settings().resolution
    given = screen.query.get("probe", "auto")
    centre = []
    for axis, (low, high) in enumerate((frame[:2], frame[2:])):
        value = (low + high) / 2 if given == "auto" else float(given.split(",")[axis])
        cell = math.floor(cells * (value - low) / (high - low))
        centre.append(low + (cell + 0.5) * (high - low) / cells if 0 <= cell < cells else value)
    return {"probe": ",".join(map(repr, centre))}


def _sweep(screen: Screen) -> list[Changes]:
    """The link's setting if it makes a difference here, or else the likeliest one that does."""
    used = {
        name
        for place, panel in enumerate(screen.result["panels"], 1)
        for name in panel["uses"]
        if f"p{place}.{name}" not in screen.query
    }
    if screen.result["data"]["feature_count"] < 2:
        used.discard("features")
    offered = [name for name in Settings.controls()["sweep"]["choices"] if name in used]
    offered += screen.result["data_settings"]
    wishes = (screen.query.get("sweep"), "noise", "depth", *offered)
    return [{"sweep": next(name for name in wishes if name in offered)}]


def _rival(screen: Screen) -> list[Changes]:
    is_veiled = "lesson" in screen.query and screen.query.get("stage", "1") == "1"
    return [{"rival": "none"} if is_veiled else {}]


def _tiles(screen: Screen) -> list[Changes]:
    return [
        {"focus": place, "member": tile["number"]}
        for place, strip in enumerate(screen.strips, 1)
        if strip and not strip["is_running_sum"]
        for tile in strip["tiles"]
    ]


def _growing(screen: Screen) -> list[Changes]:
    return [{"focus": place} for place, panel in enumerate(screen.result["panels"], 1) if panel.get("curve")]


def _lesson(screen: Screen) -> list[Changes]:
    return [{"step": "auto"} if "step" in screen.query and screen.query.get("view") != "rounds" else {}]


# A view that is not listed asks the route of its own name, if there is one, with the link as it is.
VIEW_ASKERS = {
    "members": [
        _focused("members"),
        _focused(
            "member", lambda at, focus: _member(at, focus) if at.number("member") else None, ("member",)
        ),
    ],
    "rounds": [_focused("rounds", lambda at, focus: {"step": at.within("step", focus)}, ("step",))],
    "votes": [_focused("votes", _probe, ("probe",))],
    "tree": [_focused("tree", _member, ("member",))],
    "grow": [Asker("grow", ("stage",), _rival)],
    "combiner": [_focused("combiner", _pair, ("pair",))],
    "disagreement": [_focused("disagreement", _versus, ("versus",))],
    "sweep": [Asker("sweep", ("sweep",), _sweep)],
    **{view: [_focused(view)] for view in ("importance", "dependence", "variance", "ambiguity")},
}
# Outside the views. Any other route is asked with the link as it is.
PAGE_ASKERS = {
    "member": Asker("member", ("focus", "member"), _tiles),
    "playback": Asker("playback", ("focus",), _growing),
    "lesson": Asker("lesson", (), _lesson),
}


def askers(plan: Plan) -> list[Asker]:
    """All that ask once the maps and the strips are there."""
    found = [PAGE_ASKERS.get(route, Asker(route)) for route in plan.routes if route != "strips"]
    for view in plan.views if plan.page_routes else ():
        found += VIEW_ASKERS.get(view, [Asker(view)] if view in VIEW_TABLE else [])
        if view == "members" and ("step" in plan.stops or "step" in plan.link):
            found.append(_focused("playback"))  # one answer has every step
    return found


@cache
def carried(route: str, page: str) -> tuple[str, ...]:
    """The settings that a request takes from the link."""
    if route == "lesson":
        own = TheorySettings.controls().keys() - ViewSettings.controls().keys()
        return ("lesson", "stage", *(sorted(own) if page == "theory" else (*COMPUTED, *LESSONS_READ)))
    if route == "compare" or route in VIEW_TABLE:
        return (*COMPUTED, *(VIEW_TABLE[route].reads if route in VIEW_TABLE else COMPARE_READS))
    return ("lesson",) if route == "lesson-details" else THEORY_READS.get(route, ())


def request(plan: Plan, route: str, link: Query, changes: Changes | None = None) -> Query:
    """With no setting at its default, as the page writes it."""
    names, controls = carried(route, plan.page), plan.settings.controls()
    query = {key: value for key, value in link.items() if setting_of(key) in names}
    query |= {key: str(value) for key, value in (changes or {}).items()}
    return {key: value for key, value in query.items() if value != controls.get(key, {}).get("default")}


def requests(plan: Plan, asker: Asker, screen: Screen) -> Iterator[Query]:
    """For every way that the settings of the view can stand on this screen."""
    read = (*carried(asker.route, plan.page), *asker.decided_by)
    for link in plan.varied(screen.query, (key for key in read if key not in plan.screen_keys)):
        for changes in asker.changes(Screen(link, screen.result, screen.strips)):
            yield request(plan, asker.route, link, changes)
