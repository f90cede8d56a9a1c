"""Who can reach the server just now: this computer, phones on its network, the internet."""

import asyncio
import socket
import threading
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass, field

from nodice.errors import Illegal
from nodice.hosting import LOOPBACK, cloudflared
from nodice.hosting.keys import HostKeys
from nodice.hosting.listeners import EVERY_ADDRESS, Listeners, listen
from nodice.hosting.network import lan_address
from nodice.hosting.tunnel import Status, Tunnel
from nodice.messages import _
from nodice.server.settings import Settings, http_url, is_loopback


class Reach:
    """The host's two switches. `tunnel_changed` is called from another thread."""

    _listeners: Listeners

    def __init__(self, settings: Settings, tunnel_changed: Callable[[Status], None]) -> None:
        self.wifi = not is_loopback(settings.host)
        self._settings = settings
        self._tunnel_changed = tunnel_changed
        self._tunnel: Tunnel | None = None
        self._switching = asyncio.Lock()

    @asynccontextmanager
    async def through(self, listeners: Listeners, first: socket.socket) -> AsyncIterator[None]:
        """Listen as the settings say, and at the end close all that has been opened."""
        self._listeners = listeners
        try:
            await listeners.add(first)
            if self._settings.lan:
                await self.switch_wifi(True)
            await self.switch_internet(self._settings.share)
            yield
        finally:
            listeners.close()
            await self.switch_internet(False)

    @property
    def tunnel(self) -> Status | None:
        return self._tunnel.status if self._tunnel else None

    @property
    def wifi_is_fixed(self) -> bool:
        """With `--host` naming an address on the network, the host comes in that way too."""
        return not is_loopback(self._settings.own_address)

    def wifi_url(self) -> str | None:
        """None if the switch is off, or this computer is on no network."""
        if not self.wifi:
            return None
        settings = self._settings
        address = settings.host if self.wifi_is_fixed else settings.lan_address or lan_address()
        return http_url(address, settings.port) if address else None

    async def switch_wifi(self, on: bool) -> None:
        if self.wifi_is_fixed and not on:
            raise Illegal("wifi_fixed", _("No Dice was started with --host, so this stays on."))
        async with self._switching:
            if on != self.wifi:
                await self._listeners.move(self._settings.port, self._addresses(wifi=on))
                self.wifi = on

    async def switch_internet(self, on: bool) -> None:
        async with self._switching:
            if on and not self._tunnel:
                program = installed_cloudflared()
                # All its visitors come from 127.0.0.1: only their own port tells them from others.
                _host, port = await self._listeners.add(listen(LOOPBACK, 0))
                self._tunnel = Tunnel(
                    program, port, self._tunnel_changed, wait_seconds=self._settings.share_wait
                )
                self._tunnel.start()
            elif not on and (tunnel := self._tunnel):
                self._tunnel = None
                await asyncio.to_thread(tunnel.stop)
                await self._listeners.move(tunnel.port, [])

    def _addresses(self, *, wifi: bool) -> Sequence[str]:
        settings = self._settings
        if not wifi:
            return [settings.own_address]
        if settings.lan_address:
            return [settings.own_address, settings.lan_address]
        return [EVERY_ADDRESS[":" in settings.host]]


@dataclass(frozen=True, slots=True)
class Host:
    """What the host's browser has power over, and the keys to that."""

    reach: Reach
    keys: HostKeys
    quitting: threading.Event = field(default_factory=threading.Event)


def installed_cloudflared() -> str:
    if program := cloudflared.find():
        return program
    raise Illegal("no_cloudflared", cloudflared.how_to_get())
