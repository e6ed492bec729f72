"""The routes that take a playground link. POST sends a table that has not been shared."""

import asyncio
import hashlib
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response

from ..analysis.view_table import VIEW_TABLE, View
from ..compare import comparison
from ..core.arrays import Json
from ..core.lazy import cached_property
from ..core.messages import Refusal, translated
from ..crowd.saved import crowds_named
from ..data.table import Table
from ..dragging import DEAR_SECONDS, light_comparison
from ..experiment import Experiment
from ..export import data_csv, python_script, results_csv
from ..figures import figure_json
from ..models_file import own_models_used
from ..saved import save_experiment
from ..settings import Settings
from .assets import takes_gzip
from .bodies import SMALL
from .guards import own_body
from .model_processes import ModelProcesses
from .responses import (
    BINARY,
    JSON,
    JSON_LINES,
    answer,
    compressed,
    encoded,
    encoded_with_arrays,
    json_lines,
    language_of,
    link_of,
)
from .schema import TABLE_BODY, answered, operation
from .site import site_of
from .tables import SECONDS_PER_JSON_BYTE, bounded_json, once_unlocked
from .worker_pools import WorkerPools, expect

Value = TypeVar("Value")
WRITING_SECONDS = 1e-5  # estimated, for each row of a download

router = APIRouter(prefix="/api")


@dataclass
class Asked:
    """A checked request. Its experiment is built in a pool, since a table can be large."""

    request: Request
    settings: Settings
    ignored: list[str]
    body: bytes
    digest: str
    has_crowds: list[bool]  # whether the store has each class that a panel names

    @classmethod
    async def read(cls, request: Request) -> "Asked":
        body = await own_body(request) if request.method == "POST" else b""
        settings, problems, ignored = link_of(request)
        if problems:
            raise Refusal(*problems)
        # Before any cache is consulted, since the operator may have deleted these.
        site, has_crowds = site_of(request), []
        if settings.data and not body:
            await once_unlocked(lambda: site.pools.run(lambda: site.shared.load(settings.data)))
        for crowd_id in crowds_named(settings):
            load = partial(site.pools.run, partial(site.shared.load_crowd, crowd_id))
            has_crowds.append(bool(await once_unlocked(load)))
        # A large table takes long enough to hash that every other request would feel it.
        hashed = await asyncio.to_thread(hashlib.sha256, body) if len(body) > SMALL else hashlib.sha256(body)
        ignored = [key for key in ignored if key != "build"]
        return cls(request, settings, ignored, body, hashed.hexdigest(), has_crowds)

    def experiment(self) -> Experiment:
        """A new one each time, so that a waiting request holds nothing but its body."""
        site, table = site_of(self.request), None
        if self.request.method == "POST":
            table = site.posted.get(self.digest, lambda: Table.checked(bounded_json(self.body)))
        return Experiment(self.settings, table, site.shared, site.registry)

    @cached_property
    def has_own_models(self) -> bool:
        return bool(own_models_used(self.settings, site_of(self.request).registry))

    @property
    def _processes(self) -> ModelProcesses | None:
        """Those that this request will wait on."""
        return site_of(self.request).model_processes if self.has_own_models else None

    @property
    def _pools(self) -> WorkerPools:
        site = site_of(self.request)
        return site.own_pools if self._processes else site.pools

    def _frame_seconds(self) -> float:
        experiment = self.experiment()
        return experiment.seconds + (self._processes.estimate(experiment) if self._processes else 0)

    async def _run(self, work: Callable[[], Value]) -> Value:
        parsing = SECONDS_PER_JSON_BYTE * len(self.body)
        return await once_unlocked(lambda: self._pools.run(work, parsing))

    async def computed(
        self, work: Callable[[Experiment], bytes], effort: float, each_row: float = 0
    ) -> AsyncIterator[bytes]:
        """The work costs `effort` times as much as drawing the panels, and `each_row` seconds a row."""

        def estimated_work() -> bytes:
            experiment = self.experiment()
            expect(experiment.seconds * effort + each_row * len(experiment.dataset.rows))
            return work(experiment)

        yield await self._run(estimated_work)

    async def streamed(
        self, frames: Callable[[Experiment], Iterator[Json]], *, slow: bool = False
    ) -> AsyncGenerator[bytes]:
        pools = self._pools
        pool = pools.slow_streams if slow else pools.for_stream(await self._run(self._frame_seconds))
        async for line in json_lines(pool, lambda: frames(self.experiment()), language_of(self.request)):
            yield line

    async def answer(
        self,
        produce: Callable[[], AsyncIterator[bytes]],
        media_type: str,
        also: str = "",
        *,
        variant: str = "",
        gzipped: bool = False,
    ) -> Response:
        """`also` is whatever else the answer depends on, which shared caches cannot know about.

        `variant` is what it reads of the address, besides the link.
        """
        if self.has_crowds:
            also += f"{self.has_crowds} "
        identity = (
            also + f"{self.request.method} {self.settings.link} {self.ignored} {self.digest} {variant!r}"
        )
        private = bool(self.body or self.settings.data or also)
        if self._processes:  # a model that was stopped may do better next time
            identity += f" {self._processes.setbacks}"
        # No name could cover all that a user's own code imports and reads, so its answers are never stored.
        storable = not self.has_own_models
        return await answer(
            self.request,
            identity,
            produce,
            media_type=media_type,
            private=private,
            storable=storable,
            gzipped=gzipped,
        )

    async def compressed_answer(
        self, work: Callable[[Experiment], bytes], effort: float, media_type: str, variant: str = ""
    ) -> Response:
        """It is compressed once, in the pool, and cached so."""
        gzipped = takes_gzip(self.request)

        def content(experiment: Experiment) -> bytes:
            return compressed(work(experiment), media_type) if gzipped else work(experiment)

        return await self.answer(
            lambda: self.computed(content, effort), media_type, variant=variant, gzipped=gzipped
        )


