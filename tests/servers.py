"""Real servers on loopback, started as a user would start them."""

import asyncio
import os
import re
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx
import psutil

from ensemble_playground.server.application import create_app


class Server:
    def __init__(self, *arguments, folder, port=0, **environment):
        self.command = [sys.executable, "-m", "ensemble_playground", "serve", "--no-browser", *arguments]
        self.environment = os.environ | {"ENSEMBLE_PLAYGROUND_DATA": str(folder)} | environment
        self.port = port
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*self.command, "--port", str(self.port)], env=self.environment, stdout=subprocess.PIPE, text=True
        )
        self.output = ""
        for line in self.process.stdout:
            self.output += line
            if "Ctrl+C" in line:
                self.url, self.port = re.search(r"ready at (http://.*:(\d+)/)", self.output).groups()
                return
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def kill(self):
        if self.process.poll() is None:
            for child in psutil.Process(self.process.pid).children(recursive=True):
                child.kill()
            self.process.kill()
        self.process.wait()
        self.process.stdout.close()


@contextmanager
def running(*arguments, **options):
    server = Server(*arguments, **options)
    try:
        yield server
    finally:
        server.kill()


@contextmanager
def nginx_in_front(server, folder):
    """With the very configuration that the deployment page gives."""
    page = (Path(__file__).parents[1] / "docs/deployment.md").read_text("utf-8")
    location = re.search(r"```nginx\n(.*?)```", page, re.S)[1].replace(":8000", f":{server.port}")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    temporary = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; error_log stderr; events {{}} "
        f"http {{ access_log off; {temporary} server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen(["nginx", "-e", "stderr", "-c", folder / "nginx.conf"]) as nginx:
        while nginx.poll() is None and not (folder / "pid").exists():
            threading.Event().wait(0.02)
        try:
            yield f"http://127.0.0.1:{port}/playground/"
        finally:
            nginx.terminate()


def in_process(site):
    """A client of an application whose pools and limits the test can reach."""
    return httpx.AsyncClient(transport=httpx.ASGITransport(create_app(site)), base_url="http://test")


def in_own_loop(coroutine):
    """The browser tests keep an event loop running on the main thread."""
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(asyncio.run, asyncio.wait_for(coroutine, 120)).result()
