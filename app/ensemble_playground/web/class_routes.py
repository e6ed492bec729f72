"""A live class. Nothing here may be cached, and no other route depends on it."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel

from ..classes.leading import LedRoom, StartedClass, start_class
from ..classes.polls import Poll
from ..classes.room import ClassState, Room, Seat, TeacherState
from ..classes.screen import Screen
from ..classes.tallies import Tallies, tallies_csv
from .class_bodies import Answer, Free, Led, OnPoll, Question, Round, Seated, Show, Start, body_of
from .guards import require_known_host
from .responses import JSON, json_response, language_of, while_connected
from .schema import answered, operation
from .site import site_of

Command = TypeVar("Command", bound=Led)
Endpoint = Callable[..., Awaitable[Response]]
EVENTS = "text/event-stream"
UNSTORED = {"Cache-Control": "no-store"}

router = APIRouter(prefix="/api/classes")


def route(
    path: str,
    summary: str,
    body: type[BaseModel] | None,
    answer_type: Any = None,
    media_type: str = JSON,
    on: APIRouter = router,
) -> Callable[[Endpoint], Endpoint]:
    """POST with a body, or else GET."""
    method = "POST" if body else "GET"
    described = {"content": {JSON: {"schema": body.model_json_schema()}}, "required": True} if body else None
    return on.api_route(
        path, methods=[method], summary=summary, operation_id=f"{method} classes{path}",
        response_class=Response, responses=answered(media_type, answer_type),
        openapi_extra=operation(body=described),
    )  # fmt: skip


def _screen(request: Request, link: str) -> Screen:
    site = site_of(request)
    return Screen.read(link, site.lessons, site.registry)


@route("", "Start a class, and get its `code` and the teacher's `key`", Start, StartedClass)
async def start(request: Request) -> Response:
    require_known_host(request)
    screen = _screen(request, (await body_of(request, Start)).link)
    started = await site_of(request).classes.write(lambda database: start_class(database, screen))
    return json_response(started, request)


@route("/{code}", "What a class's phones show", None, ClassState)
async def state(request: Request, code: str) -> Response:
    states = await site_of(request).classes.read(lambda database: Room.find(database, code).states())
    return json_response(states[0], request)


def _events(request: Request, room: Room) -> Response:
    feeds = site_of(request).class_feeds
    feeds.require_room()
    events = feeds.events(room.code, for_teacher=isinstance(room, LedRoom))
    return StreamingResponse(events, headers=UNSTORED | {"X-Accel-Buffering": "no"}, media_type=EVENTS)


@route("/{code}/events", "That state, now and after each change", None, ClassState, EVENTS)
async def phone_events(request: Request, code: str) -> Response:
    return _events(request, await site_of(request).classes.read(lambda database: Room.find(database, code)))


@route("/{code}/events", "The same for the teacher, with counts", Led, TeacherState, EVENTS)
async def teacher_events(request: Request, code: str) -> Response:
    key, classes = (await body_of(request, Led)).key, site_of(request).classes
    return _events(request, await classes.read(lambda database: LedRoom.opened(database, code, key)))


@route("/{code}/join", "Take a seat, or get it back with its answers", Seated, Seat)
async def join(request: Request, code: str) -> Response:
    token = (await body_of(request, Seated)).token
    seat = await site_of(request).classes.write(lambda database: Room.find(database, code).join(token))
    return json_response(seat, request)


@route("/{code}/answer", "Answer a poll, or change the answer", Answer)
async def answer(request: Request, code: str) -> Response:
    given, classes = await body_of(request, Answer), site_of(request).classes
    await classes.write(
        lambda database: Room.find(database, code).answer(given.token, given.poll, given.answer)
    )
    return json_response({}, request)


@route("/{code}/tallies.csv", "Every poll's tally", Led, media_type="text/csv")
async def tallies(request: Request, code: str) -> Response:
    key, site, language = (await body_of(request, Led)).key, site_of(request), language_of(request)
    found = await site.classes.read(lambda database: Tallies.of(LedRoom.opened(database, code, key)))
    text = await while_connected(
        request, site.pools.slow.run(lambda: tallies_csv(found, site.lessons, site.registry, language))
    )
    saving = {"Content-Disposition": 'attachment; filename="ensemble-tallies.csv"'}
    return Response(text, headers=UNSTORED | saving, media_type="text/csv")


def _command(
    name: str, summary: str, model: type[Command], act: Callable[[LedRoom, Command, Request], None]
) -> None:
    """It answers with the teacher's new state."""

    @route(f"/{{code}}/{name}", summary, model, TeacherState)
    async def endpoint(request: Request, code: str) -> Response:
        command = await body_of(request, model)

        def carried_out(room: LedRoom) -> TeacherState:
            act(room, command, request)
            return room.states()[1]

        classes = site_of(request).classes
        after = await classes.write(lambda database: carried_out(LedRoom.opened(database, code, command.key)))
        return json_response(after, request)


def _show(room: LedRoom, show: Show, request: Request) -> None:
    room.show(_screen(request, show.link))


def _ask(room: LedRoom, question: Question, _: Request) -> None:
    room.ask(Poll(kind="question", choices=len(question.options), **question.model_dump(exclude={"key"})))


def _grow(room: LedRoom, given: Round, request: Request) -> None:
    room.ask(Poll(kind="trees", link=_screen(request, given.link).link, same_sample=given.same_sample))


_command("show", "Lead the phones to a `link`", Show, _show)
_command("free", "Set the phones free, or call them back", Free, lambda room, to, _: room.set_free(to.free))
_command("ask", "Ask a quick question", Question, _ask)
_command("trees", "Have every seat grow a tree on the data of a `link`", Round, _grow)
_command("reveal", "Close a `poll`, and show its tally", OnPoll, lambda room, on, _: room.reveal(on.poll))
_command("again", "Vote afresh on a `poll`", OnPoll, lambda room, on, _: room.ask_again(on.poll))
_command("dismiss", "Put away a question or a round of trees", Led, lambda room, *_: room.dismiss())
_command("end", "End the class", Led, lambda room, *_: room.end())
