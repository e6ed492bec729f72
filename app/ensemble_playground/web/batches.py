"""For an answer that keeps changing while a whole hall asks for it."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Hashable

REST = 4  # times as long as an answer took, before the next is begun
LONGEST_REST = 1.5  # seconds


class Batches:
    """One answer is made at a time, for all who asked before it was begun. So none gets a stale one."""

    def __init__(self) -> None:
        self._next: dict[Hashable, asyncio.Task[bytes]] = {}
        self._rested: dict[Hashable, asyncio.Event] = {}

    async def answer(self, key: Hashable, produce: Callable[[], Awaitable[bytes]]) -> bytes:
        if key not in self._next:
            self._next[key] = asyncio.create_task(self._in_turn(key, produce))
            # Or asyncio would log a refusal that nobody stayed for.
            self._next[key].add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._next[key])

    async def _in_turn(self, key: Hashable, produce: Callable[[], Awaitable[bytes]]) -> bytes:
        if key in self._rested:
            await self._rested[key].wait()
        del self._next[key]
        self._rested[key], began = asyncio.Event(), time.monotonic()
        try:
            return await produce()
        finally:
            rest = min(REST * (time.monotonic() - began), LONGEST_REST)
            asyncio.get_running_loop().call_later(rest, lambda: self._rested.pop(key).set())
