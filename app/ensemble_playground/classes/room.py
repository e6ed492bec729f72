"""One class in the store, as anyone who has its code may read it and answer in it."""

import hashlib
import sqlite3
import time
import unicodedata
from typing import NamedTuple, Self

from typing_extensions import TypedDict

from ..core.messages import Refusal
from .polls import Poll, PollState

MOST_SEATS = 1000


class NoSuchClass(Refusal):
    status = 404


class Closed(Refusal):
    """The class, or a poll, takes no more."""

    status = 409


class ClassState(TypedDict):
    """What every phone is told."""

    link: str
    free: bool
    ended: bool
    poll: PollState | None


class TeacherState(ClassState):
    joined: int
    answered: int  # the present poll


class Seat(TypedDict):
    seat: int  # counted from 1, in the order of joining
    answers: dict[str, str]  # by the poll's number


class Asked(NamedTuple):
    number: int
    poll: Poll
    revealed: bool


def digest(secret: str) -> bytes:
    """Keys and tokens are random, so a plain hash keeps a copy of the store from giving them away."""
    return hashlib.sha256(secret.encode(errors="replace")).digest()


def plain_code(typed: str) -> str:
    """Case, spaces, hyphens and full-width letters make no difference."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", typed).upper()))


class Room:
    """It lasts for one transaction."""

    def __init__(self, database: sqlite3.Connection, row: sqlite3.Row) -> None:
        self._database, self._row = database, row
        self.code: str = row["code"]
        self.revision: int = row["revision"]  # rises with every change

    @classmethod
    def find(cls, database: sqlite3.Connection | None, code: str) -> Self:
        if database:
            database.row_factory = sqlite3.Row
            query = "SELECT * FROM classes WHERE code = ? AND expires_at > ?"
            for row in database.execute(query, (plain_code(code), time.time())).fetchall():
                return cls(database, row)
        raise NoSuchClass.of("class", "classes.unknown")

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        """The class's code is the query's first value."""
        return self._database.execute(query, (self.code, *values)).fetchall()

    def _update(self, **columns: object) -> None:
        changes = "".join(f", {name} = ?{place}" for place, name in enumerate(columns, 2))
        query = f"UPDATE classes SET revision = revision + 1{changes} WHERE code = ?1"
        self._rows(query, *columns.values())
        (self._row,) = self._rows("SELECT * FROM classes WHERE code = ?")

    def _require_open(self) -> None:
        if self._row["ended"]:
            raise Closed.of("class", "classes.ended")

    @property
    def joined(self) -> int:
        return int(self._rows("SELECT count(*) FROM seats WHERE class = ?")[0][0])

    def polls(self, number: int | None = None) -> list[Asked]:
        query = "SELECT * FROM polls WHERE class = ? AND number = coalesce(?, number) ORDER BY number"
        return [
            Asked(row["number"], Poll.model_validate_json(row["content"]), bool(row["revealed"]))
            for row in self._rows(query, number)
        ]

    def poll(self, number: int) -> Asked:
        for asked in self.polls(number):
            return asked
        raise Refusal.of("poll", "classes.no_such_poll")

    def answers(self, number: int) -> dict[int, str]:
        """By seat."""
        rows = self._rows(
            "SELECT seat, answer FROM answers WHERE class = ? AND poll = ? ORDER BY seat", number
        )
        return {row["seat"]: row["answer"] for row in rows}

    def states(self) -> tuple[ClassState, TeacherState]:
        row, poll, answers = self._row, None, {}
        if number := row["activity"] or row["lesson_poll"]:
            asked, answers = self.poll(number), self.answers(number)
            # A tally may be shown before the result is, so that the class can argue and vote again.
            tells_right = asked.poll.kind != "prediction" or row["stage"] > 1
            shown = list(answers.values()) if asked.revealed else None
            poll = asked.poll.state(number, shown, tells_right=tells_right)
        state = ClassState(link=row["link"], free=bool(row["free"]), ended=bool(row["ended"]), poll=poll)
        return state, {**state, "joined": self.joined, "answered": len(answers)}

    def _seat(self, token: str) -> int | None:
        rows = self._rows("SELECT number FROM seats WHERE class = ? AND token = ?", digest(token))
        return rows[0][0] if rows else None

    def seat_of(self, token: str) -> int:
        if not (seat := self._seat(token)):
            raise Refusal.of("token", "classes.not_joined")
        return seat

    def join(self, token: str) -> Seat:
        """A token that has joined before gets its seat and its answers back."""
        if not (seat := self._seat(token)):
            self._require_open()
            if (seat := self.joined + 1) > MOST_SEATS:
                raise Closed.of("class", "classes.full", most=f"{MOST_SEATS:,}")
            self._rows("INSERT INTO seats VALUES (?, ?, ?)", digest(token), seat)
            self._update()
        query = "SELECT poll, answer FROM answers WHERE class = ?1 AND seat = ?2 AND poll IN"
        rows = self._rows(f"{query} (SELECT number FROM polls WHERE class = ?1)", seat)
        return {"seat": seat, "answers": {str(row["poll"]): row["answer"] for row in rows}}

    def answer(self, token: str, number: int, answer: str) -> None:
        seat, asked = self.seat_of(token), self.poll(number)
        answer = asked.poll.checked(answer)
        query = "SELECT 1 FROM answers WHERE class = ? AND poll = ? AND seat = ? AND answer = ?"
        if self._rows(query, number, seat, answer):  # sent again, because its acknowledgement was lost
            return
        self._require_open()
        if asked.revealed:
            raise Closed.of("poll", "classes.too_late")
        self._rows("REPLACE INTO answers VALUES (?, ?, ?, ?)", number, seat, answer)
        self._update()
