"""From a computation to a response: scheduled, shared between equal requests, and cacheable."""

import asyncio
import hashlib
import re
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import aclosing
from typing import Any, TypeVar

from fastapi import Request, Response
from fastapi.responses import StreamingResponse
from pydantic_core import to_json
from starlette.requests import ClientDisconnect

from ..core.arrays import Json
from ..core.messages import LANGUAGES, Refusal
from ..core.packing import ALIGNMENT, detached
from ..settings import ParsedLink, read_link
from .assets import FOREVER, build_id
from .single_flight import Producer
from .site import site_of
from .tables import once_unlocked
from .worker_pools import WorkerPool

Value = TypeVar("Value")
JSON, JSON_LINES = "application/json", "application/x-ndjson"
BINARY = "application/octet-stream"
GZIP = 31  # zlib's name for that wrapper


def language_of(request: Request) -> str:
    """The link's language, or else the first of the browser's that there is a catalogue for."""
    wishes = f"{request.query_params.get('lang', '')},{request.headers.get('accept-language', '')}"
    known = (tag for tag in re.findall(r"(?:^|,)\s*([a-z]+)", wishes.lower()) if tag in LANGUAGES)
    return str(next(known, "en"))


def link_of(request: Request) -> ParsedLink:
    return read_link("?" + request.scope["query_string"].decode(errors="replace"), site_of(request).registry)


def encoded(value: Any, language: str) -> bytes:
    return to_json(value, fallback=lambda message: message.text(language))


def encoded_with_arrays(value: Any, language: str) -> bytes:
    """The length of the JSON, the JSON, and then its arrays' bytes. The format is in docs/api.md."""
    arrays = bytearray()
    text = encoded(detached(value, arrays), language)
    text += b" " * (-len(text) % ALIGNMENT)
    return len(text).to_bytes(4, "little") + text + arrays


def compressed(content: bytes, media_type: str) -> bytes:
    """Most of a JSON answer is base64 with few repeats, and looking for them takes seven times as long."""
    strategy = zlib.Z_HUFFMAN_ONLY if media_type == JSON else zlib.Z_DEFAULT_STRATEGY
    deflater = zlib.compressobj(4, wbits=GZIP, strategy=strategy)
    return deflater.compress(content) + deflater.flush()


def json_response(value: Any, request: Request) -> Response:
    return Response(
        encoded(value, language_of(request)), media_type=JSON, headers={"Cache-Control": "no-store"}
    )


async def while_connected(request: Request, work: Awaitable[Value]) -> Value:
    """Await the work, cancelling it if the client leaves first."""

    async def departure() -> None:
        while (await request.receive())["type"] != "http.disconnect":
            pass

    working, watching = asyncio.ensure_future(work), asyncio.ensure_future(departure())
    try:
        await asyncio.wait([working, watching], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise ClientDisconnect
        return working.result()
    finally:
        working.cancel()
        watching.cancel()


async def json_lines(
    pool: WorkerPool, start: Callable[[], Iterator[Json]], language: str
) -> AsyncIterator[bytes]:
    """One line for each frame. Streams take turns in their pool, a frame at a time."""
    frames = await once_unlocked(lambda: pool.run(start))

    def next_line() -> bytes:
        try:
            frame = next(frames, None)
        except Refusal as refusal:
            frame = {"detail": refusal.details(language)}
        return encoded(frame, language) + b"\n" if frame else b""

    while line := await pool.run(next_line, admitted=True):
        yield line


async def answer(
    request: Request,
    identity: str,
    produce: Producer,
    *,
    media_type: str = JSON,
    private: bool = False,
    storable: bool = True,
    gzipped: bool = False,
) -> Response:
    """`identity` must cover everything that the answer depends on, beyond the route and language.

    `gzipped` says that `produce` compresses it.
    """
    parts = build_id(), request.scope["path"], language_of(request), str(gzipped), identity
    key = hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:32]
    # The page names its build, so an upgrade changes its requests. Others must ask if theirs is current.
    pinned = request.query_params.get("build") == build_id()
    caching = "private, no-cache" if private else FOREVER if pinned else "public, no-cache"
    headers = {"ETag": f'W/"{key}"', "Cache-Control": caching, "Vary": "Accept-Language, Accept-Encoding"}
    if not storable:
        headers = {"Cache-Control": "no-store"}
    elif request.method == "GET" and f'"{key}"' in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if gzipped:
        headers["Content-Encoding"] = "gzip"
    chunks = site_of(request).single_flight.follow(key, produce)

    async def everything() -> bytes:
        return b"".join([chunk async for chunk in chunks])

    if media_type != JSON_LINES:
        return Response(await while_connected(request, everything()), headers=headers, media_type=media_type)
    first = await while_connected(request, anext(chunks))  # a refusal must come before the status

    async def stream() -> AsyncIterator[bytes]:
        async with aclosing(chunks):
            yield first
            async for chunk in chunks:
                yield chunk

    return StreamingResponse(stream(), headers=headers | {"X-Accel-Buffering": "no"}, media_type=media_type)
