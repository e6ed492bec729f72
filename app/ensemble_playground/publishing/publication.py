"""Publishing one link: its size beforehand, the work a screen at a time, and the file."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from ..core.lazy import cached_property
from ..core.messages import Message, Refusal, joined
from ..core.pacing import Interrupted, pacer
from ..experiment import Experiment
from .answers import Source
from .choosing import Offer, Wishes
from .embedding import embedded_size
from .estimate import recording_size
from .page import single_page
from .recorder import Recorder

MEGABYTE = 1_000_000
MOST_BYTES = 30 * MEGABYTE
MOST_SCREENS = 5000
USUAL_BYTES = 10 * MEGABYTE  # beyond these, the sliders that nobody chose get fewer stops
USUAL_SECONDS = 0.5  # estimated, to draw the link's own screen
FEWER_STOPS = (11, 6, 3)
PACE_IS_KNOWN = 0.1  # of the screens, after which work that is behind time is given up


def megabytes(size: float) -> str:
    return f"{size / MEGABYTE:.1f}"


class _Overdue(Interrupted):
    """Not a `Refusal`, which would be recorded as an answer."""


class Publication:
    def __init__(self, offer: Offer, wishes: Wishes, language: str, most_seconds: float) -> None:
        experiment = offer.experiment
        self.offer, self.language, self.plan = offer, language, offer.plan(wishes)
        self._source = Source(experiment.registry, experiment.given, experiment.store)
        self._recorder = self._new_recorder()
        self._seconds_left = most_seconds

    @classmethod
    def of(
        cls, experiment: Experiment, wishes: Wishes, language: str, most_seconds: float = math.inf
    ) -> "Publication":
        offer = Offer(experiment)
        publication, usual = cls(offer, wishes, language, most_seconds), offer.usual_sliders()
        for tier, count in enumerate(FEWER_STOPS if usual and not wishes.sliders else ()):
            if experiment.seconds <= USUAL_SECONDS * 3**tier and publication.size <= USUAL_BYTES:
                break
            fewer = replace(wishes, sliders=[f"{key}:{count}" for key in usual])
            publication = cls(offer, fewer, language, publication._seconds_left)
        return publication

    def _new_recorder(self) -> Recorder:
        return Recorder(self.plan, self._source, [self.language])

    def _page(self, recorder: Recorder) -> str:
        return single_page(self.plan, recorder.recording(), self.language, self._source.registry)

    @contextmanager
    def _timed(self) -> Iterator[None]:
        """The work inside uses up the time that is left, and is refused at a checkpoint beyond that."""
        pace, began = pacer.get(), time.monotonic()

        def pace_until_overdue() -> None:
            if pace:
                pace()
            if time.monotonic() - began > self._seconds_left:
                raise _Overdue

        token = pacer.set(pace_until_overdue)
        try:
            yield
        except _Overdue:
            raise self._refusal("publish.too_slow") from None
        finally:
            pacer.reset(token)
            self._seconds_left -= time.monotonic() - began

    @cached_property
    def _empty_size(self) -> int:
        return len(self._page(self._new_recorder()).encode())

    @cached_property
    def size(self) -> int:
        """The file's, estimated in bytes."""
        with self._timed():
            return self._empty_size + embedded_size(recording_size(self.plan, self._new_recorder()))

    def cautions(self) -> list[Message]:
        """What the publisher must know before starting."""
        given = self.offer.settings
        applies = {"own_data": "data" in self.plan.link, "left_out": given.lesson or given.pin}
        return [Message(f"publish.{name}") for name in applies if applies[name]]

    def summary(self) -> list[Message]:
        plan = self.plan
        sliders = {key: ", ".join(plan.stops[key]) for key in plan.screen_keys}
        return [
            *(Message("publish.slider", setting=key, stops=stops) for key, stops in sliders.items()),
            Message("publish.views", views=", ".join(plan.views)),
            Message("publish.size", count=plan.screen_count, size=megabytes(self.size)),
        ]

    def _refusal(self, key: str, **values: object) -> Refusal:
        """With what to lower."""
        plan, ways = self.plan, []
        if "playback" in plan.routes:
            ways.append(Message("publish.lower_play"))
        if most := max(plan.screen_keys, key=lambda key: len(plan.stops[key]), default=None):
            ways.append(Message("publish.lower_stops", setting=most, count=len(plan.stops[most])))
        # Only stops decide the number of screens.
        ways = ways[-1:] if key == "publish.too_many_screens" else [*ways, Message("publish.lower_views")]
        return Refusal.of("publish", key, advice=joined("publish.or", ways), **values)

    def _check_size(self, size: int) -> None:
        if size > MOST_BYTES:
            raise self._refusal("publish.too_large", size=megabytes(size), most=MOST_BYTES // MEGABYTE)

    def check(self) -> None:
        """Raise a `Refusal` if it would be too large."""
        if (count := self.plan.screen_count) > MOST_SCREENS:
            raise self._refusal("publish.too_many_screens", count=f"{count:,}", most=f"{MOST_SCREENS:,}")
        self._check_size(self.size)

    def record(self) -> Iterator[int]:
        """Yields the number of screens done. Time between two yields is the caller's, and does not count."""
        self.check()
        total, allowed = self.plan.screen_count, self._seconds_left
        for done, screen in enumerate(self.plan.screens(), 1):
            with self._timed():
                self._recorder.add(screen)
            self._check_size(self._empty_size + embedded_size(self._recorder.size()))
            if done >= PACE_IS_KNOWN * total and (allowed - self._seconds_left) * total / done > allowed:
                raise self._refusal("publish.too_slow")
            yield done

    def html(self) -> str:
        """Once `record` has ended."""
        return self._page(self._recorder)
