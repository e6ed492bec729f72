"""A homework link, read as the tasks that it sets."""

from contextlib import suppress
from dataclasses import dataclass

from ..core.fields import shortened
from ..core.messages import Refusal
from ..lessons.lesson import Lesson
from ..settings import PageSettings
from .links import Values, Work, changes_from, query_of, screen_in, values_in
from .locks import LOCKABLE, setting_of
from .tasks import LessonTask, Sources, Task, WrittenTask

# What a student must leave as the teacher set it, besides the start.
TERMS = ("tasks", "goal", "free", "lock", "hide")


def _lesson(name: str, sources: Sources) -> Lesson:
    if name not in sources.lessons:
        raise Refusal.of("tasks", "refusal.no_such_lesson", lesson=shortened(name))
    return sources.lessons[name]


@dataclass(frozen=True)
class Assignment:
    terms: PageSettings
    tasks: list[Task]

    @classmethod
    def from_link(cls, link: str, sources: Sources) -> "Assignment":
        values = values_in(link)
        terms, screen = PageSettings.from_query(values), screen_in(values)
        tasks: list[Task] = [
            LessonTask(_lesson(name, sources), terms, sources) for name in dict.fromkeys(terms.tasks)
        ]
        if terms.goal:
            tasks.append(
                WrittenTask(terms, sources, screen_in(values_in(terms.start)) if terms.start else screen)
            )
        if not tasks and terms.lesson:
            lesson = _lesson(terms.lesson, sources)
            whole = lesson.completed("theory" if "theory?" in link else "playground", values)
            tasks.append(LessonTask(lesson, terms, sources, screen_in(values_in(whole)) if whole else screen))
        if not tasks:
            raise Refusal.of("tasks", "tasks.none")
        return cls(terms, tasks)

    @property
    def has_tasks(self) -> bool:
        """If not, it is a lesson's own link, whose students have the data that `key` gives them."""
        return bool(self.terms.tasks or self.terms.goal)

    def _edits_of_start(self, start: str) -> list[str]:
        """The page takes a written challenge's data from the link that it is opened with, edited or not."""
        task = self.tasks[-1]
        with suppress(Refusal):
            theirs = WrittenTask(self.terms, task.sources, screen_in(values_in(start))).start
            return [key for key in changes_from(task.start, theirs) if setting_of(key) in LOCKABLE]
        return ["start"]

    def edits_in(self, values: Values) -> list[str]:
        """The terms on which a student's link differs."""
        theirs, _ = PageSettings.sifted({name: values[name] for name in TERMS if name in values})

        def said(terms: PageSettings, name: str) -> object:
            value = getattr(terms, name)
            return set(value) if isinstance(value, tuple) else value

        edits = [name for name in TERMS if said(theirs, name) != said(self.terms, name)]
        has_start = self.terms.goal and "start" in values
        return edits + (self._edits_of_start(values["start"]) if has_start else [])

    def showing(self, student: str, work: Work) -> str:
        """The query that opens this work under these terms."""
        terms = {name: value for name, value in self.terms.differences().items() if name != "task"}
        if self.terms.goal:
            terms["start"] = query_of({"v": "1"} | self.tasks[-1].start)
        return query_of({"v": "1"} | terms | {"homework": "true", "student": student, "work": str(work)})
