"""Every setting, with its range and default. A link is these values, written as a query.

The defaults are part of link version 1: changing one would change what saved links show.
"""

import hashlib
import re
import unicodedata
from functools import cache
from typing import Annotated, Any, NamedTuple, Self
from urllib.parse import parse_qsl, quote, urlencode

from pydantic import AfterValidator, Field, field_validator, model_validator

from .core.fields import Described, choice, custom, flag, number, several, shortened, spelled, text, whole
from .core.messages import LANGUAGES, Message, Problem, Refusal
from .data.bundled import BUNDLED
from .data.generators import GENERATORS
from .data.table import Number
from .ensembles import METHODS
from .learners import LEARNERS

VERSION = 1
MOST_PANELS = 6
MOST_MEMBERS = 500
LARGEST_SEED = 2**32 - 1
LONGEST_LINK = 8000
OVERRIDE = re.compile(r"p([0-9]{1,3})\.(\w+)")
VIEWS = (
    "curve", "weights", "members", "votes", "tree", "combiner", "disagreement", "confusion",
    "stability", "variance", "ambiguity", "sweep",
)  # fmt: skip


class DataSettings(Described):
    """Shared by all panels."""

    dataset: str = choice("moons", [*GENERATORS, *BUNDLED])
    data: str = text(40, r"^([0-9a-f]{32}|draft-[0-9a-z]{1,32})?$", kind="data")
    n: int = whole(600, 20, 20_000, slider_high=5000, step=10)
    noise: float = number(0.35, 0, 1, step=0.01)
    classes: int = whole(3, 2, 6)
    x: int | None = whole(None, 0, 29)
    y: int | None = whole(None, 0, 29)
    seed: int = whole(7, 0, LARGEST_SEED, typed=True)
    test_size: float = number(0.3, 0.05, 0.9, step=0.01)
    split_seed: int = whole(42, 0, LARGEST_SEED, typed=True)
    student: str = text(80)
    resolution: int = whole(200, 20, 400, step=10)

    def personal(self, seed: int) -> int:
        """A student's own version of a seed. Case, spacing and full-width digits make no difference."""
        student = "".join(unicodedata.normalize("NFKC", self.student).casefold().split())
        return int.from_bytes(hashlib.sha256(f"{seed}:{student}".encode()).digest()[:4]) if student else seed


class LearnerSettings(Described):
    """What a member of a blend may also set for itself: `svm:c=10:gamma=1`."""

    learner: str = choice("tree", LEARNERS)
    depth: int | None = whole(None, 1, 30, slider_high=20)
    leaf_size: int = whole(1, 1, 100)
    criterion: str = choice("gini", ["gini", "entropy"])
    neighbours: int = whole(15, 1, 100)
    c: float = number(1.0, 0.01, 100, log=True)
    gamma: float | None = number(None, 0.01, 100, log=True)
    alpha: float = number(1.0, 0.01, 100, log=True)


def _read_member(spec: str) -> LearnerSettings:
    learner, *options = spec.split(":")
    values = {name.strip(): value for name, _, value in (option.partition("=") for option in options)}
    return LearnerSettings.model_validate(values | {"learner": learner})


def _tidy_member(spec: str) -> str:
    member = _read_member(spec)
    options = (f"{name}={spelled(value)}" for name, value in member if name in member.model_fields_set)
    return ":".join([member.learner, *list(options)[1:]])


Member = Annotated[str, AfterValidator(_tidy_member)]


class ModelSettings(LearnerSettings):
    """Shared by all panels, unless one overrides them: `p2.trees=10`."""

    trees: int = whole(50, 1, MOST_MEMBERS)
    model_seed: int = whole(0, 0, LARGEST_SEED, typed=True)
    sampling: str = choice("bootstrap", ["bootstrap", "subsample", "disjoint", "none"])
    sample_share: float | None = number(None, 0.05, 1, step=0.01)
    vote: str = choice("soft", ["soft", "hard"])
    features: int = whole(1, 1, 2)
    learning_rate: float | None = number(None, 0.01, 2, log=True)
    member_source: str = choice("list", ["list", "bagging"])
    members: tuple[Member, ...] = several(
        ("tree", "linear", "neighbours", "svm", "bayes"), "members", 1, 8, choices=list(LEARNERS)
    )
    blend: str = choice("linear", ["linear", "uniform"])
    weights_from: str = choice("folds", ["folds", "holdout", "holdout_refit", "training"])
    l2: float = number(0.1, 0, 1000, log=True)
    intercept: bool = flag(True)
    non_negative: bool = flag(False)
    keep: int | None = whole(None, 1, MOST_MEMBERS, slider_high=8)
    combiner: Member = custom("linear", "member", choices=list(LEARNERS))


class Panel(ModelSettings):
    """Everything that one panel's model depends on."""

    method: str

    def for_member(self, spec: str) -> Self:
        """These settings, with a member's learner and whatever it sets for itself."""
        member = _read_member(spec)
        return self.model_copy(update={name: getattr(member, name) for name in member.model_fields_set})


