"""What the page must know before its first request. It is the `boot` option of `mount`."""

from functools import lru_cache

from ..analysis.encoding.thumbnails import thumbnails
from ..analysis.theory.settings import TheorySettings
from ..analysis.view_table import VIEW_TABLE
from ..core.arrays import Json
from ..core.fields import flag, text
from ..core.messages import catalogue
from ..data.table import DRAWING_REACH, MOST_BYTES
from ..ensembles import METHODS
from ..homework.locks import COVERS, OUTSIDE_MORE
from ..model_settings import ModelSettings, member_options
from ..registry import BUILT_IN, Registry
from ..settings import PageSettings, Settings, ViewSettings


class ArticleSettings(TheorySettings):
    """The other pages carry a homework assignment along, for the way back."""

    student: str = text(Settings.controls()["student"]["high"])
    homework: bool = flag(False)


def page_texts(language: str, registry: Registry = BUILT_IN) -> dict[str, str]:
    """The catalogue, with a name for each model both as a learner and as a panel."""
    names = {name: registry.member(name).kind(0).text(language) for name in registry.choices("members")}
    texts = catalogue(language)
    names["linear"] = texts["choice.learner.linear"]
    return {f"{role}.{name}": text for name, text in names.items() for role in ("learner", "method")} | texts


def _learner(name: str, registry: Registry) -> Json:
    learner = registry.member(name)
    options = [option for option in member_options(name) if option in learner.uses()]
    return {"settings": options, "regresses": learner.suits(0), "classifies": learner.suits(2)}


@lru_cache(maxsize=4)
def playground_boot(registry: Registry = BUILT_IN) -> Json:
    return {
        "controls": registry.controls(Settings),
        "methods": [*METHODS, *registry.own],
        "reads": {route: view.reads for route, view in VIEW_TABLE.items()},
        "viewSettings": list(ViewSettings.controls()),
        "modelSettings": list(ModelSettings.controls()),
        "covers": COVERS,
        "outsideMore": OUTSIDE_MORE,
        "learners": {name: _learner(name, registry) for name in registry.choices("members")},
        "autoDepths": {name: kind.auto_depth._asdict() for name, kind in METHODS.items() if kind.auto_depth},
        "thumbnails": thumbnails(),
        "limits": {"bytes": MOST_BYTES, "drawing": DRAWING_REACH},
    }


def article_boot() -> Json:
    return {"controls": ArticleSettings.controls(), "viewSettings": list(PageSettings.controls())}
