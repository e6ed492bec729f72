"""From settings and their data to fitted panels. Each stage is cached by the settings that it reads."""

from collections.abc import Hashable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from .core.lazy import cached_property
from .core.memo import Memo
from .core.messages import Message, Refusal
from .core.sample import Sample
from .core.scores import channels_for
from .crowd.saved import with_its_trees
from .data.dataset import Dataset
from .data.store import Store
from .data.table import Table
from .ensembles.base import Ensemble, Method
from .ensembles.crowd import Crowd
from .experiment_data import ExperimentData
from .learners.base import Job
from .model_settings import Panel
from .registry import BUILT_IN, Registry
from .settings import Settings
from .titles import Heading, headings

PANEL_SECONDS = 6.0  # estimated; a dearer panel is turned down before any work
LARGE_TABLE = 500_000  # training values, beyond which a panel may take twice as long

_models: Memo[Ensemble] = Memo(64, large_megabytes=160)


def _job(dataset: Dataset, cells: int) -> Job:
    rows, points = max(len(dataset.train), 1), sum(dataset.sizes.values())
    return Job(rows, dataset.classes, dataset.features, points, cells)


def _is_large(dataset: Dataset) -> bool:
    return len(dataset.train) * dataset.features > LARGE_TABLE


def _within_features(panel: Panel, features: int) -> Panel:
    """With the k in effect, so that no title names more features than the data has."""
    return panel.model_copy(update={"features": features}) if (panel.features or 0) > features else panel


@dataclass(frozen=True)
class PanelRun:
    """One panel of an experiment."""

    place: int  # counted from 1
    panel: Panel
    method: Method  # configured by the panel's settings
    registry: Registry
    dataset: Dataset
    cells: int
    has_bands: bool  # whether its map's cells cost as much as scattered points
    heading: Heading

    @cached_property
    def uses(self) -> list[str]:
        return self.method.uses()

    @cached_property
    def key(self) -> Hashable:
        return self.dataset.key, self.method.key()

    @property
    def title(self) -> Message:
        return self.heading.title

    def seconds(self, cells: int) -> float:
        job = _job(self.dataset, cells)
        return float(self.method.seconds(job._replace(points=job.points + cells) if self.has_bands else job))

    @cached_property
    def cost(self) -> float:
        return self.seconds(self.cells)

    def affordable(self) -> "PanelRun":
        """Itself or, if that would take too long, the dearest form of its method that would not."""
        if self.cost <= PANEL_SECONDS:
            return self
        job = _job(self.dataset, self.cells)  # whatever the axes, so that they never change the model
        forms = [(form, form.seconds(job)) for form in (self.method, *self.method.cheaper_forms(job))]
        limits = PANEL_SECONDS, PANEL_SECONDS * (1 + _is_large(self.dataset))
        in_time = (form for limit in limits for form, seconds in forms if seconds <= limit)
        return replace(self, method=next(in_time, self.method))

    @property
    def is_too_dear(self) -> bool:
        """A text axis gets time of its own, or choosing one would turn down a panel that has been fitted."""
        return self.cost > PANEL_SECONDS * (1 + _is_large(self.dataset) + self.has_bands)

    def check(self) -> None:
        """Raise a `Refusal` if this panel cannot be fitted in reasonable time."""
        if not len(self.dataset.train):
            raise Refusal.of("data", "note.no_points")
        if self.is_too_dear:
            raise Refusal.of("panels", "note.too_dear", rows=f"{len(self.dataset.train):,}")

    def fit(self, sample: Sample, run: int = 0) -> Ensemble:
        """Fit on any training set. Each rerun gets bootstraps of its own."""
        reseeded = {"model_seed": (self.panel.model_seed + run) % 2**32}
        if not run or isinstance(self.method, Crowd):  # which has no seed
            return self.method.fit(sample)
        method = self.registry.method(self.panel.model_copy(update=reseeded))
        return replace(self, method=method).affordable().method.fit(sample)

    @cached_property
    def model(self) -> Ensemble:
        self.check()
        return _models.get(self.key, lambda: self.fit(self.dataset.train))

    def release(self) -> None:
        """Leave its model to the cache, so that six large ones are not all in memory at once."""
        vars(self).pop("model", None)


def by_preference(sizes: Mapping[int, int]) -> list[int]:
    """Panels' places, given their numbers of members. A view opens on the first: an ensemble, if any."""
    return sorted(sizes, key=lambda place: sizes[place] == 1)


def usual_versus(places: Iterable[int], focus: int) -> int | None:
    return min((place for place in places if place != focus), default=None)


class Experiment(ExperimentData):
    """The data, with the panels that are fitted on it."""

    def __init__(
        self,
        settings: Settings,
        table: Table | None = None,
        store: Store | None = None,
        registry: Registry = BUILT_IN,
    ) -> None:
        settings.check_names(registry)
        super().__init__(settings, table, store)
        self.registry = registry

    def changed(self, **values: object) -> "Experiment":
        return Experiment(self.settings.changed(**values), self.given, self.store, self.registry)

    def _method(self, panel: Panel) -> Method:
        method = self.registry.method(panel)
        return with_its_trees(method, self) if isinstance(method, Crowd) else method

    @cached_property
    def panel_runs(self) -> list[PanelRun]:
        dataset, cells = self.dataset, self.settings.resolution**self.dataset.dimensions
        places, has_bands = range(1, len(self.settings.panels) + 1), self.plane.has_bands
        panels = [_within_features(self.settings.panel(place), dataset.features) for place in places]
        methods = list(map(self._method, panels))
        named = zip(
            panels, methods, headings(self.settings, panels, methods, self.dataset.classes), strict=True
        )
        return [
            PanelRun(place, panel, method, self.registry, dataset, cells, has_bands, heading).affordable()
            for place, (panel, method, heading) in enumerate(named, 1)
        ]

    def _panel_run(self, setting: str, place: int) -> PanelRun:
        if place > len(self.panel_runs):
            raise Refusal.of(setting, "refusal.no_such_panel", setting=setting, panels=len(self.panel_runs))
        return self.panel_runs[place - 1]

    def offering(self, need: str) -> dict[int, int]:
        """The number of members of each panel that can show this, by place."""
        sizes = {}
        for panel_run in self.panel_runs:
            with suppress(Refusal):
                if need in panel_run.model.can_show:
                    sizes[panel_run.place] = len(panel_run.model.members)
        return sizes

    def focused(self, need: str) -> PanelRun:
        """The panel that `focus` names, or else the usual one of those that can show this."""
        return self._panel_run("focus", self.settings.focus or [*by_preference(self.offering(need)), 1][0])

    @cached_property
    def focus(self) -> PanelRun:
        """For the views that suit any panel."""
        return self.focused("members")

    @property
    def versus(self) -> PanelRun:
        place = self.settings.versus or usual_versus(self.offering("members"), self.focus.place)
        return self._panel_run("versus", place or 1)

    @property
    def score_channel(self) -> int:
        """The channel of the scores that `score_class` chooses."""
        return min(self.settings.score_class, channels_for(self.dataset.classes)) - 1

    @property
    def seconds(self) -> float:
        """The estimated time to draw every panel that will be drawn."""
        return sum(panel_run.cost for panel_run in self.panel_runs if not panel_run.is_too_dear)
