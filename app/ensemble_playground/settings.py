"""Every setting, with its range and default. A link is these values, written as a query.

The defaults are part of link version 1: changing one would change what saved links show.
"""

import hashlib
import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Annotated, Any, NamedTuple, Self
from urllib.parse import parse_qsl, quote, urlencode

from pydantic import AfterValidator, Field, field_validator, model_validator

from .core.fields import Described, choice, custom, flag, number, several, shortened, spelled, text, whole
from .core.messages import LANGUAGES, LOCALES, Message, Problem, Refusal, texts_in
from .core.parameters import LARGEST_SEED
from .data.bundled import BUNDLED
from .data.generators import GENERATORS
from .data.selection import ALL
from .data.table import LARGEST_NUMBER, MOST_FEATURES, MOST_ROWS, Number
from .data.useless import MOST_USELESS
from .ensembles.base import MOST_MEMBERS
from .ensembles.crowd import MOST_STUDENTS
from .learners.own import own_models_in
from .model_settings import BUILT_IN_NAMES, ModelSettings, Panel
from .registry import BUILT_IN, Registry

VERSION = 1
MOST_PANELS = 6
MOST_CUTS = 30
MOST_TASKS = 12  # lessons in one homework link
LONGEST_LINK = 8000
LAST_COLUMN = MOST_FEATURES + MOST_USELESS - 1
OVERRIDE = re.compile(r"p([0-9]{1,3})\.(\w+)")
# Each view has a sentence that says what it shows.
VIEWS = [
    key.removeprefix("about.") for key in texts_in(LOCALES / "en/views.toml") if key.startswith("about.")
]


def _column_list(columns: str | None) -> str | None:
    """In the table's own order, as that decides what a seed does."""
    if columns in (None, ALL):
        return columns
    if not re.fullmatch(r" *[0-9]{1,3} *(, *[0-9]{1,3} *)*", str(columns)):
        raise ValueError("columns is all, or a list of numbers")
    return spelled(tuple(sorted(set(map(int, str(columns).split(","))))))


class DataSettings(Described):
    """Shared by all panels."""

    dataset: str = choice("moons", [*GENERATORS, *BUNDLED])
    data: str = text(40, r"^([0-9a-f]{32}|draft-[0-9a-z]{1,32})?$", kind="data")
    n: int = whole(600, 20, 20_000, slider_high=5000, step=10)
    noise: float = number(0.35, 0, 1, step=0.01)
    classes: int = whole(3, 2, 6)
    useless: int = whole(0, 0, MOST_USELESS)
    label_noise: float = number(0.0, 0, 0.5, step=0.01)
    outliers: float = number(0.0, 0, 0.5, step=0.01)
    rotation: float = number(0.0, 0, 360, slider_high=90, step=1)
    columns: Annotated[str | None, AfterValidator(_column_list)] = custom(None, "columns")
    x: int | None = whole(None, 0, LAST_COLUMN)
    y: int | None = whole(None, 0, LAST_COLUMN)
    seed: int = whole(7, 0, LARGEST_SEED, typed=True)
    test_size: float = number(0.3, 0.05, 0.9, step=0.01)
    split_seed: int = whole(42, 0, LARGEST_SEED, typed=True)
    reshuffle: bool = flag(False)
    student: str = text(80)
    resolution: int = whole(200, 20, 400, step=10)

    def personal(self, seed: int) -> int:
        """A student's own version of a seed. Case, spacing and full-width digits make no difference."""
        student = "".join(unicodedata.normalize("NFKC", self.student).casefold().split())
        return int.from_bytes(hashlib.sha256(f"{seed}:{student}".encode()).digest()[:4]) if student else seed


# Every number that has a slider and changes a model.
SWEEPABLE = [
    name
    for name, control in (DataSettings.controls() | ModelSettings.controls()).items()
    if control["kind"] in ("whole", "number")
    and not control.get("typed")
    and name not in ("x", "y", "resolution")
]


def _window(ends: tuple[float, ...] | None) -> tuple[float, ...] | None:
    if ends and not (ends[0] < ends[1] and ends[2] < ends[3]):
        raise ValueError("zoom is left,right,bottom,top")
    return ends


def _move(move: str) -> str:
    column, _, value = move.partition(":")
    if not (0 <= int(column) <= LAST_COLUMN and abs(float(value)) <= LARGEST_NUMBER):
        raise ValueError("a slice is column:value")
    return f"{int(column)}:{spelled(float(value))}"


