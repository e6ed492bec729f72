"""A hook through which a server can pause or abandon long computations."""

from collections.abc import Callable
from contextvars import ContextVar

pacer: ContextVar[Callable[[], None] | None] = ContextVar("pacer", default=None)


def checkpoint() -> None:
    """Call between pieces of work. It may wait for more urgent work, or raise to stop this one."""
    if pace := pacer.get():
        pace()
