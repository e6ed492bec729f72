"""The processes that serve the application."""

import asyncio
import signal
import socket
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

import uvicorn
from fastapi import FastAPI
from uvicorn.config import STARTUP_FAILURE
from uvicorn.server import HANDLED_SIGNALS
from uvicorn.supervisors import Multiprocess

from ..web.model_runner import end_with_parent
from ..web.site import Site
from .application import create_app

OPEN_FILES = 10_240  # the most that a Mac grants


def _end_streams_on_exit(site: Site) -> None:
    """uvicorn waits for every response to end before it tells the application, and a class's never do."""
    loop = asyncio.get_running_loop()
    uvicorns: dict[int, Any] = {number: signal.getsignal(number) for number in HANDLED_SIGNALS}

    def handle(number: int, frame: FrameType | None) -> None:
        loop.call_soon_threadsafe(site.class_feeds.close)
        uvicorns[number](number, frame)

    for number in uvicorns:
        signal.signal(number, handle)


def _allow_many_connections() -> None:
    """A phone holds up to six, and the usual limit on open files is 1,024, or 256 on a Mac."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = OPEN_FILES if hard == resource.RLIM_INFINITY else min(hard, OPEN_FILES)
        if 0 <= soft < most:
            resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def worker_app() -> FastAPI:
    end_with_parent()
    app = create_app()
    _end_streams_on_exit(app.state.site)
    return app


def run_workers(listener: socket.socket, workers: int) -> None:
    """As `uvicorn.run` does, but on a socket of our own."""
    _allow_many_connections()
    config = uvicorn.Config(
        worker_app, factory=True, workers=workers, log_level="warning", timeout_keep_alive=30,
        timeout_graceful_shutdown=3, timeout_worker_healthcheck=30, server_header=False,
    )  # fmt: skip
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, [listener]).run()
            return
        server = uvicorn.Server(config)
        server.run([listener])
        if not server.started:
            sys.exit(STARTUP_FAILURE)
