"""Static files and bundles, served compressed under an address that changes with every release."""

import gzip
import posixpath
import re
from functools import cache
from pathlib import Path

from fastapi import APIRouter, HTTPException, Request, Response

from .assets import FOREVER, MEDIA_TYPES, build_id, gzipped, static_files
from .bundles import OWN_SHEETS, bundle, source_map, stylesheet
from .first_visit import named_groups

_SCRIPT = re.compile(r"bundles/(\w+)(?:\.js|/(.+\.js))(\.map)?")
_SHEET = re.compile(r"bundles/(\w+)\.css")
_CHUNK = re.compile(r"bundles/\w+/.+\.js")
# Our chunks do not fit the modules that an older page holds. Its state is in its address, and so is kept.
_RELOAD = "location.reload();\nawait new Promise(() => {});\n"

router = APIRouter(include_in_schema=False)


def _bundled(name: str) -> str:
    if (found := _SHEET.fullmatch(name)) and found[1] in OWN_SHEETS:
        return stylesheet(found[1])
    if (found := _SCRIPT.fullmatch(name)) and f"js/{found[1]}/main.js" in static_files():
        page, chunk, wants_map = bundle(found[1]), found[2], found[3]
        if not chunk or chunk in page.chunks:
            script = page.chunk(chunk) if chunk else page.script()
            if wants_map:
                return source_map(script, "../" * name.count("/"))
            return f"{script}//# sourceMappingURL={posixpath.basename(name)}.map\n"
    raise HTTPException(404)


@cache
def compressed_file(name: str) -> bytes:
    content = static_files()[name].read_bytes() if name in static_files() else _bundled(name).encode()
    return gzip.compress(content, 6, mtime=0)


def prepare_first_visit() -> None:
    for name in ("bundles/playground.js", "bundles/playground.css"):
        compressed_file(name)
    named_groups("playground")
    compressed_file("plotly.min.js")


@router.api_route("/static/{build}/{name:path}", methods=["GET", "HEAD"])
def static_file(request: Request, build: str, name: str) -> Response:
    if build != build_id() and _CHUNK.fullmatch(name):
        return Response(_RELOAD, headers={"Cache-Control": "no-store"}, media_type=MEDIA_TYPES[".js"])
    headers = {"Cache-Control": FOREVER if build == build_id() else "no-cache"}
    media_type = MEDIA_TYPES.get(Path(name).suffix, "application/json")
    return gzipped(request, compressed_file(name), media_type, headers)
