"""Real servers on loopback, started as a user would start them."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import psutil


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
