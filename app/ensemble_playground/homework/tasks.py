"""One task of an assignment: where it starts, what may change, and whether a screen meets its goal."""

import re
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..analysis.theory.settings import TheorySettings
from ..core.messages import Message, Refusal
from ..core.pacing import checkpoint
from ..data.bundled import BUNDLED
from ..data.store import Store
from ..data.table import Table
from ..experiment import Experiment
from ..lessons.facts import playground_facts, theory_facts
from ..lessons.language import MISFITS, Reader, as_text, compiled
from ..lessons.lesson import Lesson
from ..lessons.parts import wording
from ..registry import BUILT_IN, Registry
from ..settings import PageSettings, Settings
from .goals import HAND, Outcome, outcomes, read_goal, subjects_of
from .links import Values, query_of, screen_in, values_in
from .locks import LOCKABLE, MODEL, free_keys, held

THEORY = TheorySettings.controls().keys() - PageSettings.controls().keys()
COMPARISON = re.compile(r"( (?:[<>]=?|[=!]=|and|or|not in|in|is not|is) )")

# A class's screens are much alike, and each is read several times.
_settings_at = lru_cache(maxsize=256)(Settings.from_link)


@dataclass(frozen=True)
class Sources:
    """What a link may name."""

    lessons: Mapping[str, Lesson]
    registry: Registry = BUILT_IN
    store: Store | None = None
    table: Table | None = None  # shared data that is not in this store


class Goal(NamedTuple):
    """As a student is told it."""

    words: str | Message
    outcome: Outcome


class Task(ABC):
    id: str  # its lesson's, or empty
    page = "playground"
    start: Values
    free: set[str]
    conditions: list[str]
    key: Hashable  # equal for tasks that draw the same data

    def __init__(self, sources: Sources) -> None:
        self.sources = sources

    @abstractmethod
    def title(self, language: str) -> str: ...

    @abstractmethod
    def outcomes(self, screen: Values, student: str) -> list[Outcome]:
        """One for each condition."""

    @abstractmethod
    def goals(self, screen: Values, student: str, language: str) -> list[Goal]: ...

    def is_met(self, screen: Values, student: str) -> bool:
        return all(outcome.met for outcome in self.outcomes(screen, student))

    @property
    def seed(self) -> str:
        """The setting that draws its data."""
        return "split_seed" if "data" in self.start or self.start.get("dataset") in BUNDLED else "seed"

    def settings(self, screen: Values, student: str = "") -> Settings:
        return _settings_at(f"?{query_of(screen | {'student': student})}", self.sources.registry)

    def experiment(self, screen: Values, student: str) -> Experiment:
        checkpoint()
        settings, sources = self.settings(screen, student), self.sources
        table = sources.table if sources.table and sources.table.id == settings.data else None
        experiment = Experiment(settings, table, sources.store, sources.registry)
        _ = experiment.dataset  # data that cannot be had is a refusal, and not a goal that is missed
        return experiment

    def seconds(self, screen: Values, student: str) -> float:
        """The estimated time to judge it."""
        panel_runs = self.experiment(screen, student).panel_runs if self.page == "playground" else []
        return sum(each.seconds(0) for each in panel_runs if not each.is_too_dear)

    def tidied(self, screen: Values) -> Values:
        """In one spelling, without defaults. A value that cannot be used is refused."""
        if self.page == "theory":
            return screen_in(TheorySettings.from_query(screen).differences())
        return screen_in(self.settings(screen).query)

    def held(self, start: Values, screen: Values) -> tuple[Values, list[str]]:
        return held(start, self.tidied(screen), self.free, THEORY if self.page == "theory" else LOCKABLE)


def _personal(screen: Values) -> Values:
    """A drawing would keep one split, and give every student the same numbers."""
    return screen | {"reshuffle": "true"} if screen.get("data") else screen


def _sides(condition: str) -> list[str]:
    """Its expressions, with the comparisons between them. One inside brackets is part of its expression."""
    parts = [""]
    for piece in COMPARISON.split(condition):
        is_open = sum(map(parts[-1].count, "([")) > sum(map(parts[-1].count, ")]"))
        parts[-1:] = [parts[-1] + piece] if is_open else [parts[-1], piece]
    return parts


