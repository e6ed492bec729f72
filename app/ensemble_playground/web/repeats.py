"""A short cut for a hall that drags one slider, and so asks for the same few addresses thousands of times."""

import hashlib
import math
import time
from typing import NamedTuple

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..core.memo import Memo
from .assets import FOREVER

DRAG = "/api/drag"
ROUTES = (DRAG, "/api/compare")
VARY = (b"accept-language", b"accept-encoding", b"if-none-match")
Headers = list[tuple[bytes, bytes]]

# Load is in repeated requests a second. Pausing in proportion to it, n phones make about 100√n of those.
MEMORY = 0.5  # seconds over which it is averaged
NEW_REQUEST = 4  # what one costs that goes through the whole application
FREE_LOAD = 300  # more than one person can cause
WAITING_REQUEST = 10  # and what one adds while it waits, since a server that is behind gives few answers
PAUSE_PER_LOAD = 0.1  # milliseconds
# A proxy keeps the pause with the answer, and would slow those who come long after the crowd.
LASTING, BRIEF = (b"cache-control", FOREVER.encode()), (b"cache-control", b"public, max-age=5")


class _Answer(NamedTuple):
    headers: Headers
    body: bytes


class Repeats:
    """Gives again, without reading the link, those answers that any shared cache may keep for ever.

    It also tells a page that drags how long its answer took here, and how long to pause between requests.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._answers: Memo[_Answer] = Memo(16, size=lambda answer: len(answer.body))
        self._load, self._load_time = 0.0, 0.0
        self._waiting = 0

    def _paced(self, headers: Headers, arrival: float, cost: int) -> Headers:
        now = time.monotonic()
        self._load = self._load * math.exp((self._load_time - now) / MEMORY) + cost / MEMORY
        self._load_time = now
        pause = PAUSE_PER_LOAD * max(0, self._load + WAITING_REQUEST * self._waiting - FREE_LOAD)
        if pause:
            headers = [BRIEF if header == LASTING else header for header in headers]
        return [*headers, (b"drag-took", b"%d" % (1000 * (now - arrival))), (b"drag-pause", b"%d" % pause)]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not scope["path"].endswith(ROUTES):
            await self.app(scope, receive, send)
            return
        arrival, is_drag = time.monotonic(), scope["path"].endswith(DRAG)
        varying = (header for header in scope["headers"] if header[0] in VARY)
        # A digest, since headers can be long and the cache counts only bodies.
        key = hashlib.sha256(
            repr((scope["method"], scope["path"], scope["query_string"], *varying)).encode()
        ).digest()
        if known := self._answers.find(key):
            headers = self._paced(known.headers, arrival, 1) if is_drag else known.headers
            await send({"type": "http.response.start", "status": 200, "headers": headers})
            await send({"type": "http.response.body", "body": known.body})
            return
        lasting: Headers = []

        async def send_and_keep(message: Message) -> None:
            if message["type"] == "http.response.start":
                if message["status"] == 200 and LASTING in message["headers"]:
                    lasting.extend(message["headers"])
                if is_drag:
                    message["headers"] = self._paced(message["headers"], arrival, NEW_REQUEST)
            elif lasting:  # these routes send their answer in one piece
                self._answers.keep(key, _Answer(lasting, message["body"]))
            await send(message)

        self._waiting += is_drag
        try:
            await self.app(scope, receive, send_and_keep)
        finally:
            self._waiting -= is_drag
