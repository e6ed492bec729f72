"""Server-sent events. Each event is a class's whole state, so a phone that missed any needs only the last."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from pydantic_core import to_json

from ..classes.room import NoSuchClass, Room
from ..core.messages import Refusal
from .class_store import ClassStore
from .worker_pools import Overloaded

LOOK_SECONDS = 0.04  # another worker's change shows only in the store
HEARTBEAT_SECONDS = 2.5  # the page takes four seconds of silence for a lost connection
HEARTBEAT = b":\n\n"
MOST_LISTENERS = 5000


@dataclass
class _Feed:
    """What the phones, or the teacher, of one class are told."""

    event: bytes = b""
    is_last: bool = False
    news: asyncio.Event = field(default_factory=asyncio.Event)

    def wake(self) -> None:
        self.news.set()
        self.news = asyncio.Event()

    def tell(self, event: bytes, is_last: bool) -> None:
        if (event, is_last) != (self.event, self.is_last):
            self.event, self.is_last = event, is_last
            self.wake()


@dataclass
class _Watched:
    feeds: tuple[_Feed, _Feed] = field(default_factory=lambda: (_Feed(), _Feed()))
    revision: int = -1
    listeners: int = 0


class ClassFeeds:
    """One reader looks at the store for all of a worker's listeners, and only while there are any."""

    def __init__(self, store: ClassStore) -> None:
        self._store = store
        self._watched: dict[str, _Watched] = {}
        self._watching: asyncio.Task[None] | None = None
        self._closing = False

    def require_room(self) -> None:
        if self._closing or sum(each.listeners for each in self._watched.values()) >= MOST_LISTENERS:
            raise Overloaded

    async def events(self, code: str, for_teacher: bool) -> AsyncIterator[bytes]:
        """They end with the class, or with the server."""
        watched = self._watched.setdefault(code, _Watched())
        watched.listeners += 1
        self._watching = self._watching or asyncio.create_task(self._watch())
        feed, sent = watched.feeds[for_teacher], b""
        try:
            while not self._closing:
                if feed.event != sent:
                    yield (sent := feed.event)
                elif feed.is_last:
                    return
                else:
                    await feed.news.wait()
                    if feed.event == sent:
                        yield HEARTBEAT
        finally:
            watched.listeners -= 1
            if not watched.listeners:
                del self._watched[code]

    async def _watch(self) -> None:
        clock = asyncio.get_running_loop().time
        beat = clock()
        try:
            while self._watched:
                with suppress(Refusal, Overloaded):  # a store that is locked may be free at the next look
                    await self._look()
                if clock() - beat >= HEARTBEAT_SECONDS:
                    beat = clock()
                    self._wake_all()
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            self._watching = None

    async def _look(self) -> None:
        watched = dict(self._watched)
        known = {code: each.revision for code, each in watched.items()}
        for code, change in (await self._store.read(partial(_changes, known))).items():
            watched[code].revision, events, is_last = change
            for feed, event in zip(watched[code].feeds, events, strict=True):
                feed.tell(event or feed.event, is_last)

    def _wake_all(self) -> None:
        for watched in self._watched.values():
            for feed in watched.feeds:
                feed.wake()

    def close(self) -> None:
        self._closing = True
        self._wake_all()


def _changes(
    known: dict[str, int], database: sqlite3.Connection | None
) -> dict[str, tuple[int, list[bytes], bool]]:
    """For each class that has changed: its revision, its two events, and whether they are its last."""
    changes = {}
    for code, revision in known.items():
        try:
            room = Room.find(database, code)
        except NoSuchClass:
            changes[code] = revision, [b"", b""], True
            continue
        if room.revision != revision:
            states = room.states()
            changes[code] = room.revision, [b"data: %b\n\n" % to_json(s) for s in states], states[0]["ended"]
    return changes
