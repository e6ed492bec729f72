"""Bytes inside HTML and scripts. Base64 has no character that could end a tag or a string."""

import base64
import json


def embedded(gzipped: bytes) -> str:
    return base64.b64encode(gzipped).decode()


def embedded_size(size: float) -> int:
    return round(size * 4 / 3)


def script_file(name: str, gzipped: bytes) -> str:
    """A classic script, the only kind that file:// allows. It hands the bytes over under `name`."""
    detail = json.dumps({"name": name, "base64": embedded(gzipped)})
    return f'document.currentScript.dispatchEvent(new CustomEvent("embedded",{{detail:{detail}}}));\n'
