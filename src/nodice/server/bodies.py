"""Request bodies, read within bounds."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from starlette.requests import ClientDisconnect, Request

from nodice.messages import _
from nodice.server.context import context
from nodice.server.problems import TooLarge
from nodice.server.spool import Spool
from nodice.service import Unreadable, parse_object

KB = 1024
MB = 1024 * KB

MAX_BODY = 64 * KB
MAX_GM_ACTION = 4 * MB
MAX_IMPORT = 512 * MB
UPLOAD_SECONDS = 120
SLOWEST_BYTES_A_SECOND = 50 * KB

# Three bytes of JSON can become hundreds in memory, so each limit bounds the count of values, and
# of lists and objects, as well. No real request is this dense.
BYTES_A_VALUE = 12
BYTES_A_CONTAINER = 60


async def read_body(request: Request, limit: int) -> bytearray:
    body = bytearray()
    await _receive(request, limit, body.extend)
    return body


@asynccontextmanager
async def received(request: Request, limit: int) -> AsyncIterator[Path]:
    """A long body, in a file for a worker. One that stalls holds no worker and no memory."""
    async with Spool() as spool:
        with spool.filling() as add:
            await _receive(request, limit, add)
        yield spool.path


async def _receive(request: Request, limit: int, add: Callable[[bytes], None]) -> None:
    declared = request.headers.get("content-length", "")
    if declared.isdecimal() and int(declared) > limit:
        raise _too_large(limit)
    length, deadline = 0, asyncio.get_running_loop().time() + UPLOAD_SECONDS
    try:
        async with asyncio.timeout_at(deadline) as timeout:
            async for chunk in request.stream():
                length += len(chunk)
                if length > limit:
                    raise _too_large(limit)
                add(chunk)
                if length > MAX_BODY:
                    timeout.reschedule(deadline + length / SLOWEST_BYTES_A_SECOND)
    except (TimeoutError, ClientDisconnect):
        raise Unreadable("cut_short", _("The request did not arrive whole. Try again.")) from None


async def read_object(request: Request, limit: int = MAX_BODY) -> dict[str, Any]:
    """The JSON object in a request. No body at all counts as an empty one."""
    data = await read_body(request, limit) or b"{}"
    if len(data) > MAX_BODY:
        context(request).rates.heavy_work(request.scope)
    containers = data.count(b"{") + data.count(b"[")
    if containers > limit // BYTES_A_CONTAINER or data.count(b",") > limit // BYTES_A_VALUE:
        raise TooLarge("too_large", _("This request holds too many values."))
    return parse_object(data)


def _too_large(limit: int) -> TooLarge:
    size = f"{limit // MB} MB" if limit >= MB else f"{limit // KB} KB"
    return TooLarge("too_large", _("This request can be at most {size} long.", size=size))
