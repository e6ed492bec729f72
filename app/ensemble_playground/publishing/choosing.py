"""From a link, and what its publisher asks for, to a plan."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import cast

from ..analysis.view_table import VIEW_TABLE
from ..compare import comparison
from ..core.fields import AUTO, shortened
from ..core.lazy import cached_property
from ..core.messages import Refusal
from ..crowd.saved import crowds_named
from ..ensembles.base import MOST_MEMBERS
from ..experiment import Experiment
from ..settings import SWEEPABLE, VIEWS, DataSettings, Settings, ViewSettings
from .plan import Plan, value_in
from .queries import setting_of, settings_from
from .stops import round_stops

NONE, ALL = "none", "all"
MOST_SLIDERS, MOST_STOPS = 4, 101
STOPS = 12
FINE_STOPS = {"noise": 21, "label_noise": 11, "outliers": 11}
MOST_ROUNDS = 20  # that the Rounds view can step through
MOST_COLUMNS = 12  # in the menu of the Dependence view
TELLING = ("trees", "noise", "depth")
UNTELLING = ("n", "classes", "test_size")  # a link that moves these is seldom about them
# Of the view's settings: how the page looks, and what its views are looking at.
KEPT = {
    *("theme", "title", "embed", "present", "points", "layer"),
    *("focus", "versus", "member", "step", "probe", "pair", "sweep", "bayes"),
    *(name for view in VIEW_TABLE.values() for name in view.reads),
}
OWN_TABLE = "0" * 32  # in place of its id, with which a server hands out all of it
SLIDER = re.compile(r"([\w.]+)(?::([0-9]{1,9})|=(.+))?")


@dataclass(frozen=True)
class Wishes:
    """What is not given is chosen from the link."""

    sliders: Sequence[str] = ()  # each is `noise`, `noise:11` or `noise=0,0.2,0.5`; or `none` alone
    views: Sequence[str] = ()  # or `all` alone
    play: bool = False  # whether Play and the small maps work

    @classmethod
    def read(cls, sliders: Sequence[str], views: str, play: bool) -> "Wishes":
        """`views` is a comma-separated list."""
        return cls(sliders, [view for each in views.split(",") if (view := each.strip().lower())], play)


def _refusal(key: str, /, **values: object) -> Refusal:
    return Refusal.of("publish", f"publish.{key}", **values)


def _anonymous(experiment: Experiment) -> Experiment:
    """The same screen, from settings that name neither a student nor a table."""
    settings, rows = experiment.settings, experiment.selection
    seed = "split_seed" if rows else "seed"
    table = rows.whole if rows and (experiment.given or settings.data) else None
    changes = {seed: settings.personal(getattr(settings, seed)), "data": OWN_TABLE if table else ""}
    return Experiment(settings.changed(student="", **changes), table, experiment.store, experiment.registry)


class Offer:
    """What one experiment has that could be recorded."""

    def __init__(self, experiment: Experiment) -> None:
        if experiment.settings.tasks or experiment.settings.goal:
            raise Refusal.of("link", "tasks.needs_server")
        if experiment.settings.homework and not experiment.settings.student:
            raise _refusal("homework")
        self.experiment = _anonymous(experiment)
        self.settings, self._result = self.experiment.settings, comparison(self.experiment, grids=False)

    @cached_property
    def sliders(self) -> list[str]:
        """The link's keys that change something here."""
        keys = list(self._result["data_settings"])
        for run in self.experiment.panel_runs:
            own = self.settings.overrides.get(run.place, {})
            keys += [f"p{run.place}.{name}" if name in own else name for name in run.uses]
        if self.experiment.dataset.features < 2:
            keys = [key for key in keys if setting_of(key) != "features"]
        seeds = ["seed" if self._result["data"]["generated"] else "split_seed"]
        found = [key for key in dict.fromkeys(keys) if setting_of(key) in SWEEPABLE]
        return found + ([] if self._result["data"]["is_drawing"] else seeds)

    @cached_property
    def views(self) -> list[str]:
        """Those that have something to show, as the page's tabs decide it, and the link's own."""
        result = self._result
        needs = dict.fromkeys(("confusion", "calibration", "margins"), bool(result["data"]["classes"])) | {
            "weights": any(panel.get("members") for panel in result["panels"]),
            "disagreement": all(result["versus"]),
        }
        return [
            view
            for view in VIEWS
            if view == self.settings.view or (result["focus"].get(view, True) and needs.get(view, True))
        ]

    def usual_sliders(self) -> list[str]:
        """Two of them: the first that the link has moved, and then the usual ones."""
        withheld = {*self.settings.lock, *self.settings.hide}
        if crowds_named(self.settings):  # whose trees would be gone at every other stop
            withheld |= DataSettings.controls().keys()
        free = [key for key in self.sliders if key in SWEEPABLE and key not in withheld]
        moved = [key for key in free if key in self.settings.query and key not in (*UNTELLING, *TELLING)]
        others = sorted(free, key=lambda key: key in DataSettings.controls())
        best = list(dict.fromkeys([*moved[:1], *(key for key in TELLING if key in free), *others]))[:2]
        return [key for key in self.sliders if key in best]

    def usual_views(self) -> list[str]:
        """The link's own, and those that are drawn from the maps' answer and so cost nothing."""
        free = (
            ()
            if {"views", "view"} & {*self.settings.hide, *self.settings.lock}
            else VIEWS - VIEW_TABLE.keys()
        )
        return [view for view in self.views if view == self.settings.view or view in free]

    def stops(self, key: str, count: int | None = None) -> list[object]:
        name = setting_of(key)
        control = Settings.controls().get(name)
        if not control:
            raise _refusal("no_such_setting", setting=shortened(key))
        if control["kind"] == "flag":
            return [False, True]
        if control["kind"] not in ("whole", "number"):
            raise _refusal("needs_values", setting=key)
        ceiling = self.experiment.dataset.features if name == "features" else None
        return round_stops(
            control, count or FINE_STOPS.get(name, STOPS), value_in(self.settings, key), ceiling
        )

    def _slider(self, wish: str) -> tuple[str, list[object]]:
        if not (found := SLIDER.fullmatch(wish.strip().lower())):
            raise _refusal("bad_slider", slider=shortened(wish))
        key, count, values = found[1], found[2] and int(found[2]), found[3] and found[3].split(",")
        control = Settings.controls().get(setting_of(key))
        if control and not _is_recordable(key, self.settings):
            raise _refusal("cannot_move", setting=key)
        own = [f"p{run.place}.{name}" for run in self.experiment.panel_runs for name in run.uses]
        if control and setting_of(key) in SWEEPABLE and key not in (*self.sliders, *own):
            raise _refusal("idle", setting=key, sliders=", ".join(self.sliders))
        if not 2 <= (len(values) + 1 if values else STOPS if count is None else int(count)) <= MOST_STOPS + 1:
            raise _refusal("stop_count", setting=key, most=MOST_STOPS)
        return key, list(values) if values else self.stops(key, int(count or 0))

    def _chosen_views(self, wishes: Sequence[str]) -> list[str]:
        if list(wishes) == [ALL]:
            return self.views
        if lacking := [view for view in wishes if view not in self.views]:
            raise _refusal("no_such_view", view=shortened(lacking[0]), views=", ".join(self.views))
        return [view for view in self.views if view in wishes] or self.usual_views()

    def _view_stops(self, views: list[str], play: bool) -> dict[str, Iterable[object]]:
        """The menus and buttons inside these views, where all their choices are few enough to record."""
        places = [AUTO, *range(1, len(self.settings.panels) + 1)]
        stops: dict[str, Iterable[object]] = {"view": views, "focus": places, "versus": places}
        read = {name for view in views if view in VIEW_TABLE for name in VIEW_TABLE[view].reads}
        if "score_class" in read and (classes := len(self._result["data"]["classes"] or ())) > 2:
            stops["score_class"] = range(1, classes + 1)
        if "vary" in read and len(columns := self.experiment.dataset.columns) <= MOST_COLUMNS:
            stops["vary"] = [AUTO, *(column.number for column in columns)]
        if "stability" in views:
            stops["layer"] = Settings.controls()["layer"]["choices"]
        if "rounds" in views:
            stops["step"] = [AUTO, *range(1, max(MOST_ROUNDS, self.settings.step or 0) + 1)]
        elif play and "members" in views:
            stops["step"] = [AUTO, *range(1, MOST_MEMBERS + 1)]
        if "step" in stops and self.settings.member:  # stepping lets go of the member
            stops["member"] = [AUTO, 1]
        return stops

    def _opening(self, sliders: list[str], views: list[str]) -> Settings:
        """The recording is the lock now, and it holds no lesson, pin or homework."""
        own = {key: value_in(self.settings, key) for key in sliders if key != setting_of(key)}
        settings = cast(
            Settings, settings_from(Settings, self.settings.query | own, self.experiment.registry)
        )
        shown = {*sliders, *map(setting_of, sliders), *(["views", "view"] if len(views) > 1 else [])}
        left_out = ViewSettings.controls().keys() - KEPT
        kept = {name: value for name, value in settings.given().items() if name not in left_out}
        return Settings(**kept).changed(
            hide=tuple(name for name in settings.hide if name not in shown),
            view=settings.view if settings.view in views else views[0],
        )

    def plan(self, wishes: Wishes) -> Plan:
        asked = [] if list(wishes.sliders) == [NONE] else wishes.sliders or self.usual_sliders()
        if len(asked) > MOST_SLIDERS:
            raise _refusal("too_many_sliders", most=MOST_SLIDERS)
        sliders, views = dict(map(self._slider, asked)), self._chosen_views(wishes.views)
        settings = self._opening(list(sliders), views)
        routes = ["glossary", "strips", *(["member", "playback"] if wishes.play else [])]
        stops = {**self._view_stops(views, wishes.play), **sliders}
        return Plan.of(settings, stops, routes, self.experiment.registry)


def _is_recordable(key: str, settings: Settings) -> bool:
    """Whether the page has a control for it that can keep to a list of values."""
    name = setting_of(key)
    if name in ("bayes", "member", "step", "runs", "sweep", "rival"):
        return True
    is_plain = Settings.controls()[name]["kind"] in ("whole", "number", "choice", "flag")
    is_computed = name not in ViewSettings.controls() and name not in ("x", "y")
    return is_plain and is_computed and not (name == "dataset" and settings.data)
