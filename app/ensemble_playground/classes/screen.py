"""What the teacher shows, as phones are to open it."""

from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from ..analysis.theory.settings import TheorySettings
from ..core.messages import Refusal
from ..lessons.lesson import ROUTES, Lesson
from ..registry import Registry
from ..settings import Settings

# Each phone keeps its own.
PERSONAL = ("lang", "theme", "present", "embed", "class")
# A teacher who shows the homework does not set it, or hand in work for the hall.
HOMEWORK = ("homework", "tasks", "challenge", "goal", "free", "start", "task", "work")


class Screen(NamedTuple):
    link: str  # relative to the playground's address
    lesson: Lesson | None
    stage: int

    @classmethod
    def read(cls, link: str, lessons: Mapping[str, Lesson], registry: Registry) -> "Screen":
        """Rewritten from its settings, so that nothing else that a link holds can reach a phone."""
        path, _, query = link.partition("#")[0].partition("?")
        route = ROUTES["theory"] if path.endswith(ROUTES["theory"]) else ROUTES["playground"]
        settings: Settings | TheorySettings
        if route:
            settings = TheorySettings.from_query(dict(parse_qsl(query)))
            values = {"v": str(settings.v)} | settings.differences()
        else:
            settings = Settings.from_link(link, registry)
            values = settings.query
            if settings.data.startswith("draft-"):
                raise Refusal.of("data", "classes.unshared")
        shown = {key: value for key, value in values.items() if key not in PERSONAL + HOMEWORK}
        query = urlencode(shown, safe=",:=", quote_via=quote)
        return cls(f"{route}?{query}", lessons.get(settings.lesson), settings.stage)
