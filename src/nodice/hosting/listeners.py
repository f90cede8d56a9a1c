"""The sockets that the server listens on, which the host can change while it runs."""

import asyncio
import errno
import os
import socket
import sys
from collections.abc import Callable, Iterable, Sequence

from nodice.errors import Illegal
from nodice.messages import _
from nodice.text import quoted

EVERY_ADDRESS = ("0.0.0.0", "::")

_BACKLOG = 2048
_STALLED_PEER_MS = 60_000

Address = tuple[str, int]


class _Listener(socket.socket):
    def accept(self) -> tuple[socket.socket, Address]:
        """asyncio passes over a connection that has dropped only if it is reported as aborted."""
        try:
            return super().accept()
        except OSError as error:
            if error.errno in (errno.ENOTCONN, errno.ECONNRESET):
                raise ConnectionAbortedError from error
            raise


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, TypeError, ValueError) as error:
        raise _cannot_listen(host, port, getattr(error, "errno", None)) from None
    if sys.platform == "win32":
        listener = _Listener(family, socket.SOCK_STREAM, fileno=listener.detach())
    # Connections inherit both options. The second drops one whose peer has stopped reading.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if sys.platform == "linux":
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _STALLED_PEER_MS)
    return listener


def _cannot_listen(host: str, port: int, number: int | None) -> Illegal:
    if number == errno.EADDRINUSE:
        advice = _(
            "Port {port} is in use. Is No Dice running already? If not, choose another "
            "with --port.",
            port=str(port),
        )
        return Illegal("port_in_use", advice)
    where = {"address": quoted(host), "port": str(port)}
    # Windows has words only for the numbers of its C library, and not for those of its sockets.
    if number and number > 0 and sys.platform != "win32":
        reason = os.strerror(number).lower()
        words = _("Cannot listen on {address}, port {port}: {reason}.", **where, reason=reason)
    else:
        words = _("Cannot listen on {address}, port {port}: no such address is free.", **where)
    return Illegal("cannot_listen", words)


class Listeners:
    """One application behind any number of sockets. Use it from one event loop."""

    def __init__(
        self,
        new_connection: Callable[[], asyncio.Protocol],
        connections: Callable[[], Iterable[asyncio.Transport]],
    ) -> None:
        self._new_connection = new_connection
        self._connections = connections
        self._servers: dict[Address, asyncio.Server] = {}

    async def add(self, listener: socket.socket) -> Address:
        address: Address = listener.getsockname()[:2]
        self._servers[address] = await asyncio.get_running_loop().create_server(
            self._new_connection, sock=listener, backlog=_BACKLOG
        )
        return address

    async def move(self, port: int, hosts: Sequence[str]) -> None:
        """Listen on `port` at just these addresses, or raise and stay at the old ones.

        Connections outlive the move if they could still be made afterwards, and end if not.
        """
        before = [host for host, its_port in self._servers if its_port == port]
        try:
            await self._move(port, hosts)
        except Illegal:
            await self._move(port, before)
            raise
        for transport in list(self._connections()):
            local = transport.get_extra_info("sockname")
            if local and local[1] == port and not self._listens_at(local[0], port):
                transport.abort()

    def close(self) -> None:
        while self._servers:
            self._servers.popitem()[1].close()

    async def _move(self, port: int, hosts: Sequence[str]) -> None:
        # The old ones go first: a port cannot be held at one address and at all of them at once.
        for address in [each for each in self._servers if each[1] == port]:
            if address[0] not in hosts:
                self._servers.pop(address).close()
        for host in hosts:
            if (host, port) not in self._servers:
                await self.add(listen(host, port))

    def _listens_at(self, host: str, port: int) -> bool:
        hosts = (host.removeprefix("::ffff:"), *EVERY_ADDRESS)
        return any((each, port) in self._servers for each in hosts)
