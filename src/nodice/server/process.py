"""Running the application: uvicorn's settings, and the ways in which it is stopped."""

import asyncio
import gc
import logging
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from nodice.errors import Refusal
from nodice.hosting.listeners import Listeners
from nodice.server.live import MAX_MESSAGE
from nodice.server.rates import MAX_SOCKETS
from nodice.server.reach import Host

MAX_HEAD = 64 * 1024

# The usual loop of Windows closes its listening socket for good if one connection drops while it
# is being accepted. The other loop fails if it has to watch more than 512 sockets.
_LOOP = "asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto"
MAX_CONNECTIONS = 480 if sys.platform == "win32" else sys.maxsize


def run(app: ASGIApp, host: Host, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until interrupted or told to quit, and call `ready` once requests are answered."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    _allow_many_sockets()
    config = uvicorn.Config(
        app,
        loop=_LOOP,
        http=_BoundedHttp,
        ws="websockets-sansio",
        ws_max_size=MAX_MESSAGE,
        ws_per_message_deflate=False,  # it costs each socket more memory than all else together
        lifespan="on",
        log_config=None,
        access_log=False,  # a path can hold an invite
        server_header=False,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config, host, listener, ready)
    with suppress(KeyboardInterrupt):
        server.run(sockets=[])
    if server.refusal:
        raise server.refusal


class _Server(uvicorn.Server):
    """uvicorn is given no sockets, since ours come and go while it runs."""

    def __init__(
        self, config: uvicorn.Config, host: Host, first: socket.socket, ready: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self.refusal: Refusal | None = None
        self._host = host
        self._first = first
        self._ready = ready

    async def main_loop(self) -> None:
        connections = self.server_state.connections
        listeners = Listeners(self._connection, lambda: (each.transport for each in connections))
        # Modules last for good. A higher threshold than this saves little, and pauses longer.
        gc.collect()
        gc.freeze()
        gc.set_threshold(3_000)
        try:
            async with self._host.reach.through(listeners, self._first):
                self._ready()
                await super().main_loop()
        except Refusal as refusal:
            self.refusal = refusal  # for when the application has shut down

    async def on_tick(self, counter: int) -> bool:
        return await super().on_tick(counter) or self._host.quitting.is_set()

    def _connection(self) -> asyncio.Protocol:
        return _BoundedHttp(self.config, self.server_state, self.lifespan.state)


class _BoundedHttp(HttpToolsProtocol):
    """httptools by itself gathers a request's line and headers without limit."""

    _head_length: int | None = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        if len(self.connections) > MAX_CONNECTIONS:
            transport.abort()

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_length is not None and not self.transport.is_closing():
            if self._head_length > MAX_HEAD:
                self.send_400_response("The request's headers are too long.")
            self._head_length += len(data)

    def on_headers_complete(self) -> None:
        self._head_length = None
        super().on_headers_complete()

    def on_message_begin(self) -> None:
        self._head_length = 0
        super().on_message_begin()


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MAX_SOCKETS if hard == resource.RLIM_INFINITY else min(2 * MAX_SOCKETS, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
