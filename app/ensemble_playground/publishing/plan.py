"""What to record: a link, the settings that move with their stops, and the routes."""

import itertools
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from ..analysis.theory.settings import TheorySettings
from ..analysis.view_table import WINDOW
from ..core.arrays import Json
from ..core.fields import AUTO, spelled
from ..core.messages import Refusal
from ..registry import BUILT_IN, Registry
from ..settings import DataSettings, Settings, ViewSettings
from .queries import Query, query_of, setting_of, settings_from

COMPARE_READS = (*WINDOW, "bayes")


def _checked(settings: Settings | TheorySettings, key: str, value: object, registry: Registry) -> str:
    """The value as the page will spell it."""
    if setting_of(key) not in settings.controls():
        raise Refusal.of(key, "publish.no_such_setting", setting=key)
    changed = settings_from(type(settings), query_of(settings) | {key: spelled(value)}, registry)
    return value_in(changed, key)


def value_in(settings: Settings | TheorySettings, key: str) -> str:
    """A panel's own value, or else the shared one."""
    return query_of(settings).get(key) or spelled(getattr(settings, setting_of(key)))


@dataclass(frozen=True)
class Plan:
    settings: Settings | TheorySettings
    stops: Mapping[str, tuple[str, ...]]  # by the link's key, and spelled as the link does
    routes: tuple[str, ...]
    page_routes: bool  # whether it also has the playground's maps, and what its views ask for

    @classmethod
    def of(
        cls,
        settings: Settings | TheorySettings,
        stops: Mapping[str, Iterable[object]],
        routes: Iterable[str] = (),
        registry: Registry = BUILT_IN,
        *,
        page_routes: bool = True,
    ) -> "Plan":
        """The link's own value joins each setting's stops. Numbers are put in order, with `auto` last."""
        checked = {}
        for key, values in stops.items():
            given = [_checked(settings, key, value, registry) for value in values]
            distinct = list(dict.fromkeys([*given, value_in(settings, key)] if given else []))
            if len(distinct) < 2:
                continue
            if settings.controls()[setting_of(key)]["kind"] in ("whole", "number"):
                distinct.sort(key=lambda stop: math.inf if stop == AUTO else float(stop))
            checked[key] = tuple(distinct)
        return cls(settings, checked, tuple(routes), page_routes and isinstance(settings, Settings))

    @property
    def page(self) -> str:
        return "playground" if isinstance(self.settings, Settings) else "theory"

    @property
    def link(self) -> Query:
        return query_of(self.settings)

    @property
    def limits(self) -> Json:
        """What the page needs to keep within the recording."""
        stops = {key: list(values) for key, values in self.stops.items()}
        return {"link": self.link, "stops": stops, "routes": list(self.routes)}

    @property
    def views(self) -> tuple[str, ...]:
        return self.stops.get("view") or (value_in(self.settings, "view"),)

    @property
    def screen_keys(self) -> list[str]:
        """The moving settings that change the maps. The data's come first, since all else is fitted on it."""
        views = ViewSettings.controls().keys() - set(COMPARE_READS)
        keys = [key for key in self.stops if key not in views] if self.page == "playground" else []
        return sorted(keys, key=lambda key: key not in DataSettings.controls())

    @property
    def screen_count(self) -> int:
        return math.prod(len(self.stops[key]) for key in self.screen_keys)

    def screens(self) -> Iterator[Query]:
        """Each link that has maps of its own. The Theory page is one screen."""
        return self.varied(self.link, self.screen_keys)

    def varied(self, query: Query, keys: Iterable[str]) -> Iterator[Query]:
        """The query with every combination of the stops of those keys that move."""
        moving = [key for key in dict.fromkeys(keys) if key in self.stops]
        for values in itertools.product(*(self.stops[key] for key in moving)):
            yield query | dict(zip(moving, values, strict=True))
