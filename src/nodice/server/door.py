"""The GM's door, on the table's page: the invite, other links, and who is asking to be let in."""

import asyncio
import time
from contextlib import suppress

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from nodice.hosting.listeners import EVERY_ADDRESS
from nodice.messages import _
from nodice.server import credentials
from nodice.server.answers import json_response
from nodice.server.context import context
from nodice.server.host import is_host
from nodice.server.live_page import LivePage
from nodice.server.reach import Reach
from nodice.server.routes import Router
from nodice.server.settings import host_name, is_loopback
from nodice.service import Doorkeeper, Visit
from nodice.store import Trouble
from nodice.store.channels import state_of
from nodice.table import GM
from nodice.web.access.door import Asker, Door, DoorSwitches
from nodice.web.access.links import Devices, Link, LinkPanel
from nodice.web.discord import TROUBLES

_LOOK_SECONDS = 0.5
_FRESH_SECONDS = 20  # requests run out, and a laptop changes networks, with no word to us

router = Router("/t/{table_id}")


class DoorWatch:
    """Tells a GM's page when its door changes. While nothing does, looking is all in memory."""

    def __init__(self, socket: HTTPConnection, visit: Visit, page: LivePage) -> None:
        self._socket = socket
        self._visit = visit
        self._page = page
        self._seen: object = None
        self._since = time.monotonic()
        self._shown: Door | None = None

    async def keep_looking(self) -> None:
        while True:
            await asyncio.sleep(_LOOK_SECONDS)
            await self.look()

    async def look(self) -> None:
        table, reach = self._visit.table, context(self._socket).host.reach
        # Each page counts from its own start, or all tables would ask the database at once.
        period = (time.monotonic() - self._since) // _FRESH_SECONDS
        now = table.revision.access, table.state.seats, reach.wifi, reach.tunnel, period
        with suppress(Trouble):
            if (
                now != self._seen
                and (door := await door_of(self._socket, self._visit)) != self._shown
            ):
                self._shown = door
                self._page.tell(door=door.drawn())
            self._seen = now


async def door_of(connection: HTTPConnection, visit: Visit) -> Door:
    doorkeeper = Doorkeeper(visit)
    path, label = f"/join/{visit.links().invite}", _("Invite link")
    url, shared = _link_to(connection, path)
    by_tunnel = bool(_tunnel_url(connection))
    wifi = context(connection).host.reach.wifi_url() if by_tunnel else None
    return Door(
        invite=Link(url, label, shared),
        nearby=Link(wifi + path, _("Link on this Wi-Fi"), shared=True) if wifi else None,
        by_tunnel=by_tunnel,
        switches=_switches(context(connection).host.reach) if is_host(connection) else None,
        askers=tuple(
            Asker(
                id=each.id,
                name=each.name,
                device=each.device,
                number=each.number,
                seat=each.seat,
                has_device=bool(doorkeeper.devices(each.seat)),
            )
            for each in await doorkeeper.waiting()
        ),
        gm=_devices(doorkeeper, GM),
        players=tuple(_devices(doorkeeper, seat) for seat in doorkeeper.self_played),
        discord=TROUBLES.get(state_of(await context(connection).discord.channel(visit))),
    )


def _switches(reach: Reach) -> DoorSwitches:
    tunnel = reach.tunnel
    return DoorSwitches(
        wifi=reach.wifi,
        wifi_fixed=reach.wifi_is_fixed,
        on_a_network=bool(reach.wifi_url()),
        tunnel=tunnel.phase if tunnel else None,
        complaint=tunnel.complaint if tunnel else "",
    )


def _devices(doorkeeper: Doorkeeper, seat: str) -> Devices:
    return Devices(seat=seat, name=doorkeeper.names.get(seat), count=doorkeeper.devices(seat))


@router.post("/links/{purpose}")
async def link(request: Request, table_id: str, purpose: str, keep: bool = False) -> Response:
    """`purpose` is `invite`, `watch`, or a seat, whose other devices it may `keep`. For the GM."""
    visit = await credentials.visit(request, table_id)
    links = visit.links()
    if purpose == "invite":
        panel = LinkPanel.to_join(*_link_to(request, f"/join/{links.invite}"))
    elif purpose == "watch":
        panel = LinkPanel.to_watch(*_link_to(request, f"/t/{table_id}/watch#{links.watch}"))
    else:
        doorkeeper = Doorkeeper(visit)
        path = f"/t/{table_id}#seat={await doorkeeper.seat_code(purpose, keep=keep)}"
        panel = LinkPanel.to_seat(
            *_link_to(request, path), _devices(doorkeeper, purpose), keep=keep
        )
    return json_response({"html": panel.drawn()})


def _link_to(connection: HTTPConnection, path: str) -> tuple[str, bool]:
    """The link, and whether any other device can open it."""
    shared = shared_url(connection)
    return (shared or _origin(connection)) + path, bool(shared)


def shared_url(connection: HTTPConnection) -> str | None:
    """The start of a link that works for the most people. None if no phone can get here."""
    here, name = context(connection), host_name(connection.headers.get("host", ""))
    if url := _tunnel_url(connection) or here.settings.public_url:
        return url
    if is_loopback(name) or name in EVERY_ADDRESS:
        return here.host.reach.wifi_url()
    return _origin(connection)


def _tunnel_url(connection: HTTPConnection) -> str | None:
    tunnel = context(connection).host.reach.tunnel
    return tunnel.url if tunnel else None


def _origin(connection: HTTPConnection) -> str:
    scheme = "https" if connection.url.is_secure else "http"
    return f"{scheme}://{connection.headers.get('host', '')}"
