"""One lesson: predict, see, explore, then meet a challenge. The format is in docs/lessons.md."""

from functools import lru_cache
from typing import Annotated, Literal, Self, get_args
from urllib.parse import parse_qsl, urlencode

from jinja2 import TemplateSyntaxError
from pydantic import AfterValidator, ConfigDict, Field, ValidationInfo, model_validator
from typing_extensions import TypedDict

from ..analysis.theory.settings import TheorySettings
from ..core.messages import Message
from ..data.generators import GENERATORS
from ..experiment_data import ExperimentData
from ..model_settings import ModelSettings
from ..registry import BUILT_IN, Registry
from ..settings import OVERRIDE, PageSettings, Settings, ViewSettings, read_link
from .details import Details
from .facts import RETRAINING, Facts, facts_for
from .language import MISFITS, Reader, as_text, compiled
from .parts import BY_LANGUAGE, ONE_FOR_ALL, Part, wording

Chapter = Literal["tree", "voting", "bagging", "forests", "blending", "boosting", "practice"]
CHAPTERS: tuple[Chapter, ...] = get_args(Chapter)
STAGES = ("predict", "reveal", "explore", "challenge")
# Easier data would meet most challenges. Seeds are not here: they draw more of the same.
DIFFICULTY = (
    "dataset", "data", "n", "noise", "classes", "useless", "label_noise", "outliers", "rotation", "columns",
    "x", "y", "test_size",
)  # fmt: skip
# The context in which the built-in lessons are read. The tests check them, which would add 2 s to a start.
TESTED = "tested"
ROUTES = {"playground": "", "theory": "theory"}


@lru_cache(maxsize=1024)
def _query(link: str, more: str) -> str:
    """A link pasted from the middle of another lesson leaves its place there behind."""
    pasted = parse_qsl(link.partition("#")[0].rpartition("?")[2])
    own = {key: value for key, value in pasted if key.strip().lower() not in ("lesson", "stage")}
    return urlencode({"v": "1"} | own | dict(parse_qsl(more)), safe=",:=")


# Every step of a lesson reads its link again.
_settings_at = lru_cache(maxsize=256)(Settings.from_link)


def _movable(page: str, query: str, registry: Registry) -> set[str]:
    """The settings for which a lesson's card can show a control that changes something."""
    if page == "theory":
        return TheorySettings.controls().keys() - PageSettings.controls().keys()
    settings = Settings.from_link(query, registry)
    names = {*ModelSettings.controls(), "test_size", "split_seed", "resolution", "runs", "useless"}
    if settings.dataset in GENERATORS and not settings.data:
        return names | {"seed", *ExperimentData(settings).data_settings}
    # A table is not read while lessons load, so its task is unknown.
    return names | {"label_noise", "outliers"} | (set() if settings.data else {"x", "y"})


def _compiles(source: str, info: ValidationInfo) -> str:
    if info.context == TESTED:
        return source
    try:
        compiled(source)
    except TemplateSyntaxError as error:
        raise ValueError(error.message) from None
    return source


def _is_condition(source: str, info: ValidationInfo) -> str:
    _compiles(as_text(source), info)
    return source


Text = Annotated[dict[str, Annotated[str, AfterValidator(_compiles)]], ONE_FOR_ALL, BY_LANGUAGE]
Conditions = Annotated[list[Annotated[str, AfterValidator(_is_condition)]], Field(min_length=1)]


class LessonListing(TypedDict):
    id: str
    chapter: Chapter
    title: str
    link: str
    steps: list[str]


class StepWords(TypedDict, total=False):
    text: str | Message
    background: str
    off_track: bool
    options: list[str]
    answer: int
    holds: bool
    explanation: str
    met: bool


class LessonStep(LessonListing, StepWords):
    stage: str
    control: str
    has_details: bool


class Predict(Part):
    background: Text | None = None  # what a newcomer needs in order to understand the question
    text: Text
    options: Annotated[list[Text], Field(min_length=2, max_length=5)]
    answer: int  # counted from 1

    @model_validator(mode="after")
    def _answer_is_an_option(self) -> Self:
        if not 1 <= self.answer <= len(self.options):
            raise ValueError(f"answer must be from 1 to {len(self.options)}")
        return self


class Reveal(Part):
    text: Text
    claim: Conditions  # true at the lesson's link, on nearly every seed


class Explore(Part):
    control: str
    text: Text
    explanation: Text


class Challenge(Part):
    text: Text
    goal: Conditions
    solution: str  # settings that meet the goal when added to the link


