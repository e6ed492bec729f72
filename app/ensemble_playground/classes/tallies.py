"""A class's answers as CSV: a row for each option, and never one for a student."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from ..core.messages import Message, Refusal, translated
from ..export.tables import csv_text
from ..lessons.facts import facts_for
from ..lessons.lesson import STAGES, Lesson
from ..registry import Registry
from .polls import Poll
from .room import Room

HEADINGS = ("poll", "kind", "lesson", "question", "answer", "right", "count", "answered", "joined")


class Tallies(NamedTuple):
    joined: int
    polls: list[tuple[Poll, list[str]]]  # those that anyone answered

    @classmethod
    def of(cls, room: Room) -> "Tallies":
        polls = ((asked.poll, list(room.answers(asked.number).values())) for asked in room.polls())
        return cls(room.joined, [(poll, answers) for poll, answers in polls if answers])


def _words(poll: Poll, lesson: Lesson | None, registry: Registry, language: str) -> tuple[object, list[str]]:
    """The question and its options. Of a lesson that has since gone or changed, only numbers are left."""
    if lesson:
        stage = STAGES.index("predict" if poll.kind == "prediction" else "challenge") + 1
        with suppress(Refusal):
            step = lesson.step(stage, facts_for(lesson.page, poll.link.partition("?")[2], registry), language)
            if not step.get("off_track") and len(options := step.get("options", [])) == poll.choices:
                return step["text"], options
    return poll.text, poll.options


def tallies_csv(tallies: Tallies, lessons: Mapping[str, Lesson], registry: Registry, language: str) -> str:
    def rows() -> Iterator[Sequence[object]]:
        yield [Message(f"classes.csv_{heading}") for heading in HEADINGS]
        for number, (poll, answers) in enumerate(tallies.polls, 1):
            question, options = _words(poll, lessons.get(poll.lesson), registry, language)
            tally: Sequence[tuple[object, int]] = poll.tally(answers)
            done = [(Message(f"classes.done_{poll.kind}"), len(answers))]
            for place, (answer, count) in enumerate(tally or done, 1):
                yield [
                    *(number, Message(f"classes.kind_{poll.kind}"), poll.lesson, question),
                    options[place - 1] if options else answer,
                    int(place == poll.right) if poll.right else None,
                    *(count, len(answers), tallies.joined),
                ]

    return csv_text(translated(list(row), language) for row in rows())
