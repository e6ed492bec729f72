"""What to record of a lesson. It all follows from the lesson's file, so a teacher's own need nothing more.

The lesson's control and the settings of its solution become dials, and every combination of their stops is a
screen. A solution that changes the panels, or too many settings, is one variant of the link among decoys.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from urllib.parse import parse_qsl

from ..analysis.theory.settings import TheorySettings
from ..analysis.view_table import VIEW_TABLE
from ..compare import comparison
from ..core.arrays import Json
from ..core.messages import LANGUAGES, catalogue
from ..data.generators import GENERATORS
from ..lessons.lesson import STAGES, Lesson
from ..lessons.parts import wording
from ..settings import PageSettings, Settings
from .answers import Source
from .course_cuts import offered_trees
from .course_ladders import choice_ladders, number_ladders, numbers_in
from .course_views import Extra, view_extras
from .plan import Plan, value_in
from .queries import Query, query_of, setting_of, settings_from
from .requests import THEORY_READS

MOST_DIALS = 3
MOST_DATASETS = 3
RIVALS = 2
MOST_STOPS = {"playground": 27, "theory": 110}
MOST_SCREENS = {"playground": 96, "theory": 600}
MOST_TREES = 600  # that can be grown by hand, over all screens
MOST_SECONDS = 30  # of estimated fitting
SEED_BUTTONS = {"seed": "page.new_data", "split_seed": "page.new_split", "model_seed": "page.new_bootstrap"}
PLAIN_METHODS = ["tree", "bagging", "forest", "adaboost", "blending"]
PLAIN_LEARNERS = ["tree", "stump", "linear", "neighbours", "svm"]


@dataclass(frozen=True)
class Outline:
    plans: list[Plan]  # one for each variant
    variants: list[dict[str, str | None]]  # what each link says of the settings in which they differ
    dials: list[str]  # what the challenge offers, starting with the lesson's control

    @property
    def screen_count(self) -> int:
        return sum(plan.screen_count for plan in self.plans)

    @property
    def extras(self) -> object:
        """Outlines that agree in this cost the same for each screen."""
        plan = self.plans[0]
        return plan.routes, [(key, plan.stops[key]) for key in plan.stops if key not in plan.screen_keys]

    @property
    def limits(self) -> Json:
        return {"plans": [plan.limits for plan in self.plans], "variants": self.variants, "dials": self.dials}


class LessonStops:
    def __init__(self, lesson: Lesson, source: Source) -> None:
        self._lesson, self._source, self._random = lesson, source, Random(lesson.id)
        self._kind = TheorySettings if lesson.page == "theory" else Settings
        self._link = query_of(self._settings(dict(parse_qsl(lesson.query(f"lesson={lesson.id}")))))
        self._start = self._settings(self._link)
        self._solved = self._settings(self._link | dict(parse_qsl(lesson.challenge.solution.lower())))

        control, solved = lesson.explore.control, query_of(self._solved)
        changed = [
            key
            for key in self._link | solved
            if value_in(self._start, key) != value_in(self._solved, key)
            and key not in (control, "cuts", *PageSettings.controls())
        ]
        are_dials = len(changed) < MOST_DIALS and "panels" not in changed
        self._variants = [{}] if are_dials else self._variants_of(changed)
        seeds = [name for name, label in SEED_BUTTONS.items() if self._names(label) and name not in changed]
        dials = [control, *(changed if are_dials else ()), *(seeds if lesson.page == "playground" else ())]
        self._ladders = {key: self._ladders_of(key) for key in dict.fromkeys(dials)}
        self._extras = self._view_extras() if isinstance(self._start, Settings) else []

    def _settings(self, query: Query) -> Settings | TheorySettings:
        return settings_from(self._kind, query, self._source.registry)

    def _names(self, label: str) -> bool:
        """Whether a step tells the reader of this button."""
        texts = (wording(getattr(self._lesson, stage).text, "en") for stage in STAGES)
        return any(catalogue(language)[label] in text for text in texts for language in LANGUAGES)

    def _named_numbers(self, key: str) -> set[float]:
        """In a challenge, a percentage is an error to reach."""
        explore, challenge = self._lesson.explore, self._lesson.challenge
        explored = numbers_in(wording(explore.text, "en"), True) if key == explore.control else set()
        return explored | numbers_in(wording(challenge.text, "en"), False)

    def _control(self, key: str) -> Json:
        """With the end that this data gives its slider."""
        name = setting_of(key)
        if not isinstance(self._start, Settings):
            return self._kind.controls()[name]
        control: Json = self._source.registry.controls(Settings)[name]
        if name == "features":
            return control | {"slider_high": self._source.experiment(self._link).dataset.features}
        if name in ("x", "y", "vary"):
            return control | {"slider_high": len(self._source.experiment(self._link).dataset.columns) - 1}
        return control | ({"slider_high": len(self._start.panels)} if name in ("focus", "versus") else {})

    def _choices(self, key: str, start: str, solution: str) -> list[str]:
        """For a list, those that differ from the solution in one place."""
        control = self._control(key)
        if key == "dataset":
            kinds = {name: (each.features, each.classes(2)) for name, each in GENERATORS.items()}
            return [name for name in control["choices"] if kinds.get(name) == kinds.get(solution)]
        if control["kind"] == "flag":
            return ["false", "true"]
        if not (control.get("list") and "choices" in control):
            return list(control.get("choices", ()))
        own, wanted = start.split(","), solution.split(",")
        place = next((at for at, each in enumerate(wanted) if own[at : at + 1] != [each]), len(wanted) - 1)
        others = PLAIN_METHODS if key == "panels" else PLAIN_LEARNERS
        return sorted(
            {",".join([*wanted[:place], other, *wanted[place + 1 :]]) for other in others} | {solution}
        )

    def _ladders_of(self, key: str) -> list[list[str]]:
        control, start, solution = self._control(key), value_in(self._start, key), value_in(self._solved, key)
        if control["kind"] in ("whole", "number"):
            ladders = number_ladders(control, start, solution, self._named_numbers(key), self._random)
        else:
            ladders = choice_ladders(self._choices(key, start, solution), start, solution, self._random)
        most = MOST_DATASETS if key == "dataset" else MOST_STOPS[self._lesson.page]
        return [each for each in ladders if len(each) <= most] or ladders[-1:]

    def _variants_of(self, keys: list[str]) -> list[Query]:
        """The link's own first. Rival values come in every combination, so that the solution is like them."""
        options = {key: [value_in(self._solved, key)] for key in keys}
        for key in self._random.sample(keys, min(RIVALS, len(keys))):
            used = (value_in(self._start, key), *options[key])
            values = [value for value in self._ladders_of(key)[0] if value not in used]
            options[key] += self._random.sample(values, min(1 if keys[1:] else RIVALS, len(values)))
        others = [dict(zip(keys, values, strict=True)) for values in itertools.product(*options.values())]
        self._random.shuffle(others)
        return [{}, *others]

    def _view_extras(self) -> list[Extra]:
        assert isinstance(self._start, Settings)
        assert isinstance(self._solved, Settings)
        experiment = self._source.experiment(self._link)
        columns = len(experiment.dataset.columns)
        extras = view_extras(self._start, comparison(experiment), columns, self._names("view.play"))
        if self._solved.cuts != self._start.cuts:
            extras.append(Extra({"cuts": offered_trees(experiment, self._solved.cuts)}, needed=True))
        return extras

    def _most_screens(self) -> float:
        if not isinstance(self._start, Settings):
            return MOST_SCREENS["theory"]
        view = VIEW_TABLE.get(self._start.view)
        fits = self._start.runs if self._lesson.retrains or (view and view.streams) else 1
        seconds = fits * self._source.experiment(self._link).seconds
        trees = math.prod(len(extra.stops.get("cuts", [""])) for extra in self._extras)
        return min(MOST_SCREENS["playground"], MOST_TREES / trees, MOST_SECONDS / seconds)

    def _plan(self, variant: Query, dials: dict[str, list[str]], extras: list[Extra]) -> Plan:
        settings, registry = self._varied(variant), self._source.registry
        stops = {key: values for extra in extras for key, values in extra.stops.items()} | dials
        routes = [route for extra in extras for route in extra.routes] if extras else list(THEORY_READS)
        routes += ["lesson", "lesson-details"]
        usable = {key: stops[key] for key in stops if _has_panel(settings, key)}
        return Plan.of(settings, usable | {"stage": range(1, len(STAGES) + 1)}, routes, registry)

    def _varied(self, variant: Query) -> Settings | TheorySettings:
        """A panel's own settings go with it."""
        shared = self._settings(
            {key: value for key, value in (self._link | variant).items() if "." not in key}
        )
        whole = self._link | variant
        return self._settings({key: value for key, value in whole.items() if _has_panel(shared, key)})

    def _coarsening(self) -> Iterator[dict[str, list[str]]]:
        """The longest dial gives up stops first, but the lesson's control keeps twice as many."""
        ladders = {key: list(each) for key, each in self._ladders.items()}
        while True:
            yield {key: each[0] for key, each in ladders.items()}
            if not (keys := [key for key, each in ladders.items() if len(each) > 1]):
                return
            # A dial's last ladder has little but its ends, the solution and its decoys.
            keys, control = (
                [key for key in keys if len(ladders[key]) > 2] or keys,
                self._lesson.explore.control,
            )
            ladders[max(keys, key=lambda key: len(ladders[key][0]) / (1 + (key == control)))].pop(0)

    def outlines(self) -> Iterator[Outline]:
        """From the richest to the poorest: extras go first, and then stops."""
        most, choices = self._most_screens() / len(self._variants), list(self._coarsening())
        choices = [each for each in choices if math.prod(map(len, each.values())) <= most] or choices[-1:]
        extras = list(self._extras)
        for dials in choices:
            while True:
                plans = [self._plan(variant, dials, extras) for variant in self._variants]
                keys = dict.fromkeys(key for variant in self._variants for key in variant)
                variants = [{key: plan.link.get(key) for key in keys} for plan in plans]
                yield Outline(plans, variants, list(dials))
                if not (spare := [extra for extra in extras if not extra.needed]):
                    break
                extras.remove(spare[-1])


def _has_panel(settings: Settings | TheorySettings, key: str) -> bool:
    place = key.partition(".")[0][1:]
    return "." not in key or (isinstance(settings, Settings) and int(place) <= len(settings.panels))
