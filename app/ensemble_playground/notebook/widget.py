"""The widget: one link, kept in step between Python and every view of the page."""

import os
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Any as AnyTrait
from traitlets import Unicode, observe, validate

from ..compare import opening, read_settings, result_of
from ..core.arrays import Json
from ..core.fields import shortened
from ..core.messages import LANGUAGES, Message, Refusal
from ..data.store import Store
from ..experiment import Experiment
from ..result import Result
from ..server.application import create_app
from ..settings import Settings, read_link
from ..web.assets import build_id, static_files
from ..web.site import Site
from .channel import Channel
from .files import page_files
from .tables import KernelTables, shelf_routes


class Playground(AnyWidget):
    """Only synced traits can end up in a saved notebook, so the page and the data travel as messages."""

    _esm = static_files()["js/notebook/host.js"].read_text("utf-8")
    _build = Unicode(build_id()).tag(sync=True)
    _waiting = Unicode().tag(sync=True)
    link = AnyTrait(help="The page's settings. It takes a link or `Settings`, and gives a link.")
    _channel: Channel | None = None

    def __init__(self, experiment: Experiment, notes: Sequence[Message] = ()) -> None:
        self._tables = KernelTables(Store.configured().path, given=experiment.given)
        # A store that refuses to be written.
        self._site = Site(store=Store(Path(os.devnull, "none")), registry=experiment.registry)
        self._site.shared = self._tables
        self._notes = notes
        self._moved: tuple[str, str] | None = None  # the view that last changed the link, and to what
        self._edition = 0  # how often Python has set the link; a move from before the last time is void
        settings = experiment.settings
        if experiment.given:
            settings = settings.changed(data=experiment.given.id)
        self._first_data = settings.data  # which the notes are about
        self._first_link = self._link_for(settings)
        super().__init__(_waiting=Message("notebook.waiting").text(settings.lang or "en"))
        self.link = self._first_link
        app = create_app(self._site)
        app.include_router(shelf_routes(self._tables))
        self._channel = Channel(app, self.send)
        self.on_msg(self._receive)

    @property
    def result(self) -> Result:
        """What `compare` gives for the present link. Models that the page has shown are not fitted again."""
        registry = self._site.registry
        settings = Settings.from_link(self.link, registry)
        experiment = Experiment(settings, self._tables.draft(settings.data), self._tables, registry)
        return result_of(experiment, self._notes if settings.data == self._first_data else ())

    def close(self) -> None:
        if self._channel:
            self._channel.close()
        super().close()

    def __repr__(self) -> str:
        return f"playground({self.link!r})"

    def _spelled(self, settings: Settings) -> str:
        """Beside the caller's table, even the default dataset has to be named."""
        unnamed = self._tables.given and not settings.data and "dataset" not in settings.query
        return settings.link + (f"&dataset={settings.dataset}" if unnamed else "")

    def _link_for(self, settings: Settings) -> str:
        """With a named lesson's own settings, and the caller's table unless other data is named."""
        given = settings.given()
        if settings.lesson and "v" not in given:
            if not (lesson := self._site.lessons.get(settings.lesson)):
                raise Refusal.of("lesson", "refusal.no_such_lesson", lesson=shortened(settings.lesson))
            if lesson.page != "playground":
                raise Refusal.of("lesson", "notebook.other_page", lesson=settings.lesson)
            typed = {key: value for key, value in settings.query.items() if key != "v"}
            settings = Settings.from_link(
                lesson.completed("playground", typed) or settings.link, self._site.registry
            )
        elif self._tables.given and not given.keys() & {"data", "dataset"}:
            settings = opening(settings, self._tables.given, {}).changed(data=self._tables.given.id)
        settings.check_names(self._site.registry)
        return self._spelled(settings)

    @validate("link")
    def _checked_link(self, proposal: Any) -> str:
        settings, notes = read_settings(proposal.value, self._site.registry)
        for note in notes:
            warnings.warn(note.text(), stacklevel=7)  # past traitlets, to the assignment
        if self.link and not self._moved:
            # After `link += "&dataset=iris"`, the table that is still in the link gives way.
            before, named = (
                Settings.from_link(self.link, self._site.registry),
                settings.given().get("dataset"),
            )
            if settings.data == before.data and named not in (None, before.given().get("dataset")):
                settings = settings.changed(data="")
        return self._link_for(settings)

    @observe("link")
    def _announce(self, change: Any) -> None:
        """The view that made a change may be further on by now, and must not be pulled back."""
        moved = self._moved
        source = moved[0] if moved and moved[1] == change.new else None
        if not source:
            self._edition += 1
        self.send({"kind": "link", "link": change.new, "edition": self._edition, "source": source})

    def _receive(self, _: object, message: Json, buffers: list[memoryview]) -> None:
        match message["kind"]:
            case "files":
                self.send({"kind": "files", "id": message["id"]}, [page_files()])
            case "start":
                notes = {language: [note.text(language) for note in self._notes] for language in LANGUAGES}
                start = {"link": self.link, "edition": self._edition, "firstLink": self._first_link}
                self.send({"kind": "start", "id": message["id"], "notes": notes, **start})
            case "moved" if message["edition"] == self._edition:
                link = self._spelled(read_link(message["link"], self._site.registry).settings)
                self._moved = message["id"], link
                try:
                    self.link = link
                finally:
                    self._moved = None
            case "ask" | "cancel" if self._channel:
                self._channel.receive(message, b"".join(buffers))
