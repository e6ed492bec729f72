"""What the HTML carries and announces, so that the first maps take two round trips and few bytes."""

import re
from functools import cache
from urllib.parse import quote, urlencode

from ..core.arrays import Json
from ..settings import Settings, ViewSettings
from .assets import build_id
from .bundles import bundle

# The view settings that the page sends with a comparison: see playground/asking.js.
COMPARISON_READS = ("v", "zoom", "through", "slice", "bayes")
NEVER_SENT = ViewSettings.controls().keys() - set(COMPARISON_READS)


def first_result_address(settings: Settings, language: str) -> str | None:
    """The page's own first request, for the browser to send while the script is still on its way.

    Only the page knows whether it has a table to send along, or who the student is.
    """
    if settings.data or (settings.homework and not settings.student):
        return None
    sent = {key: value for key, value in settings.query.items() if key not in NEVER_SENT}
    query = urlencode(sent, safe=",:=!*()", quote_via=quote)  # to the letter, or it is fetched twice
    return f"api/compare?{query}&lang={language}&build={build_id()}"


@cache
def named_groups(page: str) -> frozenset[str]:
    """The first word of each string in the page's code. The widget takes its texts from the playground."""
    script = bundle("notebook" if page == "playground" else page).whole()
    return frozenset(re.findall(r"""["`](\w+)[."`]""", script)) | Settings.controls().keys()


def texts_named_by(page: str, texts: dict[str, str]) -> dict[str, str]:
    """Many groups of texts only ever become words on the server, or belong to another page."""
    groups = named_groups(page)
    return {key: text for key, text in texts.items() if key.partition(".")[0] in groups}


def without_sketch_points(boot: Json) -> Json:
    """They weigh as much as the first result, so the page asks for them afterwards."""
    return boot | {"thumbnails": {name: each | {"points": []} for name, each in boot["thumbnails"].items()}}
