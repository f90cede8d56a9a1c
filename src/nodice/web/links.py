"""Links to hand to another device, with their QR codes."""

from dataclasses import dataclass
from itertools import groupby
from typing import Self

import segno

from nodice.web.environment import render

_QUIET_ZONE = 4


@dataclass(frozen=True, slots=True)
class Link:
    """Unless it is `shared`, only the server's own computer can open it."""

    url: str
    shared: bool
    label: str
    purpose: str

    @classmethod
    def to_join(cls, url: str, shared: bool) -> Self:
        return cls(url, shared, "Invite link", "Players scan this, type a name, and are in.")

    @classmethod
    def to_watch(cls, url: str, shared: bool) -> Self:
        purpose = "For a TV or a stream. It shows nothing secret, and cannot play."
        return cls(url, shared, "Link for watching", purpose)

    @classmethod
    def to_move(cls, url: str, shared: bool) -> Self:
        purpose = "Open this on the new device. It works once, and signs the old device out."
        return cls(url, shared, "Link to the seat", purpose)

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


def link_panel(link: Link) -> str:
    return render("table/link.html", link=link)
