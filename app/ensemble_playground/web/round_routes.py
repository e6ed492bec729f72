"""A live class's round of trees. Each answer is named by the trees behind it, so equal requests share it."""

from collections.abc import AsyncIterator, Callable
from functools import partial
from typing import Annotated, Any

from fastapi import APIRouter, Path, Request, Response

from ..analysis.encoding.pictures import DataReport
from ..analysis.views.crowd import SeatView
from ..classes import rounds
from ..classes.leading import LedRoom
from ..classes.room import MOST_SEATS, Room, digest, plain_code
from ..classes.rounds import PhoneRounds, ProjectedRounds, SavedRounds, TreeRound
from ..data.store import Store
from ..settings import Settings
from . import class_routes
from .class_bodies import Led, PollNumber, body_of
from .responses import JSON, answer, encoded, json_response, language_of
from .single_flight import Producer
from .site import site_of
from .tables import once_unlocked

SeatNumber = Annotated[int, Path(ge=1, le=MOST_SEATS)]
ROUND = "/{code}/rounds/{poll}"

router = APIRouter(prefix=class_routes.router.prefix)
route = partial(class_routes.route, on=router)


def _producer(request: Request, work: Callable[[Store], Any]) -> Producer:
    site, language = site_of(request), language_of(request)

    async def produce() -> AsyncIterator[bytes]:
        yield await once_unlocked(lambda: site.pools.run(lambda: encoded(work(site.shared), language)))

    return produce


async def _computed(request: Request, basis: object, work: Callable[[Store], Any]) -> Response:
    return await answer(request, repr(basis), _producer(request, work), storable=False)


async def _asked(request: Request, code: str, poll: int) -> TreeRound:
    return await site_of(request).classes.read(
        lambda database: TreeRound.asked(Room.find(database, code), poll)
    )


async def _teachers(request: Request, code: str, poll: int) -> list[TreeRound]:
    key, classes = (await body_of(request, Led)).key, site_of(request).classes
    return await classes.read(lambda database: TreeRound.compared(LedRoom.opened(database, code, key), poll))


@route(f"{ROUND}/data", "The data of a round of trees", None, DataReport)
async def data(request: Request, code: str, poll: PollNumber) -> Response:
    asked = await _asked(request, code, poll)
    return await _computed(request, asked, lambda store: rounds.round_data(asked, store))


@route(f"{ROUND}/seats/{{seat}}", "A seat's sample, and the tree that `cuts` makes of it", None, SeatView)
async def seat(request: Request, code: str, poll: PollNumber, seat: SeatNumber, cuts: str = "") -> Response:
    asked, made = await _asked(request, code, poll), Settings().changed(cuts=cuts).cuts
    return await _computed(request, (asked, made), lambda store: rounds.round_seat(asked, store, seat, made))


@route(f"{ROUND}/vote", "The class's vote so far, and the errors", None, PhoneRounds)
async def vote(request: Request, code: str, poll: PollNumber) -> Response:
    site = site_of(request)

    async def latest() -> bytes:
        """It has no words, so one serves for every language."""
        found = await site.classes.read(lambda database: TreeRound.compared(Room.find(database, code), poll))
        name = digest(f"vote {found!r}").hex()
        chunks = site.single_flight.follow(name, _producer(request, partial(rounds.for_phones, found)))
        return b"".join([chunk async for chunk in chunks])

    content = await site.votes.answer((plain_code(code), poll), latest)
    return Response(content, headers=class_routes.UNSTORED, media_type=JSON)


@route(f"{ROUND}/board", "The same for the teacher, with every tree", Led, ProjectedRounds)
async def board(request: Request, code: str, poll: PollNumber) -> Response:
    found = await _teachers(request, code, poll)
    return await _computed(request, found, lambda store: rounds.projected(found, store))


@route(f"{ROUND}/save", "Keep the trees, and get a `link` that shows them as a panel", Led, SavedRounds)
async def save(request: Request, code: str, poll: PollNumber) -> Response:
    found, site = await _teachers(request, code, poll), site_of(request)
    return json_response(await site.pools.shares.run(lambda: rounds.saved(found, site.store)), request)
