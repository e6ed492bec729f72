"""Bringing data in, and sharing it."""

import asyncio
from collections.abc import Callable
from io import BytesIO

import segno
from fastapi import APIRouter, Request, Response

from ..core.messages import Refusal
from ..data.reading import Choice, read_table
from ..data.table import Table
from ..saved import read_saved
from ..settings import Settings
from .guards import own_body, require_known_host
from .responses import JSON, encoded, json_response, language_of, while_connected
from .schema import FILE_BODY, TABLE_BODY, operation
from .site import site_of
from .tables import SECONDS_PER_JSON_BYTE, bounded_json, once_unlocked

SECONDS_PER_FILE_BYTE = 2e-6  # estimated for a workbook; text is quicker

CANCEL_SECONDS = 0.02

router = APIRouter(prefix="/api")


async def _unstored(request: Request, work: Callable[[], bytes], seconds: float) -> Response:
    content = await while_connected(request, site_of(request).pools.run(work, seconds))
    return Response(content, media_type=JSON, headers={"Cache-Control": "no-store"})


@router.post(
    "/import",
    summary="Read a data file; nothing is stored",
    openapi_extra=operation(Choice, FILE_BODY),
)
async def import_file(request: Request) -> Response:
    content, choice = await own_body(request), Choice.from_query(request.query_params)

    def work() -> bytes:
        imported = read_table(content, choice)
        return encoded(imported.preview() | {"table": imported.table}, language_of(request))

    return await _unstored(request, work, SECONDS_PER_FILE_BYTE * len(content))


@router.post(
    "/open", summary="Read a saved experiment; nothing is stored", openapi_extra=operation(body=FILE_BODY)
)
async def open_saved(request: Request) -> Response:
    content, site = await own_body(request), site_of(request)

    def work() -> bytes:
        saved = read_saved(bounded_json(content))
        opened = {
            "link": Settings.from_link(saved.link, site.registry).link,
            "table": saved.table.model_dump() if saved.table else None,
            "unstored_crowds": [each for each in saved.carried if not site.shared.load_crowd(each)],
        }
        return encoded(opened, language_of(request))

    return await once_unlocked(lambda: _unstored(request, work, SECONDS_PER_JSON_BYTE * len(content)))


@router.post(
    "/crowds",
    summary="Store the classes' trees that a saved experiment carries",
    openapi_extra=operation(body=FILE_BODY),
)
async def store_crowds(request: Request) -> Response:
    require_known_host(request)
    content, site = await own_body(request), site_of(request)

    def work() -> list[str]:
        return list(map(site.store.save_crowd, read_saved(bounded_json(content)).carried.values()))

    return json_response({"ids": await site.pools.shares.run(work)}, request)


@router.post(
    "/datasets", summary="Store a table for good, and get its id", openapi_extra=operation(body=TABLE_BODY)
)
async def share_dataset(request: Request) -> Response:
    require_known_host(request)
    content, site = await own_body(request), site_of(request)

    def work() -> str:
        table = Table.checked(bounded_json(content))
        return site.shared.seen.keep(site.store.save(table), table).id

    async def unless_cancelled() -> str:
        # A server that was stalled finds the request first, and that its sender gave up only just after.
        await asyncio.sleep(CANCEL_SECONDS)
        return await site.pools.shares.run(work)

    return json_response({"id": await while_connected(request, unless_cancelled())}, request)


@router.get(
    "/qr", summary="A link as a QR code", response_class=Response,
    responses={200: {"content": {"image/svg+xml": {}}}}, openapi_extra=operation(),
)  # fmt: skip
async def qr_code(request: Request, link: str = "") -> Response:
    def work() -> bytes:
        image = BytesIO()
        try:
            code = segno.make_qr(link, error="l")
        except segno.DataOverflowError:
            raise Refusal.of("link", "refusal.long_qr") from None
        code.save(image, kind="svg", light="#fff", omitsize=True)
        return image.getvalue()

    image = await while_connected(request, site_of(request).pools.run(work))
    return Response(image, media_type="image/svg+xml")
