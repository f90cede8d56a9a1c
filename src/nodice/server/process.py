"""Running the application: the listening socket, and uvicorn's settings."""

import errno
import gc
import logging
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from nodice.errors import Illegal
from nodice.server.live import MAX_MESSAGE
from nodice.server.rates import MAX_SOCKETS
from nodice.text import quoted

MAX_HEAD = 64 * 1024
_STALLED_PEER_MS = 60_000


def listen(host: str, port: int) -> socket.socket:
    """Take the port first of all, so that a second server touches nothing."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server(
            (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        number = getattr(error, "errno", None)
        if number == errno.EADDRINUSE:
            raise Illegal(
                "port_in_use",
                f"Port {port} is in use. Is No Dice running already? If not, choose another "
                "with --port.",
            ) from None
        reason = os.strerror(number).lower() if number and number > 0 else "no such address"
        raise Illegal(
            "cannot_listen", f"Cannot listen on {quoted(host)}, port {port}: {reason}."
        ) from None
    # Connections inherit both options. The second drops one whose peer has stopped reading.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_PEER_MS)
    return listener


def run(app: ASGIApp, listener: socket.socket, ready: Callable[[], None]) -> None:
    """Serve until interrupted, and call `ready` once requests are being answered."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    _allow_many_sockets()
    config = uvicorn.Config(
        app,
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

    class Server(uvicorn.Server):
        async def startup(self, sockets: list[socket.socket] | None = None) -> None:
            await super().startup(sockets)
            # Modules last for good. A higher threshold than this saves little, and pauses longer.
            gc.freeze()
            gc.set_threshold(3_000)
            if self.started:
                ready()

    with suppress(KeyboardInterrupt):
        Server(config).run([listener])


class _BoundedHttp(HttpToolsProtocol):
    """httptools by itself gathers a request's line and headers without limit."""

    _head_length: int | None = 0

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
