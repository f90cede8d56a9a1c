"""The socket that tells a seat of each change, as JSON or as the parts of its page."""

import asyncio
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import NamedTuple

from starlette.routing import Router, WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from nodice.errors import Malformed, Refusal
from nodice.limits import PRACTICE_PREFIX
from nodice.messages import _
from nodice.server import credentials
from nodice.server.context import context
from nodice.server.door import DoorWatch
from nodice.server.live_page import LivePage
from nodice.server.problems import status_of
from nodice.server.rates import Allowance
from nodice.service import Feed, Update, parse_object
from nodice.table import GM

HELLO_SECONDS = 10
MAX_MESSAGE = 8192

Encoder = Callable[[Update, str], bytes]


class Hello(NamedTuple):
    token: str | None
    html: bool
    after: int | None
    page: dict[str, object]


async def live(socket: WebSocket) -> None:
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            with context(socket).rates.socket(socket.scope):
                await _converse(socket, socket.path_params["table_id"])
        except Refusal as refusal:
            # 4401 for no seat, 4404 for no table, and so on.
            await socket.close(4000 + status_of(refusal), refusal.code)


# Apart from the application, whose layers would stay in memory for the life of each socket.
sockets = Router([WebSocketRoute("/api/tables/{table_id}/live", live)])


async def _converse(socket: WebSocket, table_id: str) -> None:
    """Send and listen at once, until either of the two ends, which it does by raising."""
    hello = await _hello(socket)
    visit = await credentials.visit(socket, table_id, hello.token)
    with visit.follow(hello.after) as feed, ExitStack() as stack:
        page = LivePage(visit.table_id, table_id, feed) if hello.html else None
        if page:
            page.hear(hello.page)
            stack.enter_context(page.connected())
        try:
            async with asyncio.TaskGroup() as tasks:
                if page and visit.seat == GM and not table_id.startswith(PRACTICE_PREFIX):
                    door = DoorWatch(socket, visit, page)
                    await door.look()
                    tasks.create_task(door.keep_looking())
                tasks.create_task(_send(socket, feed, page.encode if page else Update.message))
                await _listen(socket, page)
        except* (Refusal, WebSocketDisconnect) as endings:
            raise endings.exceptions[0] from None


async def _hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            first = parse_object(await _receive(socket))
    except TimeoutError:
        raise Malformed("bad_hello", _("No first message came.")) from None
    hello = Hello(
        first.get("token"), first.get("html") is True, first.get("after"), {"open": {}} | first
    )
    if not isinstance(hello.token, str | None) or not isinstance(hello.after, int | None):
        raise Malformed("bad_hello", _("The token must be text, and `after` a version."))
    return hello


async def _send(socket: WebSocket, feed: Feed, encode: Encoder) -> None:
    while True:
        await _say(socket, encode(await feed.next(), feed.seat).decode())


async def _listen(socket: WebSocket, page: LivePage | None) -> None:
    """Answer "ping", as a page cannot see the protocol's own pings."""
    allowance = Allowance(100, 5, _("Too many messages."))
    while True:
        message = await _receive(socket)
        allowance.spend(None)
        if message == b"ping":
            await _say(socket, "pong")
        elif page and message.startswith(b"{"):
            page.hear(parse_object(message))


async def _say(socket: WebSocket, text: str) -> None:
    try:
        await socket.send_text(text)
    except RuntimeError:  # uvicorn gave up on the peer while this was waiting to go
        raise WebSocketDisconnect from None


async def _receive(socket: WebSocket) -> bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    data: bytes = message.get("bytes") or (message.get("text") or "").encode()
    return data
