"""The one HTML file that holds a page, Plotly and a recording."""

import gzip
from functools import cache

from ..core.arrays import Json
from ..core.messages import catalogue
from ..registry import Registry
from ..web.assets import build_id, static_files
from ..web.boot import page_texts, playground_boot
from ..web.bundles import bundle, stylesheet
from ..web.pages import templates
from ..web.responses import encoded
from ..web.static_routes import compressed_file
from .embedding import embedded
from .plan import Plan
from .recorder import Recording

REWORDED = "published."


def published_texts(language: str, registry: Registry) -> dict[str, str]:
    """Some texts tell the reader to use a control that a published page may lack."""
    own = {
        key.removeprefix(REWORDED): text
        for key, text in catalogue(language).items()
        if key.startswith(REWORDED)
    }
    return page_texts(language, registry) | own


@cache
def _script() -> str:
    return bundle("published").whole()


def single_page(plan: Plan, recording: Recording, language: str, registry: Registry) -> str:
    """All that a user wrote is inside gzipped base64, but for the title, which the template escapes."""
    boot: Json = playground_boot(registry) | {
        "page": "playground", "lang": language, "build": build_id(), "publicUrl": None, "problems": [],
        "ignored": [],
    }  # fmt: skip
    texts = published_texts(language, registry)
    setup = encoded({"boot": boot, "texts": texts, "limits": plan.limits}, language)
    contents = {
        "setup": gzip.compress(setup, 6, mtime=0),
        "shared": recording.shared,
        "words": recording.words[language],
        "plotly": compressed_file("plotly.min.js"),
    }
    return (
        templates()
        .get_template("published.html")
        .render(
            language=language, texts=texts, settings=plan.settings,
            logo=embedded(static_files()["logo.svg"].read_bytes()),
            stylesheet=stylesheet("playground", inline=True), script=_script(),
            contents={name: embedded(content) for name, content in contents.items()},
        )
    )  # fmt: skip
