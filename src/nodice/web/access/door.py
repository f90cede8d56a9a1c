"""The GM's door: who asks to be let in, the invite, and for the host who can reach the server."""

from typing import ClassVar, Literal

from nodice.messages import Text, _, listed, ngettext
from nodice.rules.frozen import frozen
from nodice.web.access.links import Devices, Link
from nodice.web.parts import Part

_DEVICES = {
    "iphone": "iPhone",
    "ipad": "iPad",
    "android": "Android",
    "windows": "Windows",
    "macintosh": "Mac",
}


@frozen
class Asker(Part):
    template: ClassVar[str] = "access/asker.html"
    id: str
    name: str
    device: str
    number: int
    seat: str
    has_device: bool

    @property
    def device_name(self) -> Text:
        return _DEVICES.get(self.device) or _("Another kind of device")


@frozen
class DoorSwitches(Part):
    """`tunnel` is None while the switch for the internet is off."""

    template: ClassVar[str] = "access/switches.html"
    wifi: bool
    wifi_fixed: bool
    on_a_network: bool
    tunnel: Literal["opening", "open", "failing"] | None
    complaint: str


@frozen
class Door(Part):
    """`nearby` is the invite on the Wi-Fi, while `invite` goes through the tunnel.

    `players` are those who play on a device of their own. Only the host has `switches`.
    """

    template: ClassVar[str] = "access/door.html"
    invite: Link
    nearby: Link | None
    by_tunnel: bool
    switches: DoorSwitches | None
    askers: tuple[Asker, ...]
    gm: Devices
    players: tuple[Devices, ...]
    discord: Text | None
    """Why posts are not reaching the channel."""

    @property
    def address(self) -> str:
        return self.invite.url.partition("/join/")[0] if self.invite.shared else ""

    @property
    def unfolded(self) -> bool:
        """At first. The host of a server that nobody can reach has yet to let the players in."""
        return not self.players or bool(self.locked_out or (self.switches and not self.address))

    @property
    def locked_out(self) -> Text | None:
        """As all are, once a table has been opened from its backup."""
        names = [each.name for each in self.players if not each.count]
        if not names:
            return None
        return ngettext(
            "{names} is not signed in on any device.",
            "{names} are not signed in on any device.",
            len(names),
            names=listed(names),
        )

    @property
    def on_several_devices(self) -> tuple[Devices, ...]:
        return tuple(each for each in (self.gm, *self.players) if each.count > 1)
