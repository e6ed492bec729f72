"""What the server would answer, from the functions behind its routes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from typing import Any, cast

from ..analysis.theory.settings import TheorySettings
from ..analysis.view_table import VIEW_TABLE
from ..compare import Comparison, comparison
from ..data.store import Store
from ..data.table import Table
from ..experiment import Experiment
from ..lessons.details import Details
from ..lessons.facts import Facts, playground_facts, theory_facts
from ..lessons.glossary import glossary
from ..lessons.lesson import Lesson
from ..registry import BUILT_IN, Registry
from ..settings import Settings
from ..web.teaching_routes import THEORY_VIEWS
from .queries import Query, settings_from

# A whole answer is one frame. Most are computed once for all languages, since they hold messages.
FramesIn = Callable[[str], list[Any]]


def _comparison(experiment: Experiment) -> Comparison:
    """Columns that no model sees go unnamed."""
    result = comparison(experiment)
    if (names := result["data"]["table_columns"]) and (rows := experiment.selection):
        result["data"]["table_columns"] = [
            name if at in rows.columns else "" for at, name in enumerate(names)
        ]
    return result


@dataclass(frozen=True)
class Source:
    """What a server has besides the request."""

    registry: Registry = BUILT_IN
    table: Table | None = None
    store: Store | None = None
    lessons: Mapping[str, Lesson] = field(default_factory=dict)

    def experiment(self, query: Query) -> Experiment:
        settings = cast(Settings, settings_from(Settings, query, self.registry))
        return Experiment(settings, self.table, self.store, self.registry)

    @cached_property
    def _facts(self) -> Callable[[str, tuple[tuple[str, str], ...]], Facts]:
        """A lesson's steps and languages share them."""

        @lru_cache(maxsize=128)
        def facts(page: str, pairs: tuple[tuple[str, str], ...]) -> Facts:
            if page == "theory":
                found = theory_facts(TheorySettings.from_query(dict(pairs)))
            else:
                found = playground_facts(self.experiment(dict(pairs)))
            return {name: cache(fact) for name, fact in found.items()}

        return facts

    def _lesson_step(self, query: Query) -> FramesIn:
        lesson, stage = self.lessons[query["lesson"]], int(query.get("stage", 1))
        facts = self._facts(lesson.page, tuple(pair for pair in query.items() if pair[0] != "stage"))
        return lambda language: [lesson.step(stage, facts, language)]

    def _computed(self, route: str, query: Query) -> list[Any]:
        if route in THEORY_VIEWS:
            return [THEORY_VIEWS[route](TheorySettings.from_query(query))]
        view = VIEW_TABLE.get(route)
        found: Any = (view.compute if view else _comparison)(self.experiment(query))
        return [found | {"ignored": []}] if isinstance(found, dict) else list(found)

    def answer(self, route: str, query: Query) -> FramesIn:
        """This, or the function that it returns, may raise a `Refusal`."""
        if route == "lesson":
            return self._lesson_step(query)
        if route == "lesson-details":
            details = self.lessons[query["lesson"]].details or Details(text={"en": ""})
            return lambda language: [details.shown(language)]
        if route == "lessons":
            return lambda language: [[lesson.listing(language) for lesson in self.lessons.values()]]
        if route == "glossary":
            return lambda language: [glossary(language)]
        frames = self._computed(route, query)
        return lambda _: frames
