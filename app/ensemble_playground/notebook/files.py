"""The page's files in one message, since a notebook has no address that could serve them."""

import gzip
import json
from functools import cache

from ..web.assets import static_files
from ..web.bundles import bundle, stylesheet


@cache
def page_files() -> bytes:
    """Gzipped JSON: each file's text, by its name."""
    files = {
        "page.js": bundle("notebook").whole(),
        "page.css": stylesheet("playground", inline=True),
        "plotly.min.js": static_files()["plotly.min.js"].read_text("utf-8"),
    }
    return gzip.compress(json.dumps(files).encode(), 3)