def _cut(cut: str) -> str:
    axis, *spot = cut.split(":")
    if axis not in ("x", "y") or len(spot) != 2 or not all(abs(float(at)) <= LARGEST_NUMBER for at in spot):
        raise ValueError("a cut is axis:x:y")
    return ":".join([axis, *(spelled(float(at)) for at in spot)])


Cut = Annotated[str, AfterValidator(_cut)]


class PageSettings(Described):
    """What every page's link may say."""

    v: int = whole(VERSION, VERSION, VERSION, kind="version")
    lang: str | None = choice(None, LANGUAGES)
    theme: str | None = choice(None, ["light", "dark"])
    title: str = text(300)
    hide: tuple[str, ...] = several((), "names", 0, 60)
    lock: tuple[str, ...] = several((), "names", 0, 60)
    embed: bool = flag(False)
    present: bool = flag(False)
    lesson: str = text(60, r"^[a-z0-9_-]*$", kind="lesson")
    stage: int = whole(1, 1, 4)
    tasks: tuple[str, ...] = several((), "lessons", 0, MOST_TASKS)
    challenge: str = text(500)
    goal: str = text(300)
    free: tuple[str, ...] = several((), "names", 0, 60)
    start: str = text(3000)
    task: int | None = whole(None, 1, MOST_TASKS + 1)
    work: str = text(6000)


class ViewSettings(PageSettings):
    """What is on screen. None of these changes a model."""

    zoom: Annotated[tuple[Number, ...] | None, AfterValidator(_window)] = several(None, "window", 4, 4)
    through: int | None = whole(None, 1, MOST_ROWS)
    slice: tuple[Annotated[str, AfterValidator(_move)], ...] = several((), "slice", 0, LAST_COLUMN + 1)
    bayes: bool = flag(False)
    points: str = choice("train", ["train", "test", "none"])
    view: str = choice("curve", VIEWS)
    focus: int | None = whole(None, 1, MOST_PANELS)
    versus: int | None = whole(None, 1, MOST_PANELS)
    member: int | None = whole(None, 1, MOST_STUDENTS)
    step: int | None = whole(None, 1, MOST_STUDENTS)
    node: int = whole(0, 0, 1_000_000)
    cuts: tuple[Cut, ...] = several((), "cuts", 0, MOST_CUTS)
    rival: str = choice("none", ["none", "cut", "tree"])
    probe: tuple[Number, ...] | None = several(None, "spot", 2, 2)
    pair: tuple[Annotated[int, Field(ge=1, le=MOST_MEMBERS)], ...] | None = several(None, "pair", 2, 2)
    score_class: int = whole(2, 1, 8)
    vary: int | None = whole(None, 0, LAST_COLUMN)
    runs: int = whole(30, 2, 200)
    layer: str = choice("boundaries", ["boundaries", "variance", "bias"])
    sweep: str = choice("noise", SWEEPABLE)
    homework: bool = flag(False)
    pin: str = text(3000)


class ParsedLink(NamedTuple):
    settings: "Settings"  # with the default in place of each bad value
    problems: list[Problem]
    ignored: list[str]


