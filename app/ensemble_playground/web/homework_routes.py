"""Homework's tasks. The link holds all of an assignment, and the server stores nothing."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response

from ..core.messages import Refusal
from ..homework.assignment import Assignment
from ..homework.draws import Trial, known_draw, trial
from ..homework.progress import TaskReport, task_report
from ..homework.tasks import Sources, Task
from ..settings import Settings
from .experiment_routes import Asked
from .responses import JSON, encoded, language_of
from .schema import answered, operation
from .site import site_of

# As multiples of drawing the task's panels.
CHECKING, DRAWING, TRYING = 2, 10, 200

router = APIRouter(prefix="/api")


async def _task_answer(
    request: Request, work: Callable[[Assignment, Task, str], object], effort: Callable[[Task, str], float]
) -> Response:
    site, asked = site_of(request), await Asked.read(request)
    assignment = Assignment.from_link(asked.settings.link, Sources(site.lessons, site.registry, site.shared))
    number, student, tasks = asked.settings.task or 1, asked.settings.student, assignment.tasks
    if not assignment.has_tasks or number > len(tasks):
        raise Refusal.of("task", "tasks.no_such_task", task=number)
    task = tasks[number - 1]
    # A teacher's lesson can change without a new build, so its content is part of the identity.
    identity = asked.settings.link + "".join(
        site.lessons[name].model_dump_json() for name in assignment.terms.tasks
    )
    asked.settings = task.settings({} if task.page == "theory" else task.start, student)

    def computed(_: object) -> bytes:
        return encoded(work(assignment, task, student), language_of(request))

    return await asked.answer(lambda: asked.computed(computed, effort(task, student)), JSON, identity)


@router.get(
    "/task",
    summary="Where a `student` starts on a `task`, what they may change, and whether their `work` meets it",
    response_class=Response,
    responses=answered(JSON, TaskReport),
    openapi_extra=operation(Settings),
)
async def student_task(request: Request) -> Response:
    return await _task_answer(
        request,
        lambda assignment, task, student: task_report(assignment, task, student, language_of(request)),
        lambda task, student: CHECKING if known_draw(task, student) else DRAWING,
    )


@router.get(
    "/task-trial",
    summary="Whether a `task` can be met, and is not met already, for six made-up students",
    response_class=Response,
    responses=answered(JSON, Trial),
    openapi_extra=operation(Settings),
)
async def task_trial(request: Request) -> Response:
    return await _task_answer(request, lambda _, task, __: trial(task), lambda *_: TRYING)
