"""The regions of a table's page, and how they differ from what its browser has."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from nodice.web.scene import Regions, Scene, apart
from nodice.web.table import features, header, log, menu, stage
from nodice.web.table.fillings import NOTHING, Drawings, Filled, Fillings

_REGION = re.compile(r'<[^<>]*\sdata-region="([^"]+)"[^<>]*>')
_FILLERS = tuple(apart(each.regions) for each in (header, stage, log, menu, features))


@dataclass(frozen=True, slots=True)
class Changes:
    regions: dict[str, str] = field(default_factory=dict)
    """The HTML of each new or changed part, by "region/key"."""
    orders: dict[str, list[str]] = field(default_factory=dict)
    """The keys of each region in which parts have come, gone or moved."""


class OpenPage:
    """What one browser is showing, so that it is neither worked out, drawn nor sent again."""

    def __init__(self, fillings: Fillings | None = None) -> None:
        self.fillings = fillings or Fillings()
        self.shown: dict[str, Drawings] = {}
        self._filled: dict[Callable[..., Regions], tuple[Filled, object]] = {}

    def changes(self, scene: Scene) -> Changes:
        changes = Changes()
        for name, drawings in self._refill(scene).items():
            old = self.shown.pop(name, NOTHING)
            if drawings:
                self.shown[name] = drawings
            if (keys := list(drawings)) != list(old):
                changes.orders[name] = keys
            for key, drawing in drawings.items():
                if (was := old.get(key)) is not drawing and was != drawing:
                    changes.regions[f"{name}/{key}"] = drawing.html
        return changes

    def _refill(self, scene: Scene) -> dict[str, Drawings]:
        """The regions that a filler has filled anew, or has left."""
        before, self._filled = self._filled, {}
        touched: dict[str, Drawings] = {}
        waiting = list(reversed(_FILLERS))
        while waiting:
            filler = waiting.pop()
            filled, inputs = before.pop(filler.fill, (None, None))
            now: object = filled and (filler.given, filled.read(scene))
            if not filled or now != inputs:
                touched |= filled.regions if filled else {}
                filled, now = self.fillings.of(filler, scene, filled)
                touched |= filled.regions
            self._filled[filler.fill] = filled, now
            waiting += reversed(filled.further)
        for filled, _inputs in before.values():
            touched |= filled.regions
        found = dict.fromkeys(touched, NOTHING)
        for filled, _inputs in self._filled.values():
            for name in filled.regions.keys() & found.keys():
                drawings = filled.regions[name]
                found[name] = {**found[name], **drawings} if found[name] else drawings
        return found


def regions(scene: Scene) -> dict[str, str]:
    """The HTML of every part, by "region/key"."""
    return OpenPage().changes(scene).regions


def filled(frame: str, scene: Scene) -> str:
    """`frame`, with the parts of all its regions in place."""
    page = OpenPage()
    page.changes(scene)

    def fill(region: re.Match[str]) -> str:
        inside = "".join([each.html for each in page.shown.get(region[1], NOTHING).values()])
        return region[0] + _REGION.sub(fill, inside)

    return _REGION.sub(fill, frame)
