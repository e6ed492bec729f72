"""The FastAPI application."""

import asyncio
import gc
import sys
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.requests import ClientDisconnect
from threadpoolctl import threadpool_limits

from ..core.arrays import Json
from ..core.messages import Refusal
from ..data.store import StoreRefusal
from ..publishing import routes as publishing_routes
from ..warmup import warm_up
from ..web import (
    assets,
    class_routes,
    data_routes,
    experiment_routes,
    homework_routes,
    pages,
    round_routes,
    static_routes,
    teaching_routes,
)
from ..web.bodies import Claims
from ..web.guards import SecurityHeaders
from ..web.repeats import Repeats
from ..web.responses import language_of
from ..web.schema import component_schemas
from ..web.site import Site, site_of
from ..web.worker_pools import Overloaded

RETRY_SECONDS = 2
GIL_SECONDS = 0.001  # Python's 5 ms would be paid again after every kernel while slow work runs


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    site: Site = app.state.site
    if site.model_processes:
        site.model_processes.warm_up()
    warm_up()
    threading.Thread(target=static_routes.prepare_first_visit).start()
    sys.setswitchinterval(GIL_SECONDS)
    gc.freeze()  # numba leaves a large heap, which full collections would otherwise walk mid-request
    # Requests are the unit of parallelism; BLAS threads would only compete with them.
    with threadpool_limits(1):
        sweeping = asyncio.create_task(site.classes.sweep())
        yield
        sweeping.cancel()
    site.close()


async def _refused(request: Request, error: Exception) -> Response:
    headers = {"Cache-Control": "no-store"}
    if isinstance(error, Refusal):
        refusal, status = error, 507 if isinstance(error, StoreRefusal) else getattr(error, "status", 422)
    else:
        refusal, status = Refusal.of("server", "refusal.busy"), 503
        headers["Retry-After"] = str(RETRY_SECONDS)
    return JSONResponse({"detail": refusal.details(language_of(request))}, status, headers)


async def _departed(request: Request, error: Exception) -> Response:
    return Response(status_code=499)


async def _health(request: Request) -> Json:
    return {"status": "ok", "build": assets.build_id(), "computed": site_of(request).single_flight.computed}


def create_app(site: Site | None = None) -> FastAPI:
    # FastAPI's own documentation pages load from a CDN; /docs is ours.
    app = FastAPI(
        title="Ensemble Playground", version=version("ensemble-playground"), lifespan=_lifespan,
        docs_url=None, redoc_url=None, redirect_slashes=False,
    )  # fmt: skip
    app.state.site = site or Site()
    for module in (
        experiment_routes,
        teaching_routes,
        homework_routes,
        data_routes,
        class_routes,
        round_routes,
        publishing_routes,
        pages,
        static_routes,
    ):
        app.include_router(module.router)
    app.add_api_route("/healthz", _health, summary="Answers once the kernels are warm")
    app.add_exception_handler(Refusal, _refused)
    app.add_exception_handler(Overloaded, _refused)
    app.add_exception_handler(ClientDisconnect, _departed)
    app.add_middleware(Claims, intake=app.state.site.intake)
    app.add_middleware(SecurityHeaders)
    app.add_middleware(Repeats)
    routes_schema = app.openapi

    def openapi() -> Json:
        schema = routes_schema()
        schema.setdefault("components", {}).setdefault("schemas", {}).update(component_schemas())
        return schema

    app.openapi = openapi  # type: ignore[method-assign]
    return app
