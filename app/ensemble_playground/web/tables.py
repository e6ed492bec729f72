"""Users' tables in a server's memory: parsed once, and served even while the store is locked."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeVar

import numpy as np

from ..core.memo import Memo
from ..core.messages import Refusal
from ..data.store import Store, StoreLocked
from ..data.table import MOST_ROWS, MOST_VALUES, Table
from .worker_pools import Overloaded

Value = TypeVar("Value")
BYTES_PER_VALUE = 32  # a Python float, and its place in a list
MOST_NUMBERS = MOST_VALUES + MOST_ROWS  # with the target
MOST_MARKS = 10_000  # names and a link may hold punctuation too
SECONDS_PER_JSON_BYTE = 2e-8  # estimated
LOCKED_TRIES, LOCKED_PAUSE = 20, 0.05  # enough to outlast another Share


def bounded_json(content: bytes) -> bytes:
    """Parsing holds the GIL, for seconds if there are millions of texts or lists. No table has so many."""
    characters = np.frombuffer(content, np.uint8)
    commas, *marks = (int(np.count_nonzero(characters == mark)) for mark in b',[{:"')
    if commas > MOST_NUMBERS + MOST_MARKS or sum(marks) > MOST_MARKS:
        raise Refusal.of("data", "refusal.too_many_values", values=f"{MOST_VALUES:,}")
    return content


def table_memo() -> Memo[Table]:
    """Two of 100,000 rows by 20 fit, as for a screen and its pin, and one that is larger still."""

    def size(table: Table) -> int:
        return BYTES_PER_VALUE * (len(table.features) + 2) * len(table.target)

    return Memo(140, size=size, large_megabytes=0)


@dataclass(frozen=True)
class RememberingStore(Store):
    """Reads never wait. While the store is locked, a table that was last seen in it is still served."""

    wait: float = 0
    seen: Memo[Table] = field(default_factory=table_memo)
    seen_crowds: Memo[bytes] = field(default_factory=lambda: Memo(8, size=len))

    def require(self, dataset_id: str) -> None:
        try:
            super().require(dataset_id)
        except StoreLocked:
            if not self.seen.find(dataset_id):
                raise
        except Refusal:
            self.seen.forget(dataset_id)
            raise

    def load(self, dataset_id: str) -> Table:
        self.require(dataset_id)
        return self.seen.find(dataset_id) or self.seen.keep(dataset_id, super().load(dataset_id))

    def load_crowd(self, crowd_id: str) -> bytes | None:
        try:
            content = super().load_crowd(crowd_id)
        except StoreLocked:
            if not (content := self.seen_crowds.find(crowd_id)):
                raise
        if not content:
            self.seen_crowds.forget(crowd_id)
        return content and self.seen_crowds.keep(crowd_id, content)


async def once_unlocked(attempt: Callable[[], Awaitable[Value]]) -> Value:
    """Waits a moment for a locked store, without holding a thread."""
    for _ in range(LOCKED_TRIES):
        with suppress(StoreLocked):
            return await attempt()
        await asyncio.sleep(LOCKED_PAUSE)
    raise Overloaded
