"""The static files, and the id of their release."""

import gzip
import hashlib
from functools import cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from fastapi import Request, Response

from ..core.folders import PACKAGE, asset_folder

FOREVER = "public, max-age=31536000, immutable"
# Not `mimetypes`, which on Windows reads the registry and can call JavaScript plain text.
MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


@cache
def static_files() -> dict[str, Path]:
    root, plotly = asset_folder("static"), find_spec("plotly")
    assert plotly
    assert plotly.origin
    files = {
        path.relative_to(root).as_posix(): path for path in root.rglob("*") if path.suffix in MEDIA_TYPES
    }
    return dict(sorted(files.items())) | {
        "plotly.min.js": Path(plotly.origin).parent / "package_data/plotly.min.js"
    }


@cache
def build_id() -> str:
    """Changes whenever anything that shapes a response does."""
    digest = hashlib.sha256(" ".join(map(version, ("plotly", "numpy", "numba", "scikit-learn"))).encode())
    for folder in (PACKAGE, asset_folder("static"), asset_folder("templates")):
        for path in sorted(folder.rglob("*")):
            if path.suffix in (".py", ".toml", ".html", ".j2", *MEDIA_TYPES):
                digest.update(path.read_bytes())
    return digest.hexdigest()[:12]


def takes_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def gzipped(request: Request, content: bytes, media_type: str, headers: dict[str, str]) -> Response:
    """Send compressed content, unpacking it for the rare client that cannot."""
    headers = {"Vary": "Accept-Encoding"} | headers
    if takes_gzip(request):
        return Response(content, headers=headers | {"Content-Encoding": "gzip"}, media_type=media_type)
    return Response(gzip.decompress(content), headers=headers, media_type=media_type)