class Lesson(Part):
    model_config = ConfigDict(arbitrary_types_allowed=True)

    id: Annotated[str, Field(pattern=r"^[a-z0-9_-]{1,60}$")]
    chapter: Chapter = CHAPTERS[0]  # a file without one is placed by `load_lessons`
    order: float
    title: Text
    page: Literal["playground", "theory"] = "playground"
    link: str
    predict: Predict
    reveal: Reveal
    explore: Explore
    challenge: Challenge
    details: Details | None = None
    registry: Registry = Field(default=BUILT_IN, exclude=True)  # the models that its links may name

    @model_validator(mode="after")
    def _names_real_settings(self, info: ValidationInfo) -> Self:
        if info.context == TESTED:
            return self
        known = (TheorySettings if self.page == "theory" else Settings).controls()
        for place, query in (
            ("link", self.query()),
            ("challenge.solution", self.query(self.challenge.solution)),
        ):
            unknown = (
                read_link(query, self.registry).ignored
                if self.page == "playground"
                else dict(parse_qsl(query)).keys() - known
            )
            if unknown:
                raise ValueError(f"{place}: there is no setting called {', '.join(unknown)}")
            try:
                facts_for(self.page, query, self.registry)
            except ValueError as error:
                raise ValueError(f"{place}: {error}") from None
        return self

    @model_validator(mode="after")
    def _control_works(self, info: ValidationInfo) -> Self:
        if info.context == TESTED:
            return self
        control = self.explore.control
        override = OVERRIDE.fullmatch(control)
        name = override[2] if override else control
        if name not in (TheorySettings if self.page == "theory" else Settings).controls():
            raise ValueError(f"explore.control: there is no setting called {control}")
        if override and f"p{override[1]}" not in self.facts():
            raise ValueError(f"explore.control: the link has no panel {override[1]}")
        if override and name not in ModelSettings.controls():
            raise ValueError(f"explore.control: {name} is shared by all panels, so there is no {control}")
        if name not in (movable := _movable(self.page, self.query(), self.registry)):
            raise ValueError(
                f"explore.control: {control} cannot be moved in this lesson. "
                f"Choose from {', '.join(sorted(movable))}"
            )
        return self

    def query(self, more: str = "") -> str:
        return _query(self.link, more)

    def _settings(self) -> Settings:
        return _settings_at(self.query(), self.registry)

    def facts(self, more: str = "") -> Facts:
        return facts_for(self.page, self.query(more), self.registry)

    def completed(self, page: str, given: dict[str, str]) -> str | None:
        """The whole link for one that names this lesson but lacks its settings, or is on the wrong page.

        A link that the page wrote has `v`, and lacks a setting only because the reader put it at its default.
        """
        typed = "v" not in given
        bare = given.keys() <= {*ViewSettings.controls(), "student"}
        has_panels = self.page == "playground" and "panels" in self._settings().query
        short = "panels" not in given and (typed or (bare and has_panels))
        if page == self.page and not short:
            return None
        return f"{ROUTES[self.page]}?{self.query(urlencode(given))}"

    def step_link(self, stage: int) -> str:
        """Relative to the playground's address."""
        query = self.query(f"lesson={self.id}" + (f"&stage={stage}" if stage > 1 else ""))
        return f"{ROUTES[self.page]}?{query}"

    def listing(self, language: str) -> LessonListing:
        steps = [self.step_link(stage) for stage in range(1, len(STAGES) + 1)]
        title = wording(self.title, language)
        return {"id": self.id, "chapter": self.chapter, "title": title, "link": steps[0], "steps": steps}

    def texts(self) -> dict[str, Text]:
        options = {f"predict.options.{number}": text for number, text in enumerate(self.predict.options, 1)}
        stages = {f"{stage}.text": getattr(self, stage).text for stage in STAGES}
        if self.predict.background:
            stages["predict.background"] = self.predict.background
        return {"title": self.title, **stages, **options, "explore.explanation": self.explore.explanation}

    @property
    def retrains(self) -> bool:
        """Whether any step needs many training runs."""
        sources = [source for text in self.texts().values() for source in text.values()]
        sources += map(as_text, self.reveal.claim + self.challenge.goal)
        return any(compiled(source)[1] & RETRAINING for source in sources)

    def _strays(self, stage: str, facts: Facts) -> bool:
        """Whether the screen has lost the lesson's panels or, in a challenge, its data."""
        if self.page == "theory":
            return False
        own, shown = self._settings(), facts["settings"]()
        free = {self.explore.control, *dict(parse_qsl(self.challenge.solution.lower()))}
        if "panels" not in free and shown["panels"][: len(own.panels)] != own.panels:
            return True
        kept = set(DIFFICULTY) - free if stage == "challenge" else ()
        return any(shown[name] != getattr(own, name) for name in kept)

    def step(self, stage: int, facts: Facts, language: str) -> LessonStep:
        name = STAGES[stage - 1]
        words = self._words(name, facts, language)
        control, has_details = self.explore.control, self.details is not None
        return {
            **self.listing(language),
            "stage": name,
            "control": control,
            "has_details": has_details,
            **words,
        }

    def _words(self, name: str, facts: Facts, language: str) -> StepWords:
        """One step's words, with numbers from these facts."""
        reader, step = Reader(facts, language), StepWords()
        off_track = StepWords(text=Message("lesson.off_track"), off_track=True)
        if self._strays(name, facts):
            return off_track

        def filled(text: Text) -> str:
            return reader.text(wording(text, language))

        try:
            step["text"] = filled(getattr(self, name).text)
            if name in ("predict", "reveal"):
                step["options"] = list(map(filled, self.predict.options))
            if name == "predict" and self.predict.background:
                step["background"] = filled(self.predict.background)
            if name == "reveal":
                step["answer"], step["holds"] = self.predict.answer, reader.holds(self.reveal.claim)
            if name == "explore":
                step["explanation"] = filled(self.explore.explanation)
            if name == "challenge":
                step["met"] = reader.holds(self.challenge.goal)
        except MISFITS:
            return step | off_track
        return step
