"""How far a long command has got, on standard error."""

import sys

from ..core.messages import Message

REPORTS = 10  # lines of progress, where they cannot be rewritten in place


def show_progress(key: str, done: int, total: int, language: str = "en") -> None:
    text = Message(key, done=done, total=total).text(language)
    if sys.stderr.isatty():
        print(f"\r{text}", end="\n" if done == total else "", file=sys.stderr, flush=True)
    elif REPORTS * done // total > REPORTS * (done - 1) // total:
        print(text, file=sys.stderr)