def add_route(
    path: str, summary: str, media_type: str, endpoint: Callable[[Request], Awaitable[Response]],
    answer_type: Any = None, to: APIRouter = router,
) -> None:  # fmt: skip
    for method, body in (("GET", None), ("POST", TABLE_BODY)):
        to.add_api_route(
            f"/{path}", endpoint, methods=[method], summary=summary, operation_id=f"{method} {path}",
            response_class=Response, responses=answered(media_type, answer_type),
            openapi_extra=operation(Settings, body),
        )  # fmt: skip


def add_view(path: str, view: View) -> None:
    async def whole(request: Request) -> Response:
        asked, language = await Asked.read(request), language_of(request)

        def work(experiment: Experiment) -> bytes:
            return encoded(view.compute(experiment) | {"ignored": asked.ignored}, language)

        return await asked.compressed_answer(work, view.effort, JSON)

    async def streamed(request: Request) -> Response:
        asked = await Asked.read(request)
        return await asked.answer(lambda: asked.streamed(view.compute), JSON_LINES)

    media_type, endpoint = (JSON_LINES, streamed) if view.streams else (JSON, whole)
    add_route(path, view.summary, media_type, endpoint, view.answer_type)


async def drag(request: Request) -> Response:
    asked, language = await Asked.read(request), language_of(request)
    moved, coarse = request.query_params.get("moved", ""), request.query_params.get("coarse") == "true"

    def work(experiment: Experiment) -> bytes:
        is_dear = asked.has_own_models or experiment.seconds > DEAR_SECONDS
        return encoded_with_arrays(
            {**light_comparison(experiment, moved, coarse), "is_dear": is_dear}, language
        )

    return await asked.compressed_answer(work, 1, BINARY, variant=f"{coarse} {moved}")


def add_download(name: str, summary: str, media_type: str, write: Callable[[Experiment], str]) -> None:
    async def endpoint(request: Request) -> Response:
        asked = await Asked.read(request)
        if media_type == "text/csv":
            asked.settings = asked.settings.changed(lang=language_of(request))
        response = await asked.answer(
            lambda: asked.computed(lambda experiment: write(experiment).encode(), 3, WRITING_SECONDS),
            media_type,
        )
        response.headers["Content-Disposition"] = f'attachment; filename="ensemble-{name}"'
        return response

    add_route(f"export/{name}", summary, media_type, endpoint)


async def figure_download(request: Request) -> Response:
    """Only the page can tell what `address` it is at, since a proxy may stand in between."""
    asked, language = await Asked.read(request), language_of(request)
    address = site_of(request).public_url or request.query_params.get("address")

    def work(experiment: Experiment) -> bytes:
        result, own_data = translated(comparison(experiment), language), experiment.given is not None
        figure = figure_json(result, asked.settings, language=language, address=address, own_data=own_data)
        return encoded(figure, language)

    response = await asked.answer(lambda: asked.computed(work, 3), JSON, also=f"{address!r} ")
    response.headers["Content-Disposition"] = 'attachment; filename="ensemble-figure.json"'
    return response


add_view("compare", View(comparison, "Every panel's errors and map"))
add_route("drag", "A light result, for the middle of a drag of the setting `moved`", BINARY, drag)
for route, each in VIEW_TABLE.items():
    add_view(route, each)
add_download("script.py", "A scikit-learn script that rebuilds the panels", "text/x-python", python_script)
add_download("data.csv", "The data, with its split and predictions", "text/csv", data_csv)
add_download("results.csv", "The table of errors", "text/csv", results_csv)
add_download("experiment.json", "The link and any data of your own, in one file", JSON, save_experiment)
add_route("export/figure.json", "The maps and their errors, as a Plotly figure", JSON, figure_download)
