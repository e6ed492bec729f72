"""A class's trees as they are kept in the store, and as the model of a panel."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from pydantic import BaseModel, Field, field_validator

from ..core.messages import Message, Refusal
from ..core.pacing import checkpoint
from ..data.store import Store
from ..ensembles.bagging import voting
from ..ensembles.crowd import MOST_STUDENTS, ClassVote, Crowd, Handiwork
from ..experiment_data import ExperimentData
from ..learners.tree.fitted import Trees
from ..learners.tree.growing import LEAF
from ..settings import Cut, DataSettings, Settings
from .classroom import MOST_CUTS, Classroom

# Not `student`: the id on a hand-in that is being projected must not be stored with a class's trees.
READ = {*DataSettings.controls(), "model_seed"} - {"resolution", "student"}
Seat = Annotated[int, Field(ge=1, le=MOST_STUDENTS)]
Cuts = Annotated[tuple[Cut, ...], Field(max_length=MOST_CUTS)]


def data_link(settings: Settings) -> str:
    """With only what decides a class's data and samples."""
    return Settings(**{name: value for name, value in settings.given().items() if name in READ}).link


class SavedCrowd(BaseModel):
    """Nothing in it says which class or which students these were."""

    version: Literal[1] = 1
    link: str
    same_sample: bool
    trees: dict[Seat, Cuts] = Field(min_length=1)  # by rising seat

    @field_validator("link")
    @classmethod
    def _usable(cls, link: str) -> str:
        Settings.from_link(link)
        return link

    @property
    def content(self) -> bytes:
        return self.model_dump_json().encode()


@lru_cache(12)
def _parsed(content: bytes) -> SavedCrowd:
    return SavedCrowd.model_validate_json(content)


def crowds_named(settings: Settings) -> list[str]:
    """The ids of the classes that its panels show."""
    places = (place for place, method in enumerate(settings.panels, 1) if method == "crowd")
    return sorted({settings.panel(place).crowd for place in places} - {""})


def _vote(saved: SavedCrowd, room: Classroom) -> ClassVote:
    seats, parts = list(saved.trees), []
    for rows, cuts in zip(room.rows(seats), saved.trees.values(), strict=True):
        checkpoint()
        parts.append(room.by_hand(rows, cuts).fitted())
    trees = Trees.joined(parts)
    features = np.where(trees.feature == LEAF, LEAF, np.take(room.features, trees.feature, mode="clip"))
    members, vote = voting(replace(trees, feature=features.astype(np.int32)), "hard", room.dataset.train)
    names = [column.axis.label for column in room.board.columns]
    columns = Message("title.list", first=names[0], second=names[1]) if names[1:] else names[0]
    notes = [Message("crowd.only_columns", columns=columns)] if room.board.plane.held else []
    return ClassVote(members, np.ones(len(seats)), vote, seats, bags=room.bags(seats), notes=notes)


def with_its_trees(method: Crowd, data: ExperimentData) -> Crowd:
    """Ready to be fitted on this data, if that is what the class saw."""
    if not (content := method.crowd and (data.store or Store.configured()).load_crowd(method.crowd)):
        return method
    saved = _parsed(content)
    settings = Settings.from_link(saved.link)
    # The same table may come from a file or a notebook, with no id in the link.
    table_id = data.given.id if data.given else data.settings.data
    seen = ExperimentData(settings, data.given, data.store)
    is_same = table_id == settings.data and seen.dataset.key == data.dataset.key

    def grow() -> ClassVote:
        if not is_same:
            raise Refusal.of("crowd", "crowd.other_data")
        return _vote(saved, Classroom(seen, saved.same_sample))

    handiwork = Handiwork(len(saved.trees), saved.same_sample, data.dataset.train, grow)
    return method.model_copy(update={"handiwork": handiwork})
