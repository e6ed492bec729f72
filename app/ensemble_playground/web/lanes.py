"""Threads that do the computing. Slow work has lanes of its own, and gives way to the sliders."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from ..core.pacing import pacer

Value = TypeVar("Value")
# On a busy server, slow work runs for one stint between pauses, so that it still ends.
STINT, LONGEST_PAUSE = 0.01, 0.08  # seconds


class Overloaded(Exception):
    """Too much is waiting in a lane already."""


class Abandoned(Exception):
    """Nobody wants this work any more."""


class Lane:
    def __init__(self, threads: int, most_waiting: int, gives_way_to: "Lane | None" = None) -> None:
        self._pool = ThreadPoolExecutor(threads)
        self._most_waiting, self._gives_way_to = most_waiting, gives_way_to
        self._waiting, self._stint_end = 0, 0.0
        self._idle = threading.Event()
        self._idle.set()

    async def run(self, work: Callable[[], Value], *, admitted: bool = False) -> Value:
        """Cancelling this drops the work: at once if it is waiting, or else at its next checkpoint."""
        if self._waiting >= self._most_waiting and not admitted:
            raise Overloaded
        abandoned = threading.Event()

        def pace() -> None:
            if self._gives_way_to and time.monotonic() > self._stint_end:
                self._gives_way_to._idle.wait(LONGEST_PAUSE)
                self._stint_end = time.monotonic() + STINT
            if abandoned.is_set():
                raise Abandoned

        def paced_work() -> Value:
            pacer.set(pace)
            return work()

        self._waiting += 1
        self._idle.clear()
        try:
            return await asyncio.wrap_future(self._pool.submit(paced_work))
        finally:
            abandoned.set()
            self._waiting -= 1
            if not self._waiting:
                self._idle.set()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


class Lanes:
    def __init__(self) -> None:
        self.quick = Lane(threads=2, most_waiting=400)
        # One thread each, which also bounds how much memory large jobs hold at once.
        self.slow = Lane(threads=1, most_waiting=24, gives_way_to=self.quick)
        self.streams = Lane(threads=1, most_waiting=12, gives_way_to=self.quick)

    def close(self) -> None:
        for lane in (self.quick, self.slow, self.streams):
            lane.close()
