"""The Theory page's experiments, the lessons and the glossary."""

import gzip
from collections.abc import AsyncIterator, Callable
from typing import get_type_hints

from fastapi import APIRouter, Request, Response

from ..analysis.theory.boosting import weak_to_strong
from ..analysis.theory.bootstrap import bootstrap
from ..analysis.theory.jury import jury, real_jury
from ..analysis.theory.losses import loss_shapes
from ..analysis.theory.settings import TheorySettings
from ..core.fields import shortened
from ..core.messages import Refusal
from ..experiment import Experiment
from ..lessons.details import Details, LessonDetails
from ..lessons.facts import playground_facts, theory_facts
from ..lessons.glossary import GlossaryEntry, glossary
from ..lessons.lesson import Lesson, LessonListing, LessonStep
from ..settings import PageSettings
from .assets import gzipped
from .experiment_routes import Asked, add_route
from .responses import JSON, answer, encoded, json_response, language_of
from .schema import answered, operation
from .site import site_of

router = APIRouter(prefix="/api")
THEORY_VIEWS: dict[str, Callable[[TheorySettings], object]] = {}  # by route


async def _theory_answer(
    request: Request, view: Callable[[TheorySettings], object], identity: str = ""
) -> Response:
    settings = TheorySettings.from_query(request.query_params)

    async def produce() -> AsyncIterator[bytes]:
        yield await site_of(request).pools.run(lambda: encoded(view(settings), language_of(request)))

    return await answer(request, repr(settings) + identity, produce, private=bool(identity))


def _add_theory(path: str, summary: str, view: Callable[[TheorySettings], object]) -> None:
    async def endpoint(request: Request) -> Response:
        return await _theory_answer(request, view)

    THEORY_VIEWS[path] = view
    good = answered(JSON, get_type_hints(view)["return"])
    router.add_api_route(
        f"/{path}",
        endpoint,
        summary=summary,
        response_class=Response,
        responses=good,
        openapi_extra=operation(TheorySettings),
    )


_add_theory("jury", "How often a majority of `voters` is right", jury)
_add_theory("real-jury", "Bagged trees beside independent voters", real_jury)
_add_theory("bootstrap", "The bootstrap of a normal sample of `size` points", bootstrap)
_add_theory(
    "losses", "Boosting's losses against the margin and the residual, with Huber's at `delta`", loss_shapes
)
_add_theory("weak-to-strong", "AdaBoost's training error and its bound, for `rounds` rounds", weak_to_strong)


def _compressed_json(value: object, request: Request) -> Response:
    """A first visit fetches these lists, which shrink to a fifth."""
    content = gzip.compress(encoded(value, language_of(request)), 3)
    return gzipped(request, content, JSON, {"Cache-Control": "no-store"})


@router.get(
    "/lessons",
    summary="The lessons in course order, with a link to each step",
    responses={200: {"model": list[LessonListing]}},
)
async def lessons(request: Request) -> Response:
    listings = [lesson.listing(language_of(request)) for lesson in site_of(request).lessons.values()]
    return _compressed_json(listings, request)


@router.get("/glossary", summary="The course's terms", responses={200: {"model": list[GlossaryEntry]}})
async def terms(request: Request) -> Response:
    return _compressed_json(glossary(language_of(request)), request)


def _named_lesson(request: Request) -> Lesson:
    name = request.query_params.get("lesson", "").strip().lower()
    if not (lesson := site_of(request).lessons.get(name)):
        raise Refusal.of("lesson", "refusal.no_such_lesson", lesson=shortened(name))
    return lesson


@router.get(
    "/lesson-details",
    summary="A `lesson`'s fuller explanation, with its formula as MathML",
    response_class=Response,
    responses=answered(JSON, LessonDetails),
    openapi_extra=operation(PageSettings),
)
def lesson_details(request: Request) -> Response:
    details = _named_lesson(request).details or Details(text={"en": ""})
    return json_response(details.shown(language_of(request)), request)


async def lesson_step(request: Request) -> Response:
    lesson, language = _named_lesson(request), language_of(request)
    # A teacher's lesson can change without a new build, so its content is part of the identity.
    content = lesson.model_dump_json()
    if lesson.page == "theory":
        return await _theory_answer(
            request, lambda s: lesson.step(s.stage, theory_facts(s), language), content
        )
    asked = await Asked.read(request)
    stage = asked.settings.stage

    def work(experiment: Experiment) -> bytes:
        return encoded(lesson.step(stage, playground_facts(experiment), language), language)

    effort = asked.settings.runs if lesson.retrains else 2
    return await asked.answer(lambda: asked.computed(work, effort), JSON, content)


add_route(
    "lesson", "Step `stage` of a `lesson`, with the numbers of this link", JSON, lesson_step, LessonStep
)
