"""Starting a class, and all that only its key may do."""

import hmac
import secrets
import sqlite3
import time
from typing import Self

from typing_extensions import TypedDict

from ..core.messages import Refusal
from ..lessons.lesson import STAGES
from .polls import Poll
from .room import Closed, Room, digest
from .screen import Screen

# No vowels, so that no code is a word, and nothing that looks like another sign from the back row.
CODE_SIGNS, CODE_LENGTH = "CDFHJKMNPRTVWX3479", 6
LIFETIME = 24 * 3600  # seconds from the teacher's last action
ABANDONED = 3600  # after so long, a class that nobody joined gives way if the server has no room
MOST_CLASSES, MOST_POLLS = 500, 200


class WrongKey(Refusal):
    status = 403


class StartedClass(TypedDict):
    code: str
    key: str


def _delete_where(database: sqlite3.Connection, condition: str, *values: object) -> None:
    for (code,) in database.execute(
        f"DELETE FROM classes WHERE {condition} RETURNING code", values
    ).fetchall():
        for table in ("seats", "polls", "answers"):
            database.execute(f"DELETE FROM {table} WHERE class = ?", (code,))


def any_expired(database: sqlite3.Connection | None) -> bool:
    query = "SELECT 1 FROM classes WHERE expires_at <= ?"
    return bool(database and database.execute(query, (time.time(),)).fetchall())


def delete_expired(database: sqlite3.Connection) -> None:
    _delete_where(database, "expires_at <= ?", time.time())


def _codes(database: sqlite3.Connection) -> set[str]:
    return {code for (code,) in database.execute("SELECT code FROM classes")}


def start_class(database: sqlite3.Connection, screen: Screen) -> StartedClass:
    delete_expired(database)
    if len(_codes(database)) >= MOST_CLASSES:
        empty = "code NOT IN (SELECT class FROM seats) AND (ended OR expires_at <= ?)"
        _delete_where(database, empty, time.time() + LIFETIME - ABANDONED)
    if len(taken := _codes(database)) >= MOST_CLASSES:
        raise Closed.of("class", "classes.too_many", most=MOST_CLASSES)
    while (code := "".join(secrets.choice(CODE_SIGNS) for _ in range(CODE_LENGTH))) in taken:
        pass
    key = secrets.token_urlsafe(24)
    database.execute(
        "INSERT INTO classes (code, key, expires_at) VALUES (?, ?, ?)",
        (code, digest(key), time.time() + LIFETIME),
    )
    LedRoom.opened(database, code, key).show(screen)
    return {"code": code, "key": key}


class LedRoom(Room):
    @classmethod
    def opened(cls, database: sqlite3.Connection | None, code: str, key: str) -> Self:
        room = cls.find(database, code)
        if not hmac.compare_digest(room._row["key"], digest(key)):
            raise WrongKey.of("key", "classes.wrong_key")
        return room

    def _lead(self, **columns: object) -> None:
        self._require_open()
        self._update(expires_at=time.time() + LIFETIME, **columns)

    def _add(self, poll: Poll) -> int | None:
        """None if the class has had all its polls."""
        if (number := self._rows("SELECT count(*) FROM polls WHERE class = ?")[0][0] + 1) > MOST_POLLS:
            return None
        self._rows("INSERT INTO polls VALUES (?, ?, ?, 0)", number, poll.model_dump_json())
        return int(number)

    def _add_or_refuse(self, poll: Poll) -> int:
        if not (number := self._add(poll)):
            raise Closed.of("poll", "classes.too_many_polls", most=MOST_POLLS)
        return number

    def _set_revealed(self, number: int, revealed: bool = True) -> None:
        self._rows("UPDATE polls SET revealed = ?3 WHERE class = ?1 AND number = ?2", number, revealed)

    def _poll_for(self, screen: Screen) -> int | None:
        """A lesson's prediction closes with the very step that shows phones its result."""
        if not (lesson := screen.lesson):
            return None
        latest = {asked.poll.kind: asked.number for asked in self.polls() if asked.poll.lesson == lesson.id}
        stage, prediction = STAGES[screen.stage - 1], latest.get("prediction")
        if stage == "predict":
            choices, right = len(lesson.predict.options), lesson.predict.answer
            poll = Poll(kind="prediction", lesson=lesson.id, link=screen.link, choices=choices, right=right)
            if prediction and not self.answers(prediction):  # it was stepped over, or looked through
                self._set_revealed(prediction, False)
            return prediction or self._add(poll)
        if prediction:
            self._set_revealed(prediction)
        if stage == "challenge":
            poll = Poll(kind="challenge", lesson=lesson.id, link=screen.link)
            return latest.get("challenge") or self._add(poll)
        return prediction if stage == "reveal" else None

    def show(self, screen: Screen) -> None:
        """Another step puts away a question or a round of trees, as a clicker would expect."""
        step = {"lesson": screen.lesson.id if screen.lesson else "", "stage": screen.stage}
        stepped = any(self._row[name] != value for name, value in step.items())
        polls = {"activity": None, "lesson_poll": self._poll_for(screen)} if stepped else {}
        self._lead(link=screen.link, **step, **polls)

    def set_free(self, free: bool) -> None:
        self._lead(free=free)

    def ask(self, poll: Poll) -> None:
        self._lead(activity=self._add_or_refuse(poll))

    def ask_again(self, number: int) -> None:
        """A fresh vote on the poll that is on screen. The first one stays in the tallies."""
        poll = self.poll(number).poll
        for place in ("activity", "lesson_poll"):
            if self._row[place] == number:
                if poll.kind == "prediction" and self._row["stage"] > 1:
                    raise Closed.of("poll", "classes.result_known")
                self._set_revealed(number)
                self._lead(**{place: self._add_or_refuse(poll)})

    def reveal(self, number: int) -> None:
        self._set_revealed(self.poll(number).number)
        self._lead()

    def dismiss(self) -> None:
        self._lead(activity=None)

    def end(self) -> None:
        """Its tallies stay until it expires."""
        if not self._row["ended"]:
            self._lead(ended=True, activity=None, lesson_poll=None)
