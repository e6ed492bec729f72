"""Publishing on a server: bounded, and behind everyone's sliders."""

from collections.abc import AsyncIterator, Iterator
from contextlib import aclosing

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from typing_extensions import TypedDict

from ..core.arrays import Json
from ..core.messages import Message, Refusal
from ..experiment import Experiment
from ..web.experiment_routes import Asked, add_route
from ..web.responses import JSON, JSON_LINES, encoded, language_of, while_connected
from ..web.site import site_of
from ..web.worker_pools import Overloaded
from .choosing import Wishes
from .publication import Publication

PLAN_SECONDS, RECORD_SECONDS = 30, 180
PLAN_EFFORT = 200  # as a multiple of drawing the panels; enough to keep it out of the sliders' pool
PIECE = 200_000  # characters of the file in one line
UNSTORED = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}

router = APIRouter(prefix="/api")


class PublishPlan(TypedDict):
    offered_sliders: list[str]
    offered_views: list[str]
    stops: dict[str, list[str]]  # of each chosen slider
    views: list[str]
    screens: int
    bytes: int | None  # estimated; None if there is a problem
    problem: Message | None  # why it cannot be published like this
    cautions: list[Message]


def _publication(request: Request, experiment: Experiment, most_seconds: float) -> Publication:
    given = request.query_params
    wishes = Wishes.read(given.getlist("slider"), given.get("views", ""), given.get("play") == "true")
    return Publication.of(experiment, wishes, language_of(request), most_seconds)


def _described(publication: Publication) -> PublishPlan:
    offer, plan, problem = publication.offer, publication.plan, None
    try:
        publication.check()
    except Refusal as refusal:
        problem = refusal.problems[0].message
    return {
        "offered_sliders": offer.sliders,
        "offered_views": offer.views,
        "stops": {key: list(plan.stops[key]) for key in plan.screen_keys},
        "views": list(plan.views),
        "screens": plan.screen_count,
        "bytes": None if problem else publication.size,
        "problem": problem,
        "cautions": publication.cautions(),
    }


async def plan(request: Request) -> Response:
    asked = await Asked.read(request)

    def work(experiment: Experiment) -> bytes:
        return encoded(_described(_publication(request, experiment, PLAN_SECONDS)), language_of(request))

    content = await while_connected(request, anext(asked.computed(work, PLAN_EFFORT)))
    return Response(content, media_type=JSON, headers=UNSTORED)


async def page(request: Request) -> Response:
    """It is never kept, since one file would push a whole hall's answers out of the cache."""
    asked, places = await Asked.read(request), site_of(request).publishing

    def frames(experiment: Experiment) -> Iterator[Json]:
        publication = _publication(request, experiment, RECORD_SECONDS)
        total = publication.plan.screen_count
        yield {"done": 0, "total": total}
        yield from ({"done": done, "total": total} for done in publication.record())
        html = publication.html()
        for start in range(0, len(html), PIECE):
            yield {"html": html[start : start + PIECE], "more": start + PIECE < len(html)}

    async def lines() -> AsyncIterator[bytes]:
        if places.locked():
            raise Overloaded
        async with places, aclosing(asked.streamed(frames, slow=True)) as stream:
            first = await anext(stream)
            yield b""
            yield first
            async for line in stream:
                yield line

    started = lines()
    await while_connected(request, anext(started))  # a table's refusal must come before the status
    return StreamingResponse(started, media_type=JSON_LINES, headers=UNSTORED)


add_route("publish/plan", "The stops, views and size of a published page", JSON, plan, PublishPlan, to=router)
add_route("publish/page", "A page that needs no server: progress, then its HTML", JSON_LINES, page, to=router)