def _with_numbers(condition: str, reader: Reader) -> str:
    def value(side: str) -> str:
        with suppress(*MISFITS):
            if compiled(source := f"{{{{ {side} }}}}")[1]:
                return re.sub(
                    r"\d+\.\d{5,}(e-?\d+)?", lambda long: f"{float(long[0]):.5g}", reader.text(source)
                )
        return side

    return "".join(side if COMPARISON.fullmatch(side) else value(side) for side in _sides(condition))


class LessonTask(Task):
    """A lesson's challenge. Its data stays, but for what its control and its solution name."""

    def __init__(
        self, lesson: Lesson, terms: PageSettings, sources: Sources, screen: Values | None = None
    ) -> None:
        super().__init__(sources)
        self.id, self.page, self.lesson = lesson.id, lesson.page, lesson
        own = values_in(lesson.query())
        self.start = self.tidied(_personal(screen_in(own)) if screen is None else screen)
        self.solution, self.conditions = values_in(f"?{lesson.challenge.solution}"), lesson.challenge.goal
        offered = [*(THEORY - {"seed"} if self.page == "theory" else MODEL), *self.solution]
        self.free = free_keys(
            offered, [lesson.explore.control], self.start, terms, PageSettings.from_query(own)
        )
        self.key = lesson.challenge.model_dump_json(), str(self.start), frozenset(self.free), sources.registry

    def title(self, language: str) -> str:
        return wording(self.lesson.title, language)

    def _reader(self, screen: Values, student: str, language: str = "en") -> Reader:
        if self.page == "theory":
            return Reader(theory_facts(TheorySettings.from_query(screen)), language)
        return Reader(playground_facts(self.experiment(screen, student)), language)

    def _holds(self, reader: Reader) -> bool:
        with suppress(*MISFITS):
            return reader.holds(self.conditions)
        return False

    def is_met(self, screen: Values, student: str) -> bool:
        return self._holds(self._reader(screen, student))

    def outcomes(self, screen: Values, student: str) -> list[Outcome]:
        reader = self._reader(screen, student)

        def outcome(condition: str) -> Outcome:
            with suppress(*MISFITS):
                return Outcome(bool(reader.text(as_text(condition))), _with_numbers(condition, reader))
            return Outcome(False, "")

        return list(map(outcome, self.conditions))

    def goals(self, screen: Values, student: str, language: str) -> list[Goal]:
        """The challenge's own words, which have its numbers. Its conditions can give the answer away."""
        reader = self._reader(screen, student, language)
        words: str | Message = Message("lesson.off_track")
        with suppress(*MISFITS):
            words = reader.text(wording(self.lesson.challenge.text, language))
        return [Goal(words, Outcome(self._holds(reader), ""))]


class WrittenTask(Task):
    """A teacher's own challenge. Unless `free` says what may change, that is the models' settings."""

    id = ""

    def __init__(self, terms: PageSettings, sources: Sources, screen: Values) -> None:
        super().__init__(sources)
        self.goal, self.start = read_goal(terms.goal), self.tidied(_personal(screen))
        self.conditions, subjects = list(map(str, self.goal)), subjects_of(self.goal)
        self.is_by_hand = HAND in subjects
        self.places = [int(subject[1:]) for subject in subjects if subject != HAND]
        panels = len(self.settings(self.start).panels)
        if max(self.places, default=0) > panels:
            raise Refusal.of("goal", "refusal.no_such_panel", setting="goal", panels=panels)
        if unknown := [key for key in terms.free if key not in free_keys([], LOCKABLE, {})]:
            raise Refusal.of("free", "tasks.unknown_setting", name=unknown[0])
        if self.is_by_hand:
            self.start["view"] = "grow"
        self.free = free_keys([] if terms.free else MODEL, terms.free, self.start, terms)
        self.key = self.goal, str(self.start), frozenset(self.free), sources.registry

    def title(self, language: str) -> str:
        return Message("lesson.challenge").text(language)

    def outcomes(self, screen: Values, student: str) -> list[Outcome]:
        return outcomes(self.goal, self.experiment(screen, student))

    def goals(self, screen: Values, student: str, language: str) -> list[Goal]:
        experiment = self.experiment(screen, student)
        found = zip(self.goal, outcomes(self.goal, experiment), strict=True)
        return [Goal(condition.words(experiment.dataset.classes), outcome) for condition, outcome in found]
