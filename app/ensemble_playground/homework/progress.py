"""How one student stands on one task, as the page shows it."""

from typing_extensions import TypedDict

from ..core.messages import Message
from .assignment import Assignment
from .draws import drawn
from .links import Values, Work, changed, mark_of
from .tasks import Task


class GoalReport(TypedDict):
    words: Message | str
    numbers: str
    met: bool


class TaskReport(TypedDict):
    titles: list[str]  # of all the tasks
    page: str
    start: Values  # on this student's draw of the data
    free: list[str]  # the keys that the student may change
    screen: Values  # the work, with whatever is locked as it was at the start
    put_back: list[str]  # the locked keys that the work had changed
    goals: list[GoalReport]
    met: bool
    caveat: Message | None
    mark: str


def task_report(assignment: Assignment, task: Task, student: str, language: str) -> TaskReport:
    start, fairness = drawn(task, student)
    changes = Work.read(assignment.terms.work).changes.get(task.id, {})
    screen, put_back = task.held(start, changed(start, changes))
    goals = task.goals(screen, student, language)
    return {
        "titles": [each.title(language) for each in assignment.tasks],
        "page": task.page,
        "start": start,
        "free": sorted(task.free),
        "screen": screen,
        "put_back": put_back,
        "goals": [{"words": words, "numbers": each.numbers, "met": each.met} for words, each in goals],
        "met": all(goal.outcome.met for goal in goals),
        "caveat": Message("tasks.may_be_unsolvable") if fairness == "unsolved" else None,
        "mark": mark_of(student),
    }
