"""A live class's rounds of hand-grown trees: for the projector, for phones, and as a link."""

from typing import NamedTuple

from typing_extensions import TypedDict

from ..analysis.encoding.pictures import DataReport, describe_data, draw_data
from ..analysis.views.crowd import (
    ClassResult,
    ClassRound,
    SeatView,
    class_result,
    class_round,
    handed_in,
    seat_view,
)
from ..core.messages import Message, Refusal
from ..crowd.classroom import MOST_CUTS, Classroom
from ..crowd.saved import SavedCrowd, data_link
from ..data.store import Store
from ..experiment_data import ExperimentData
from ..settings import Settings, read_link
from .room import Asked, Room

PROJECTED, ON_A_PHONE = 200, 100  # cells across the vote's map


class ProjectedRound(TypedDict):
    same_sample: bool
    result: ClassRound | None  # until the first tree


class ProjectedRounds(TypedDict):
    rounds: list[ProjectedRound]  # the one that it is set against, if any, and then this one
    notes: list[Message]


class PhoneRound(TypedDict):
    same_sample: bool
    result: ClassResult | None


class PhoneRounds(TypedDict):
    rounds: list[PhoneRound]


class SavedRounds(TypedDict):
    link: str


def _link(asked: Asked) -> str:
    """A link's models do not matter here, so neither does one that has since gone."""
    return data_link(read_link(asked.poll.link).settings)


class TreeRound(NamedTuple):
    """All that a round's results depend on."""

    link: str
    same_sample: bool
    answers: dict[int, str]  # by seat

    @classmethod
    def asked(cls, room: Room, number: int) -> "TreeRound":
        """Without its answers."""
        if (asked := room.poll(number)).poll.kind != "trees":
            raise Refusal.of("poll", "crowd.not_a_round")
        return cls(_link(asked), asked.poll.same_sample, {})

    @classmethod
    def compared(cls, room: Room, number: int) -> list["TreeRound"]:
        """It comes after the latest round with trees that had its data, and the other kind of sample."""
        this = cls.asked(room, number)._replace(answers=room.answers(number))
        for other in reversed(room.polls()[: number - 1]):
            is_rival = other.poll.kind == "trees" and other.poll.same_sample != this.same_sample
            if is_rival and _link(other) == this.link and (answers := room.answers(other.number)):
                return [cls(this.link, other.poll.same_sample, answers), this]
        return [this]

    @property
    def trees(self) -> dict[int, tuple[str, ...]]:
        return {seat: tuple(filter(None, cuts.split(",")))[:MOST_CUTS] for seat, cuts in self.answers.items()}

    def data(self, store: Store) -> ExperimentData:
        return ExperimentData(Settings.from_link(self.link), store=store)

    def classroom(self, store: Store) -> Classroom:
        return Classroom(self.data(store), self.same_sample)


def round_data(asked: TreeRound, store: Store) -> DataReport:
    data = asked.data(store)
    return {**describe_data(data.plane, data.is_cut_down), **draw_data(data.plane, data.frame)}


def round_seat(asked: TreeRound, store: Store, seat: int, cuts: tuple[str, ...]) -> SeatView:
    return seat_view(asked.classroom(store), seat, cuts, PROJECTED)


def projected(rounds: list[TreeRound], store: Store) -> ProjectedRounds:
    shown: list[ProjectedRound] = []
    for each in rounds:
        room = each.classroom(store)
        result = class_round(room, handed_in(room, each.trees), PROJECTED) if each.answers else None
        shown.append({"same_sample": each.same_sample, "result": result})
    return {"rounds": shown, "notes": room.notes}


def for_phones(rounds: list[TreeRound], store: Store) -> PhoneRounds:
    def result(each: TreeRound) -> ClassResult | None:
        room = each.classroom(store)
        return class_result(room, handed_in(room, each.trees), ON_A_PHONE) if each.answers else None

    return {"rounds": [{"same_sample": each.same_sample, "result": result(each)} for each in rounds]}


def saved(rounds: list[TreeRound], store: Store) -> SavedRounds:
    """A panel for each round that has trees, and ordinary bagging after them."""
    crowds = [
        SavedCrowd(link=each.link, same_sample=each.same_sample, trees=each.trees)
        for each in rounds
        if each.answers
    ]
    if not crowds:
        raise Refusal.of("poll", "crowd.no_trees")
    own = {place: {"crowd": store.save_crowd(crowd.content)} for place, crowd in enumerate(crowds, 1)}
    panels = (*["crowd"] * len(crowds), "bagging")
    return {"link": Settings.from_link(rounds[0].link).changed(panels=panels, overrides=own).link}