class Settings(ViewSettings, ModelSettings, DataSettings):  # type: ignore[misc]
    """One screen of the playground. `overrides={2: {"trees": 10}}` is a link's `p2.trees=10`."""

    panels: tuple[str, ...] = several(
        ("tree", "bagging", "blending"),
        "choices",
        1,
        MOST_PANELS,
        names="panels",
        choices=BUILT_IN_NAMES["panels"],
    )
    overrides: dict[int, dict[str, Any]] = Field(default_factory=dict)

    @field_validator("overrides")
    @classmethod
    def _typed_overrides(cls, overrides: dict[int, dict[str, Any]]) -> dict[int, dict[str, Any]]:
        return {place: ModelSettings(**overrides[place]).given() for place in sorted(overrides)}

    @model_validator(mode="after")
    def _overrides_have_panels(self) -> Self:
        if not all(1 <= place <= len(self.panels) for place in self.overrides):
            raise ValueError(f"overrides are for panels 1 to {len(self.panels)}")
        return self

    def panel(self, place: int) -> Panel:
        """The settings of the panel at this place, counted from 1."""
        shared = {name: getattr(self, name) for name in ModelSettings.controls()}
        own = {"method": self.panels[place - 1], **self.overrides.get(place, {})}
        panel: Panel = _blank_panel().model_copy(update=shared | own)
        return panel

    def _model_values(self) -> Iterator[tuple[str, dict[str, Any]]]:
        yield "", self.given()
        yield from ((f"p{place}.", own) for place, own in self.overrides.items())

    def check_names(self, registry: Registry) -> None:
        found = [
            each for key, values in self._model_values() for each in registry.lacking(Settings, values, key)
        ]
        if found:
            raise Refusal(*found)

    def showing(self, registry: Registry) -> "Settings":
        """With a panel for each of the user's own models that no panel uses."""
        self.check_names(registry)
        methods = (registry.method(self.panel(place)) for place in range(1, len(self.panels) + 1))
        used = {model for method in methods for model in own_models_in(method)} if registry.own else set()
        if not (unused := [name for name, model in registry.own.items() if model not in used]):
            return self
        # Panels that nobody chose give way to the user's own.
        kept = (
            self.panels
            if "panels" in self.given() or self.overrides
            else self.panels[: max(0, MOST_PANELS - len(unused))]
        )
        if len(kept) + len(unused) > MOST_PANELS:
            raise Refusal.of("models", "own.too_many", most=MOST_PANELS, names=", ".join(unused))
        return self.changed(panels=(*kept, *unused))

    def changed(self, **values: Any) -> "Settings":
        settings, problems = Settings.sifted(self.given() | values)
        if problems:
            raise Refusal(*problems)
        return settings

    @property
    def query(self) -> dict[str, str]:
        """The version, and whatever differs from its defaults."""
        query = {"v": str(self.v)} | self.differences()
        for place, own in self.overrides.items():
            query |= {f"p{place}.{name}": spelled(value) for name, value in own.items()}
        return query

    @property
    def link(self) -> str:
        return "?" + urlencode(self.query, safe=",:=", quote_via=quote)

    @classmethod
    def from_link(cls, link: str, models: Mapping[str, Any] | Registry | None = None) -> "Settings":
        """From a whole URL or just its query, which may name `models`. A `Refusal` names each bad setting."""
        settings, problems, _ = read_link(link, models if isinstance(models, Registry) else Registry(models))
        if problems:
            raise Refusal(*problems)
        return settings


@cache
def _blank_panel() -> Panel:
    return Panel(method="")


def _sifted(
    model: Any, values: dict[str, str], registry: Registry, prefix: str = ""
) -> tuple[Any, list[Problem]]:
    """Built from the values that are usable, and that name only models which the registry has."""
    found, problems = model.sifted(values, prefix)
    if lacking := registry.lacking(model, found.given(), prefix):
        unknown = {problem.setting.removeprefix(prefix) for problem in lacking}
        found, _ = model.sifted({name: values[name] for name in values if name not in unknown})
    return found, problems + lacking


def _read_overrides(
    given: dict[int, dict[str, str]], panels: int, registry: Registry
) -> tuple[dict[int, Any], list[Problem]]:
    overrides, problems = {}, []
    for place, values in sorted(given.items()):
        for name in list(values):
            if name not in ModelSettings.controls() or not 1 <= place <= panels:
                reason = (
                    "refusal.no_such_panel" if name in ModelSettings.controls() else "refusal.shared_only"
                )
                key = f"p{place}.{name}"
                problems.append(Problem(key, Message(reason, setting=key, name=name, panels=panels)))
                del values[name]
        own, faults = _sifted(ModelSettings, values, registry, f"p{place}.")
        problems += faults
        if own.model_fields_set:
            overrides[place] = own.given()
    return overrides, problems


def query_in(link: str) -> str:
    """Of a whole URL, or of a query with or without its question mark."""
    query = link.strip().partition("#")[0]
    return query.partition("?")[2] if re.match(r"[^=&]*\?|[^=&]*$|\w+://", query) else query


def read_link(link: str, registry: Registry = BUILT_IN) -> ParsedLink:
    """Take what can be used from a link, and say what cannot."""
    if len(link) > LONGEST_LINK:
        return ParsedLink(Settings(), [Problem("link", Message("refusal.long_link", most=LONGEST_LINK))], [])
    shared, given, ignored = {}, dict[int, dict[str, str]](), []
    for key, value in parse_qsl(query_in(link), keep_blank_values=True):
        name = key.strip().lower()
        override = OVERRIDE.fullmatch(name)
        if name in Settings.controls():
            shared[name] = value
        elif override and override[2] in Settings.controls():
            given.setdefault(int(override[1]), {})[override[2]] = value
        else:
            ignored.append(shortened(key))
    settings, problems = _sifted(Settings, shared, registry)
    if any(problem.setting == "panels" for problem in problems):
        given = {}  # they were meant for other panels than the default ones
    overrides, faults = _read_overrides(given, len(settings.panels), registry)
    return ParsedLink(settings.model_copy(update={"overrides": overrides}), problems + faults, ignored)
