"""JSON taken apart, so that what answers or languages have in common is stored once.

A recording is lines of text, gzipped. A part is a line of JSON in which `\\x01N` stands for line N, and
`\\x02N` for line N of a language's words. JSON has no raw control characters, so nothing needs escaping.
"""

import base64
import hashlib
import zlib
from collections.abc import Sequence
from typing import Any

from pydantic_core import to_json

SHORTEST_PART = 40  # bytes; a reference to less would save nothing
GZIP = 31


class Lines:
    """Compressed as they come, so that their size is known at any time."""

    def __init__(self) -> None:
        self._deflater = zlib.compressobj(6, wbits=GZIP)
        self._written = bytearray()
        self._count = 0

    def add(self, line: bytes) -> int:
        self._written += self._deflater.compress(line + b"\n")
        self._count += 1
        return self._count - 1

    def _end(self) -> bytes:
        return self._deflater.copy().flush()

    def size(self) -> int:
        return len(self._written) + len(self._end())

    def gzipped(self) -> bytes:
        return bytes(self._written) + self._end()


def _tightened(packed: dict[str, Any]) -> bytes:
    """The same array. The server deflates for speed, and looks for no row that repeats the one above."""
    deflated = base64.b64decode(packed["data"])
    tighter = min(deflated, zlib.compress(zlib.decompress(deflated), 6), key=len)
    return to_json(packed | {"data": base64.b64encode(tighter).decode()})


class Parts:
    def __init__(self, languages: Sequence[str]) -> None:
        self.shared = Lines()
        self.words = {language: Lines() for language in languages}
        self._references: dict[bytes, bytes] = {}  # by digest

    def _stored(self, text: bytes, array: dict[str, Any] | None = None) -> bytes:
        digest = hashlib.sha256(text).digest()
        if digest not in self._references:
            self._references[digest] = b"\x01%d" % self.shared.add(_tightened(array) if array else text)
        return self._references[digest]

    def _worded(self, texts: list[bytes]) -> bytes:
        digest = hashlib.sha256(b"\n".join(texts)).digest()
        if digest not in self._references:
            numbers = [lines.add(text) for lines, text in zip(self.words.values(), texts, strict=True)]
            self._references[digest] = b"\x02%d" % numbers[0]
        return self._references[digest]

    def text(self, versions: Sequence[Any]) -> bytes:
        """For one value, given in each language."""
        first = versions[0]
        is_alike = all(type(version) is type(first) for version in versions)
        if is_alike and isinstance(first, dict) and all(each.keys() == first.keys() for each in versions):
            if "dtype" in first and isinstance(first.get("data"), str):
                return self._stored(to_json(first), first)
            fields = (to_json(key) + b":" + self.text([each[key] for each in versions]) for key in first)
            text = b"{" + b",".join(fields) + b"}"
        elif is_alike and _is_nested(first) and all(len(each) == len(first) for each in versions):
            text = b"[" + b",".join(map(self.text, zip(*versions, strict=True))) + b"]"
        elif all(version == first for version in versions):
            text = to_json(first)
        else:
            return self._worded(list(map(to_json, versions)))
        return self._stored(text) if len(text) >= SHORTEST_PART else text


def _is_nested(value: object) -> bool:
    """Whether it is a list of more than numbers, or lists of them."""
    if not isinstance(value, list) or not value:
        return False
    first = value[0][0] if isinstance(value[0], list) and value[0] else value[0]
    return not isinstance(first, int | float)