def _window(ends: tuple[float, ...] | None) -> tuple[float, ...] | None:
    if ends and not (ends[0] < ends[1] and ends[2] < ends[3]):
        raise ValueError("zoom is left,right,bottom,top")
    return ends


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


class ViewSettings(PageSettings):
    """What is on screen. None of these changes a model."""

    zoom: Annotated[tuple[Number, ...] | None, AfterValidator(_window)] = several(None, "window", 4, 4)
    bayes: bool = flag(False)
    points: str = choice("train", ["train", "test", "none"])
    view: str = choice("curve", VIEWS)
    focus: int | None = whole(None, 1, MOST_PANELS)
    versus: int | None = whole(None, 1, MOST_PANELS)
    member: int | None = whole(None, 1, MOST_MEMBERS)
    step: int | None = whole(None, 1, MOST_MEMBERS)
    node: int = whole(0, 0, 1_000_000)
    probe: tuple[Number, ...] | None = several(None, "spot", 2, 2)
    pair: tuple[Annotated[int, Field(ge=1, le=MOST_MEMBERS)], ...] | None = several(None, "pair", 2, 2)
    score_class: int = whole(2, 1, 8)
    runs: int = whole(30, 2, 200)
    layer: str = choice("boundaries", ["boundaries", "variance", "bias"])
    sweep: str = choice("noise", ["noise", "depth", "n", "l2"])
    homework: bool = flag(False)
    pin: str = text(3000)


class Reading(NamedTuple):
    settings: "Settings"  # with the default in place of each bad value
    problems: list[Problem]
    ignored: list[str]


class Settings(ViewSettings, ModelSettings, DataSettings):
    """One screen of the playground. `overrides={2: {"trees": 10}}` is a link's `p2.trees=10`."""

    panels: tuple[str, ...] = several(
        ("tree", "bagging", "blending"), "choices", 1, MOST_PANELS, choices=list(METHODS)
    )
    overrides: dict[int, dict[str, Any]] = Field(default_factory=dict)

    @field_validator("overrides")
    @classmethod
    def _typed_overrides(cls, overrides: dict[int, dict[str, Any]]) -> dict[int, dict[str, Any]]:
        return {place: _given(ModelSettings(**overrides[place])) for place in sorted(overrides)}

    @model_validator(mode="after")
    def _overrides_have_panels(self) -> Self:
        if not all(1 <= place <= len(self.panels) for place in self.overrides):
            raise ValueError(f"overrides are for panels 1 to {len(self.panels)}")
        return self

    def panel(self, place: int) -> Panel:
        """The settings of the panel at this place, counted from 1."""
        shared = {name: getattr(self, name) for name in ModelSettings.controls()}
        own = {"method": self.panels[place - 1], **self.overrides.get(place, {})}
        return _blank_panel().model_copy(update=shared | own)

    def changed(self, **values: Any) -> "Settings":
        settings, problems = Settings.sifted(_given(self) | values)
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
    def from_link(cls, link: str) -> "Settings":
        """From a whole URL or just its query. Raises `Refusal`, which names each bad setting."""
        settings, problems, _ = read_link(link)
        if problems:
            raise Refusal(*problems)
        return settings


@cache
def _blank_panel() -> Panel:
    return Panel(method="")


def _given(model: Described) -> dict[str, Any]:
    return {name: value for name, value in model.__dict__.items() if name in model.model_fields_set}


def _read_overrides(given: dict[int, dict[str, str]], panels: int) -> tuple[dict[int, Any], list[Problem]]:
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
        own, faults = ModelSettings.sifted(values, prefix=f"p{place}.")
        problems += faults
        if own.model_fields_set:
            overrides[place] = _given(own)
    return overrides, problems


def read_link(link: str) -> Reading:
    """Take what can be used from a link, and say what cannot."""
    if len(link) > LONGEST_LINK:
        return Reading(Settings(), [Problem("link", Message("refusal.long_link", most=LONGEST_LINK))], [])
    query = link.strip().partition("#")[0]
    if re.match(r"[^=&]*\?|[^=&]*$|\w+://", query):
        query = query.partition("?")[2]
    shared, given, ignored = {}, dict[int, dict[str, str]](), []
    for key, value in parse_qsl(query, keep_blank_values=True):
        name = key.strip().lower()
        override = OVERRIDE.fullmatch(name)
        if name in Settings.controls():
            shared[name] = value
        elif override and override[2] in Settings.controls():
            given.setdefault(int(override[1]), {})[override[2]] = value
        else:
            ignored.append(shortened(key))
    settings, problems = Settings.sifted(shared)
    if any(problem.setting == "panels" for problem in problems):
        given = {}  # they were meant for other panels than the default ones
    overrides, faults = _read_overrides(given, len(settings.panels))
    return Reading(settings.model_copy(update={"overrides": overrides}), problems + faults, ignored)
