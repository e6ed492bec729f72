"""An experiment in one file: its link, and any own tables and classes' trees behind it and its pin."""

from base64 import b64decode, b64encode
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, Field, ValidationError

from .core.messages import Refusal
from .crowd.saved import SavedCrowd, crowds_named
from .data.store import Store, id_of_crowd
from .data.table import Table
from .experiment import Experiment
from .registry import BUILT_IN, Registry
from .settings import LONGEST_LINK, MOST_PANELS, Settings, read_link

LONGEST_CROWD = 1 << 20


def _checked_crowd(text: str) -> str:
    SavedCrowd.model_validate_json(b64decode(text, validate=True))
    return text


# In base64, since a link names the hash of these very bytes.
CarriedCrowd = Annotated[str, Field(max_length=LONGEST_CROWD), AfterValidator(_checked_crowd)]


class Saved(BaseModel):
    format: Literal["ensemble-playground"]
    version: Literal[1, 2]  # the highest of its tables'
    link: str = Field(max_length=LONGEST_LINK)
    table: Table | None
    pinned_table: Table | None = None
    crowds: list[CarriedCrowd] = Field([], max_length=2 * MOST_PANELS)

    @property
    def carried(self) -> dict[str, bytes]:
        """Those classes, by id."""
        return {id_of_crowd(content): content for content in map(b64decode, self.crowds)}


@dataclass(frozen=True)
class StoreWithFile(Store):
    """The classes that a file carries, in front of the stored ones."""

    carried: dict[str, bytes] = field(default_factory=dict)

    def load_crowd(self, crowd_id: str) -> bytes | None:
        return self.carried.get(crowd_id) or super().load_crowd(crowd_id)


def _long_link() -> Refusal:
    return Refusal.of("link", "refusal.long_link", most=LONGEST_LINK)


def _pinned_table(experiment: Experiment) -> Table | None:
    """A table that is in the store. Only the browser has a draft, so the page adds that itself."""
    with suppress(Refusal):
        if data := read_link(experiment.settings.pin, experiment.registry).settings.data:
            return (experiment.store or Store.configured()).load(data)
    return None


def _crowds(experiment: Experiment) -> list[str]:
    """A file that lacked the trees of one of its panels would pass for a whole one."""
    store, shown = experiment.store or Store.configured(), crowds_named(experiment.settings)
    pinned = crowds_named(read_link(experiment.settings.pin, experiment.registry).settings)
    found = {crowd_id: store.load_crowd(crowd_id) for crowd_id in (*shown, *pinned)}
    if not all(found[crowd_id] for crowd_id in shown):
        raise Refusal.of("crowd", "crowd.unknown")
    return [b64encode(content).decode() for content in found.values() if content]


def save_experiment(experiment: Experiment) -> str:
    selection, is_own = experiment.selection, experiment.given or experiment.settings.data
    own = selection.whole if selection and is_own else None
    link = experiment.settings.changed(data="", lang=None).link
    if len(link) > LONGEST_LINK:  # once it is escaped. The file could not be opened again
        raise _long_link()
    pinned = _pinned_table(experiment)
    version = max(table.version if table else 1 for table in (own, pinned))
    saved = Saved(
        format="ensemble-playground", version=version, link=link, table=own, pinned_table=pinned,
        crowds=_crowds(experiment),
    )  # fmt: skip
    return saved.model_dump_json(
        exclude={name for name in ("pinned_table", "crowds") if not getattr(saved, name)}
    )


def read_saved(content: bytes) -> Saved:
    try:
        return Saved.model_validate_json(content)
    except ValidationError as error:
        place = ".".join(map(str, error.errors()[0]["loc"][:2]))[:80]
        if place == "link" and error.errors()[0]["type"] == "string_too_long":
            raise _long_link() from None
        raise Refusal.of(
            "file", "refusal.newer_file" if place == "version" else "refusal.not_saved"
        ) from None


def open_experiment(content: bytes, registry: Registry = BUILT_IN) -> Experiment:
    saved = read_saved(content)
    store = StoreWithFile(Store.configured().path, carried=saved.carried) if saved.crowds else None
    return Experiment(Settings.from_link(saved.link, registry), saved.table, store, registry)
