"""A student's link, found in whatever a course system has wrapped around it, and whose it is."""

import html
import re

from ..data.reading.cells import folded
from .links import values_in

ANCHOR = re.compile(r"""<a\s[^<>]*?href\s*=\s*(["'])(.*?)\1[^<>]*>""", re.IGNORECASE)
UNSEEN = re.compile(r"<wbr\s*/?>|[\u00ad\u200b-\u200d\u2060\ufeff]")  # where a long line may break
TAG = re.compile(r"</?[a-z][a-z0-9]*(\s[^<>]*)?/?>|\]\(", re.IGNORECASE)
ENTITY = re.compile(r"&(amp;)*#?\w+;")  # without its semicolon, &copy or &sect may be a setting
QUERY = re.compile(r"""\?[\w.]+=[^\s"“”，。；！？（）]*""")
AFTER_A_LINK = ".,;:!?)]>'’"
OUR_KEYS = {"v", "lesson", "tasks", "goal", "homework", "student", "work"}
REDIRECTING_KEYS = ("url", "q")  # of Outlook's safe links, and Google's


def links_in(cell: str) -> list[str]:
    """The queries of the playground's links in a piece of prose or HTML."""
    words = TAG.sub(" ", ANCHOR.sub(r" \2 ", UNSEEN.sub("", cell)))
    words = ENTITY.sub(lambda entity: html.unescape(re.sub("^&(amp;)+(?=.)", "&", entity[0])), words)
    found = []
    for query in (each.rstrip(AFTER_A_LINK) for each in QUERY.findall(words)):
        values = values_in(query)
        if values.keys() & OUR_KEYS:
            found.append(query)
        else:
            found += (link for key in REDIRECTING_KEYS for link in links_in(values.get(key, "")))
    return found


def is_personal(link: str) -> bool:
    """The link that was handed out is not, and an export may quote that as the question."""
    return bool(values_in(link).keys() & {"student", "work"})


def link_in(cell: str) -> str:
    """Of several, the last that is whole: the text of an anchor is often its address cut short."""
    links = links_in(cell)
    whole = [
        link
        for link in links
        if not any(other != link and other.startswith(link.rstrip("…")) for other in links)
    ]
    return max(reversed(whole), key=lambda link: ("work=" in link, is_personal(link)), default="")


def bare_id(student: str) -> str:
    """Without what keeps a spreadsheet from taking it for a number."""
    return re.sub(r"""^(?:'|="(.*)"$)""", r"\1", student).strip()


def _gist(student: str) -> str:
    return re.sub(r"^0+(?=\d+$)", "", re.sub(r"@.*|(?<=\d)[.,]0+$", "", folded(student)))


def is_alike(listed: str, typed: str) -> bool:
    """Whether only a spreadsheet or a login sets them apart: 007 and 7, or ann and ann@uni.edu."""
    if "@" in listed and "@" in typed:
        return folded(listed) == folded(typed)
    return bool(folded(typed)) and _gist(listed) == _gist(typed)
