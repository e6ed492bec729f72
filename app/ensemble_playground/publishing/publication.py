"""Publishing one link: its size beforehand, the work a screen at a time, and the file."""

import itertools
import math
import time
from collections.abc import Iterator
from dataclasses import replace

from ..core.lazy import cached_property
from ..core.messages import Message, Refusal, joined
from ..experiment import Experiment
from .answers import Source
from .choosing import Offer, Wishes
from .embedding import embedded_size
from .page import single_page
from .plan import Plan
from .recorder import Recorder

MEGABYTE = 1_000_000
MOST_BYTES = 30 * MEGABYTE
MOST_SCREENS = 5000
USUAL_BYTES = 10 * MEGABYTE  # beyond these, the sliders that nobody chose get fewer stops
USUAL_SECONDS = 0.5  # estimated, to draw the link's own screen
FEWER_STOPS = (11, 6, 3)
FIRST_GUESS = 5  # seconds of work, after which its pace says how long all will take


def megabytes(size: float) -> str:
    return f"{size / MEGABYTE:.1f}"


class Publication:
    def __init__(self, offer: Offer, wishes: Wishes, language: str) -> None:
        experiment = offer.experiment
        self.offer, self.language, self.plan = offer, language, offer.plan(wishes)
        self._source = Source(experiment.registry, experiment.given, experiment.store)
        self._recorder = self._new_recorder()

    @classmethod
    def of(cls, experiment: Experiment, wishes: Wishes, language: str) -> "Publication":
        offer = Offer(experiment)
        publication = cls(offer, wishes, language)
        for tier, count in enumerate(() if wishes.sliders else FEWER_STOPS):
            is_quick = experiment.seconds <= USUAL_SECONDS * 3**tier
            if not offer.usual_sliders() or (is_quick and publication.size <= USUAL_BYTES):
                break
            sliders = [f"{key}:{count}" for key in offer.usual_sliders()]
            publication = cls(offer, replace(wishes, sliders=sliders), language)
        return publication

    def _new_recorder(self) -> Recorder:
        return Recorder(self.plan, self._source, [self.language])

    @property
    def has_own_data(self) -> bool:
        return "data" in self.plan.link

    @cached_property
    def _empty_size(self) -> int:
        return len(self._page(self._new_recorder()).encode())

    @cached_property
    def size(self) -> int:
        """The file's, estimated in bytes."""
        return self._empty_size + embedded_size(_recording_size(self.plan, self._new_recorder()))

    def notices(self) -> list[Message]:
        """What to tell the publisher before starting."""
        plan, given = self.plan, self.offer.settings
        return [
            *([Message("publish.own_data")] if self.has_own_data else []),
            *([Message("publish.left_out")] if given.lesson or given.pin else []),
            *(
                Message("publish.slider", setting=key, stops=", ".join(plan.stops[key]))
                for key in plan.screen_keys
            ),
            Message("publish.views", views=", ".join(plan.views)),
            Message("publish.size", count=plan.screen_count, size=megabytes(self.size)),
        ]

    def _advice(self) -> Message:
        """What to lower, with the likeliest first."""
        plan = self.plan
        most = max(plan.screen_keys, key=lambda key: len(plan.stops[key]), default=None)
        ways = [Message("publish.lower_stops", setting=most, count=len(plan.stops[most]))] if most else []
        if "playback" in plan.routes:
            ways.insert(0, Message("publish.lower_play"))
        return joined("publish.or", [*ways, Message("publish.lower_views")])

    def _refusal(self, key: str, **values: object) -> Refusal:
        return Refusal.of("publish", key, advice=self._advice(), **values)

    def _check_size(self, size: int) -> None:
        if size > MOST_BYTES:
            raise self._refusal("publish.too_large", size=megabytes(size), most=MOST_BYTES // MEGABYTE)

    def check(self) -> None:
        """Raise a `Refusal` if it would be too large."""
        if (count := self.plan.screen_count) > MOST_SCREENS:
            raise self._refusal("publish.too_many_screens", count=f"{count:,}", most=f"{MOST_SCREENS:,}")
        self._check_size(self.size)

    def record(self, most_seconds: float = math.inf) -> Iterator[int]:
        """Yields the number of screens done. Time between two yields is the caller's, and does not count."""
        self.check()
        seconds = 0.0
        for done, screen in enumerate(self.plan.screens(), 1):
            began = time.monotonic()
            self._recorder.add(screen)
            seconds += time.monotonic() - began
            self._check_size(self._empty_size + embedded_size(self._recorder.size()))
            if (
                seconds > min(FIRST_GUESS, most_seconds)
                and seconds * self.plan.screen_count / done > most_seconds
            ):
                raise self._refusal("publish.too_slow", minutes=f"{most_seconds / 60:g}")
            yield done

    def _page(self, recorder: Recorder) -> str:
        return single_page(self.plan, recorder.recording(), self.language, self._source.registry)

    def html(self) -> str:
        """Once `record` has ended."""
        return self._page(self._recorder)


def _recording_size(plan: Plan, recorder: Recorder) -> float:
    """From two stops of each slider, in every combination.

    Screens share parts, so a screen adds only what depends on all the sliders in which it is new. The bytes
    that a combination adds are therefore paid once for each way of being new in just those sliders.
    """
    keys, total = plan.screen_keys, 0.0
    corners = sorted(itertools.product((False, True), repeat=len(keys)), key=sum)
    for corner in corners:
        link, ways = dict(plan.link), 1
        for key, is_new in zip(keys, corner, strict=True):
            stops = plan.stops[key]
            middle = len(stops) // 2
            link[key] = stops[middle if is_new else middle - 1]
            ways *= len(stops) - 1 if is_new else 1
        before = recorder.size()
        recorder.add(link)
        total += ways * (recorder.size() - before)
    return total
