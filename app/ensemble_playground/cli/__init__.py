"""The `ensemble-playground` command."""

import argparse
import atexit
import gc
import io
import sys
from collections.abc import Sequence
from importlib.metadata import version

from ..core.messages import Refusal
from . import datasets, grade, publish, results, serve


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="ensemble-playground", description="See why ensembles work. With no command, it serves the page."
    )
    parser.add_argument("--version", action="version", version=version("ensemble-playground"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (serve, results, grade, publish, datasets):
        module.add_commands(commands.add_parser)
    return parser


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "serve")
    atexit.register(gc.freeze)  # collecting numba's heap on the way out is a tenth of a short command
    options = _parser().parse_args(words)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A redirected script or CSV file is UTF-8 on every system, with its own line ends.
        sys.stdout.reconfigure(encoding="utf-8", newline="")
    try:
        options.run(options)
    except (Refusal, OSError) as error:
        print(f"ensemble-playground: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
