"""Both builds' servers, on loopback, and a light client for them."""

import gzip
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import psutil

from tests.servers import running


def connect(port):
    return closing(HTTPConnection("127.0.0.1", int(port), timeout=120))


def fetch(connection, path, body=None):
    """The status, the body as it came over the wire, and the seconds that it took."""
    start = time.perf_counter()
    connection.request("GET" if body is None else "POST", path, body, headers={"Accept-Encoding": "gzip"})
    response = connection.getresponse()
    return response.status, response.read(), time.perf_counter() - start


def unzipped(body):
    return gzip.decompress(body) if body.startswith(b"\x1f\x8b") else body


def megabytes(server):
    return psutil.Process(server.process.pid).memory_info().rss / 2**20


def peak_megabytes(server):
    """Linux only."""
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.process.pid}/status").read_text())[1]) / 1024


@contextmanager
def our_server(*arguments):
    with tempfile.TemporaryDirectory() as folder, running(*arguments, folder=folder) as server:
        yield server


@contextmanager
def plain_server():
    """Gives its port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    options = ["--port", str(port), "--log-level", "error", "--timeout-keep-alive", "60"]
    with subprocess.Popen(
        [sys.executable, "-m", "uvicorn", "benchmarks.plain_server:app", *options]
    ) as server:
        try:
            while server.poll() is None:
                try:
                    with connect(port) as connection:
                        fetch(connection, "/api/compare")
                    break
                except ConnectionError:
                    time.sleep(0.1)
            yield port
        finally:
            server.kill()
