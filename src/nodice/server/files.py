"""Files in and out: characters to be read, and the recap, the log and the roster to keep."""

import asyncio

import orjson
from fastapi import APIRouter, Request, Response

from nodice import importers
from nodice.server import credentials
from nodice.server.bodies import MAX_BODY, json_response, read_body
from nodice.server.context import context
from nodice.server.openapi import described
from nodice.web import downloads

router = APIRouter(prefix="/api/tables/{table_id}")


@router.post("/readings", **described(200))
async def read_characters(
    request: Request, table_id: str, filename: str = "", typed: bool = False
) -> Response:
    """What the file in the body holds, or with `typed` its lines. Adds nothing. For the GM."""
    (await credentials.visit(request, table_id)).check_gm()
    if typed:
        text = (await read_body(request, MAX_BODY)).decode(errors="replace")
        return json_response(await asyncio.to_thread(importers.read_lines, text))
    async with context(request).importing:
        data = bytes(await read_body(request, importers.MAX_FILE_BYTES))
        reading = await asyncio.to_thread(importers.read_roster, data, filename)
        return json_response(await asyncio.to_thread(orjson.dumps, reading))


@router.get("/recap.md", **described(200, download="text/markdown"))
async def download_recap(request: Request, table_id: str) -> Response:
    """The story in Markdown, with nothing secret in it, whoever asks."""
    visit = await credentials.visit(request, table_id)
    context(request).rates.heavy_work(request.scope)
    log = [event async for event in visit.whole_log(public=True)]
    return _download(downloads.recap(visit.view(), log), "text/markdown", "recap.md")


@router.get("/log.csv", **described(200, download="text/csv"))
async def download_log(request: Request, table_id: str) -> Response:
    """The whole log, as this seat may see it."""
    visit = await credentials.visit(request, table_id)
    context(request).rates.heavy_work(request.scope)
    log = [event async for event in visit.whole_log()]
    return _spreadsheet(importers.csv_text(downloads.log_rows(visit.view(), log)), "log.csv")


@router.get("/roster.csv", **described(200, download="text/csv"))
async def download_roster(request: Request, table_id: str) -> Response:
    """The roster, and the combatants who are not from it. For the GM."""
    visit = await credentials.visit(request, table_id)
    return _spreadsheet(importers.roster_csv(visit.characters()), "roster.csv")


def _spreadsheet(text: str, name: str) -> Response:
    # Without the mark, Excel reads UTF-8 as the local code page.
    return _download("\ufeff" + text, "text/csv", name)


def _download(text: str, media_type: str, name: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="nodice-{name}"'}
    return Response(text, headers=headers, media_type=media_type)
