"""A thread-safe cache that is bounded in bytes."""

import pickle
import threading
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

from cachetools import LRUCache

Value = TypeVar("Value")
ENTRY_OVERHEAD = 4096  # the key, and Python's bookkeeping
UNMEASURED = 8 << 20
OBJECT_OVERHEAD = 6  # small Python objects take several times their pickled size


def footprint(value: object) -> int:
    """Roughly the bytes that a value keeps alive. Arrays are measured without being copied."""
    buffers: list[pickle.PickleBuffer] = []
    try:
        rest = pickle.dumps(value, protocol=5, buffer_callback=buffers.append)
    except (pickle.PicklingError, AttributeError, TypeError):  # a user's estimator, holding a lambda
        return UNMEASURED
    return OBJECT_OVERHEAD * len(rest) + sum(memoryview(buffer).nbytes for buffer in buffers)


class Memo(Generic[Value]):
    """Keeps the most recently used values. One that is larger than the cache is not kept.

    With `large_megabytes`, values of over half the cache's size are kept beside it: the latest whatever it
    weighs, and earlier ones as far as all fit in that. They then neither drive out all the others, nor have
    to be computed for every request.
    """

    def __init__(
        self, megabytes: int, size: Callable[[Value], int] = footprint, large_megabytes: int | None = None
    ) -> None:
        self._size, self._large_megabytes = size, large_megabytes
        self._large: dict[Hashable, tuple[Value, int]] = {}  # the latest last
        self._lock = threading.Lock()
        self._entries: LRUCache[Hashable, tuple[Value, int]] = LRUCache(
            megabytes << 20, getsizeof=lambda entry: entry[1]
        )

    def find(self, key: Hashable) -> Value | None:
        with self._lock:
            if not (entry := self._entries.get(key)) and key in self._large:
                entry = self._large[key] = self._large.pop(key)
        return entry[0] if entry else None

    def keep(self, key: Hashable, value: Value) -> Value:
        size = self._size(value) + ENTRY_OVERHEAD
        with self._lock:
            if self._large_megabytes is not None and 2 * size > self._entries.maxsize:
                room = (self._large_megabytes << 20) - size
                while self._large and sum(each for _, each in self._large.values()) > room:
                    del self._large[next(iter(self._large))]
                self._large[key] = value, size
            elif size <= self._entries.maxsize:
                self._entries[key] = value, size
        return value

    def forget(self, key: Hashable) -> None:
        with self._lock:
            self._entries.pop(key, None)
            self._large.pop(key, None)

    def get(self, key: Hashable, compute: Callable[[], Value]) -> Value:
        found = self.find(key)
        return self.keep(key, compute()) if found is None else found
