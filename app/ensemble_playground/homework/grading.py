"""Grading: each student's work, computed again under their id and the assignment's own locks and goals."""

import os
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from ..core.fields import shortened
from ..core.messages import Message, Refusal
from ..data.reading.cells import folded
from ..data.table import MOST_BYTES, Table
from ..export import csv_text
from ..lessons.loading import load_lessons
from ..registry import BUILT_IN, Registry
from .answers import is_alike
from .assignment import Assignment
from .draws import drawn, solves
from .links import Values, Work, changed, changes_from, mark_of, query_of, screen_in, values_in
from .submissions import Submission, read_submissions
from .tasks import Sources, Task

YES, NO, REVIEW = "yes", "no", "review"


class Grades(list[dict[str, Any]]):
    """A dict for each student, with the columns that `grade` prints. `notes` say how the file was read."""

    notes: list[str]

    def csv(self) -> str:
        return csv_text([self[0].keys(), *(row.values() for row in self)] if self else [["id", "met"]])


@dataclass
class Paper:
    """One student's link, and what has been found in it so far."""

    student: str  # the id that drew their data
    values: Values
    problems: list[Message] = field(default_factory=list)
    notes: list[Message] = field(default_factory=list)
    is_suspect: bool = False  # whether a person should look, even if the goals are met
    work: dict[str, Values] = field(default_factory=dict)

    def suspect(self, problem: Message) -> None:
        self.problems.append(problem)
        self.is_suspect = True


def _column(number: int, task: Task) -> str:
    return f"{number} {task.id or 'challenge'}"


@dataclass(frozen=True)
class Grader:
    assignment: Assignment
    address: str
    ids: Collection[str]  # of the whole class, folded
    solution: Values  # the teacher's own, if any

    def _identified(self, submission: Submission) -> Paper:
        paper = Paper(submission.student, values_in(submission.link))
        typed = paper.values.get("student", "").strip()
        if typed and folded(typed) != folded(paper.student):
            if folded(typed) in self.ids:
                paper.suspect(Message("grade.copied", student=shortened(typed)))
            else:  # a slip: the page judged the work on that id's data, and on other data it could fail
                if not is_alike(paper.student, typed):
                    paper.suspect(Message("grade.other_id", student=shortened(typed)))
                paper.student = typed
                paper.notes.append(Message("grade.typed_id", student=shortened(typed)))
        if "work" in paper.values:
            mark = Work.read(paper.values["work"]).mark
            if not mark:
                paper.suspect(Message("grade.cut_short"))
            elif mark != mark_of(typed or paper.student):
                paper.suspect(Message("grade.id_edited"))
        elif not typed and self.assignment.has_tasks:
            paper.suspect(Message("grade.no_id_in_link"))
        return paper

    def _screen(self, task: Task, start: Values, values: Values) -> Values | None:
        """What the student left on this task: from Hand in, or else from the address bar."""
        is_address = "task" in values or not values.keys() & {"work", "start"}
        if is_address and values.get("lesson", "") == task.id:
            screen = screen_in(values)
            # A link that was typed does not know which draw its student got.
            is_undrawn = task.seed not in task.free and screen.get(task.seed) == task.start.get(task.seed)
            return changed(screen, changes_from(task.start, start)) if is_undrawn else screen
        if not self.assignment.has_tasks and "lesson" not in values:
            return screen_in(values)  # the student had left the lesson's card
        changes = Work.read(values.get("work", "")).changes.get(task.id)
        return None if changes is None else changed(start, changes)

    def _task(self, number: int, task: Task, paper: Paper) -> dict[str, str]:
        student, column = paper.student, _column(number, task)
        start, fairness = drawn(task, student, self.assignment.has_tasks)
        if (given := self._screen(task, start, paper.values)) is None:
            paper.problems.append(Message("grade.no_work", task=number))
            return {column: NO}
        screen, put_back = task.held(start, given)
        paper.work[task.id] = changes_from(start, screen)
        if put_back:
            tidied = task.tidied(given)
            settings = ", ".join(f"{key}={tidied[key]}" if key in tidied else key for key in put_back)
            paper.suspect(Message("grade.locked", task=number, settings=settings))
        outcomes = task.outcomes(screen, student)
        verdict = YES if all(outcome.met for outcome in outcomes) else NO
        if fairness == "met_already":
            paper.problems.append(Message("grade.met_already", task=number))
        elif verdict == NO and fairness == "unsolved" and not solves(task, start, self.solution, student):
            paper.problems.append(Message("grade.unsolved", task=number))
            verdict = REVIEW
        cells = (f"{YES if each.met else NO}: {each.numbers or '–'}" for each in outcomes)
        return {column: verdict} | dict(zip(_goal_columns(number, task), cells, strict=True))

    def _marked(self, submission: Submission, cells: dict[str, str]) -> Paper:
        if not submission.student or not submission.link:
            key = (
                "grade.no_id"
                if not submission.student
                else "grade.no_link"
                if submission.answer
                else "grade.empty"
            )
            return Paper("", {}, [Message(key, line=submission.line, answer=shortened(submission.answer))])
        paper = self._identified(submission)
        if edits := self.assignment.edits_in(paper.values):
            paper.suspect(Message("grade.edited", settings=", ".join(edits)))
        for number, task in enumerate(self.assignment.tasks, 1):
            try:
                cells |= self._task(number, task, paper)
            except Refusal as refusal:
                paper.problems.append(
                    Message("grade.broken", task=number, reason=refusal.problems[0].message)
                )
        return paper

    def _link(self, paper: Paper) -> str:
        """It shows what was graded: the assignment's terms, whatever the student's link said."""
        if not paper.work:
            return ""
        if self.assignment.has_tasks:
            work = Work(paper.work, mark_of(paper.student))
            return f"{self.address}?{self.assignment.showing(paper.student, work)}"
        (task,) = self.assignment.tasks
        place = {"lesson": task.id, "stage": "4", "student": paper.student}
        return f"{self.address}?{query_of({'v': '1'} | changed(task.start, paper.work[task.id]) | place)}"

    def row(self, submission: Submission) -> dict[str, Any]:
        tasks, language = list(enumerate(self.assignment.tasks, 1)), self.assignment.terms.lang or "en"
        cells: dict[str, str] = {}
        for each in tasks:
            cells |= {_column(*each): NO} | dict.fromkeys(_goal_columns(*each), "")
        try:
            paper = self._marked(submission, cells)
        except Refusal as refusal:  # an id that no page would take
            paper = Paper("", {}, [refusal.problems[0].message])
        if submission.attempts > 1:
            paper.notes.append(Message("grade.latest", count=submission.attempts, line=submission.line))
        verdicts = Counter(cells[_column(*each)] for each in tasks)
        met = NO if verdicts[NO] else REVIEW if verdicts[REVIEW] or paper.is_suspect else YES
        problem, note = (
            " ".join(each.text(language) for each in said) for said in (paper.problems, paper.notes)
        )
        ending = {"problem": problem, "note": note, "link": self._link(paper)}
        return {"id": submission.student, "met": met, "tasks_met": verdicts[YES], **cells, **ending}


