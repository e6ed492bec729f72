"""From a plan to a recording: every answer that the page can ask for, under its request."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json, to_json

from ..core.messages import Refusal
from ..core.pacing import checkpoint
from ..web.responses import encoded
from .answers import Source
from .parts import Parts
from .plan import Plan
from .queries import Query
from .requests import Screen, askers, carried, request, requests

REFUSED = 422


@dataclass(frozen=True)
class Recording:
    """Each is gzipped. `parts.py` has the format; a line that starts with `=` is a request and its answer."""

    shared: bytes
    words: dict[str, bytes]  # by language


class Recorder:
    def __init__(self, plan: Plan, source: Source, languages: Sequence[str]) -> None:
        self._plan, self._source, self._languages = plan, source, languages
        self._parts, self._askers = Parts(languages), askers(plan)
        self._recorded: set[bytes] = set()
        # The first line: for each route, the settings by which its requests are told apart.
        keys = {route: set(carried(route, plan.page)) for route in ("compare", "strips")}
        for asker in self._askers:
            keys.setdefault(asker.route, set(carried(asker.route, plan.page))).update(asker.decided_by)
        self._parts.shared.add(to_json({route: sorted(names) for route, names in keys.items()}))

    def _answered(self, route: str, query: Query) -> tuple[int, list[list[Any]]]:
        """The status, and the frames in each language."""
        checkpoint()
        try:
            frames_in = self._source.answer(route, query)
            return 200, [from_json(encoded(frames_in(language), language)) for language in self._languages]
        except Refusal as refusal:
            return REFUSED, [[{"detail": refusal.details(language)}] for language in self._languages]

    def _record(self, route: str, query: Query, *, needed: bool = False) -> Any:
        """If it is `needed`, gives the answer, or None for a refusal."""
        asked = to_json([route, sorted(query.items())])
        if asked in self._recorded and not needed:
            return None
        status, versions = self._answered(route, query)
        if asked not in self._recorded:
            self._recorded.add(asked)
            frames = map(self._parts.text, zip(*versions, strict=True))
            self._parts.shared.add(b"\t".join([b"=" + asked, b"%d" % status, *frames]))
        return None if status == REFUSED else versions[0][0]

    def add(self, link: Query) -> None:
        """Record one of the plan's screens."""
        plan, result, strips = self._plan, {}, []
        if plan.page_routes:
            result = self._record("compare", request(plan, "compare", link), needed=True)
            if result is None:
                return
        if "strips" in plan.routes:
            strips = self._record("strips", request(plan, "strips", link), needed=True)["strips"]
        for asker in self._askers:
            for query in requests(plan, asker, Screen(link, result, strips)):
                self._record(asker.route, query)

    def size(self) -> int:
        """In bytes so far, with all languages."""
        return sum(lines.size() for lines in (self._parts.shared, *self._parts.words.values()))

    def recording(self) -> Recording:
        words = {language: lines.gzipped() for language, lines in self._parts.words.items()}
        return Recording(self._parts.shared.gzipped(), words)


def record(plan: Plan, source: Source, languages: Sequence[str]) -> Recording:
    recorder = Recorder(plan, source, languages)
    for screen in plan.screens():
        recorder.add(screen)
    return recorder.recording()
