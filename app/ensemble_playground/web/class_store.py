"""A worker's way to the classes in the store, which never holds up its event loop."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from ..classes.leading import any_expired, delete_expired
from ..core.messages import Refusal
from ..data.store import CLASSES_SINCE, Store, StoreLocked, bytes_used
from .worker_pools import Overloaded

Value = TypeVar("Value")
Change = Callable[[sqlite3.Connection], Any]
MOST_WAITING = 5000
WAIT_SECONDS = 3  # for a lock; then the page is told to try again
HEADROOM = 100 << 20  # bytes beyond the store's capacity, so that shared datasets cannot crowd a class out
SWEEP_SECONDS = 600


class ClassStore:
    """Changes that arrive together share one commit, since the disk takes milliseconds for each.

    None is acknowledged before that commit.
    """

    def __init__(self, store: Store) -> None:
        self._store = replace(store, capacity=store.capacity + HEADROOM, wait=min(store.wait, WAIT_SECONDS))
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[tuple[Change, asyncio.Future[Any]]] = []
        self._committing: asyncio.Task[None] | None = None

    async def _in_thread(self, work: Callable[[], Value]) -> Value:
        try:
            return await asyncio.wrap_future(self._thread.submit(work))
        except StoreLocked:
            raise Overloaded from None

    async def read(self, query: Callable[[sqlite3.Connection | None], Value]) -> Value:
        def work() -> Value:
            with self._store.transaction(since=CLASSES_SINCE) as database:
                return query(database)

        return await self._in_thread(work)

    async def write(self, change: Callable[[sqlite3.Connection], Value]) -> Value:
        if len(self._waiting) >= MOST_WAITING:
            raise Overloaded
        done: asyncio.Future[Value] = asyncio.get_running_loop().create_future()
        self._waiting.append((change, done))
        self._committing = self._committing or asyncio.create_task(self._commit_all())
        return await done

    async def _commit_all(self) -> None:
        try:
            while self._waiting:
                await self._commit_waiting()
        finally:
            self._committing = None

    async def _commit_waiting(self) -> None:
        batch, self._waiting = self._waiting, []
        try:
            outcomes = await self._in_thread(lambda: self._commit([change for change, _ in batch]))
        except Exception as error:
            outcomes = [error] * len(batch)
        for (_, done), outcome in zip(batch, outcomes, strict=True):
            if not done.cancelled():
                (done.set_exception if isinstance(outcome, Exception) else done.set_result)(outcome)

    def _commit(self, changes: list[Change]) -> list[Any]:
        with self._store.transaction(writing=True, create=True) as database:
            assert database
            delete_expired(database)
            return [self._outcome(database, change) for change in changes]

    def _outcome(self, database: sqlite3.Connection, change: Change) -> Any:
        """Its value or its error. A change that fails is undone alone, unless the store has failed."""
        database.execute("SAVEPOINT change")
        try:
            before, outcome = bytes_used(database), change(database)
            if bytes_used(database) > before:
                self._store.require_room(database, 0)
        except sqlite3.Error:
            raise
        except Exception as error:
            database.execute("ROLLBACK TO change")
            outcome = error
        database.execute("RELEASE change")
        return outcome

    async def sweep(self) -> None:
        """Expired classes leave the disk even if no other is ever started."""
        while True:
            with suppress(Refusal, Overloaded):
                if await self.read(any_expired):
                    await self.write(delete_expired)
            await asyncio.sleep(SWEEP_SECONDS)

    def close(self) -> None:
        self._thread.shutdown()