def _goal_columns(number: int, task: Task) -> list[str]:
    return [f"{number}.{place} {condition}" for place, condition in enumerate(task.conditions, 1)]


def assignment_from(
    link: str,
    lessons: str | Path | None = None,
    models: Mapping[str, Any] | Registry | None = None,
    data: Table | None = None,
) -> Assignment:
    registry = models if isinstance(models, Registry) else Registry(models) if models else BUILT_IN
    sources = Sources(load_lessons(Path(lessons) if lessons else None, registry), registry, table=data)
    assignment = Assignment.from_link(link, sources)
    for task in assignment.tasks:
        task.is_met(task.start, "")  # data that is missing stops everything, and fails nobody
    return assignment


def grade(
    link: str,
    file: str | Path,
    *,
    lessons: str | Path | None = None,
    models: Mapping[str, Any] | Registry | None = None,
    data: Table | None = None,
    solution: str = "",
    id_column: str = "",
    link_column: str = "",
    encoding: str = "",
    sheet: str = "",
    progress: Callable[[int, int], object] = lambda done, total: None,
) -> Grades:
    """Grade the ids and links in a CSV file or a workbook, against the homework `link` that was handed out.

    `lessons` is the folder of your own, and `models` your estimators by name, as the server had them. `data`
    is the shared table, if it is not in this computer's store. `solution` is settings, such as `depth=3`,
    that show a task to be solvable where the search found nothing. Columns are given by name, or as `#3`.
    `progress` is told how many students are graded, and of how many.
    """
    assignment = assignment_from(link, lessons, models, data)
    with Path(file).open("rb") as opened:
        submissions, notes = read_submissions(
            opened.read(MOST_BYTES + 1), id_column, link_column, encoding, sheet
        )
    answer = values_in(f"?{solution.lstrip('?')}")
    assignment.tasks[-1].tidied(assignment.tasks[-1].start | answer)  # a slip in it is refused now
    address = link.strip().partition("?")[0] if "?" in link else ""
    grader = Grader(assignment, address, {folded(each.student) for each in submissions}, answer)
    grades = Grades()
    with threadpool_limits(1), ThreadPoolExecutor(os.cpu_count()) as threads:
        for row in threads.map(grader.row, submissions):
            grades.append(row)
            progress(len(grades), len(submissions))
    counts = Counter(row["met"] for row in grades)
    notes.append(
        Message("grade.summary", all=len(grades), yes=counts[YES], no=counts[NO], review=counts[REVIEW])
    )
    grades.notes = [note.text(assignment.terms.lang or "en") for note in notes]
    return grades
