"""Links to hand to another device, with their QR codes, and the devices that hold a seat."""

from itertools import groupby
from typing import ClassVar, Self

import segno

from nodice.messages import Text, _, ngettext
from nodice.rules.frozen import frozen
from nodice.web.parts import Part

_QUIET_ZONE = 4


@frozen
class Link(Part):
    """Unless it is `shared`, only the server's own computer can open it."""

    template: ClassVar[str] = "access/link.html"
    url: str
    label: Text
    shared: bool

    @property
    def qr_code(self) -> tuple[int, str]:
        """The width in squares, and an SVG path of the dark ones."""
        rows = list(segno.make_qr(self.url).matrix_iter(border=_QUIET_ZONE))
        path = []
        for y, row in enumerate(rows):
            x = 0
            for dark, run in groupby(row):
                length = len(list(run))
                if dark:
                    path.append(f"M{x} {y}h{length}v1H{x}")
                x += length
        return len(rows), "".join(path)


@frozen
class Devices(Part):
    """How many hold a seat. The GM's has no `name`."""

    template: ClassVar[str] = "access/devices.html"
    seat: str
    name: str | None
    count: int

    @property
    def words(self) -> Text:
        if self.name is None:
            return ngettext(
                "Your seat is on {count} device.", "Your seat is on {count} devices.", self.count
            )
        return ngettext(
            "{name}'s seat is on {count} device.",
            "{name}'s seat is on {count} devices.",
            self.count,
            name=self.name,
        )

    @property
    def question(self) -> Text:
        if self.name is None:
            return _("Sign out every device of yours but this one?")
        return _("Sign out every device of {name}'s but the newest?", name=self.name)


@frozen
class LinkPanel(Part):
    """What the dialog for a link holds. A link to a seat may `keep` that seat's `devices`."""

    template: ClassVar[str] = "access/link_panel.html"
    link: Link
    purpose: Text
    devices: Devices | None = None
    keep: bool = False

    @classmethod
    def to_join(cls, url: str, shared: bool) -> Self:
        purpose = _("The old invite has ended. Those who have joined keep their seats.")
        return cls(Link(url, _("Invite link"), shared), purpose)

    @classmethod
    def to_watch(cls, url: str, shared: bool) -> Self:
        purpose = _("For a TV or a stream. It shows nothing secret, and cannot play.")
        return cls(Link(url, _("Link for watching"), shared), purpose)

    @classmethod
    def to_seat(cls, url: str, shared: bool, devices: Devices, *, keep: bool) -> Self:
        if name := devices.name:
            label = _("Link to {name}'s seat", name=name)
            purpose = _("This gives {name}'s seat to the first device that opens it.", name=name)
        else:
            label = _("Link to the GM's seat")
            purpose = _("This gives the GM's seat to the first device that opens it.")
        return cls(Link(url, label, shared), purpose, devices, keep)
