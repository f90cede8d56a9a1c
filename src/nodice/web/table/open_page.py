"""The regions of a table's page, and how they differ from what its browser has."""

import re
from dataclasses import field
from itertools import chain, compress
from operator import is_not

from nodice.rules.frozen import frozen
from nodice.web.scene import Parts, Scene, by_region
from nodice.web.table import features, header, log, menu, stage

_NOTHING: Parts = {}
_REGION = re.compile(r'<[^<>]*\sdata-region="([^"]+)"[^<>]*>')
_FILLERS = (header.regions, stage.regions, log.regions, menu.regions, features.regions)


@frozen
class Changes:
    regions: dict[str, str] = field(default_factory=dict)
    """The HTML of each new or changed part, by "region/key"."""
    orders: dict[str, list[str]] = field(default_factory=dict)
    """The keys of each region in which parts have come, gone or moved."""


class OpenPage:
    """What one browser is showing, so that it is neither drawn nor sent again."""

    def __init__(self) -> None:
        self.shown: dict[str, Parts] = {}

    def changes(self, scene: Scene) -> Changes:
        before, self.shown = self.shown, by_region(chain(*[fill(scene) for fill in _FILLERS]))
        changes = Changes(orders={name: [] for name in before if name not in self.shown})
        for name, parts in self.shown.items():
            if (old := before.get(name, _NOTHING)) is parts:
                continue
            if (keys := list(parts)) != list(old):
                changes.orders[name] = keys
            for key in compress(keys, map(is_not, parts.values(), map(old.get, keys))):
                if old.get(key) != parts[key]:
                    changes.regions[f"{name}/{key}"] = parts[key].__html__()
        return changes


def regions(scene: Scene) -> dict[str, str]:
    """The HTML of every part, by "region/key"."""
    return OpenPage().changes(scene).regions


def filled(frame: str, scene: Scene) -> str:
    """`frame`, with the parts of all its regions in place."""
    page = OpenPage()
    html = page.changes(scene).regions

    def fill(region: re.Match[str]) -> str:
        name = region[1]
        inside = "".join([html[f"{name}/{key}"] for key in page.shown.get(name, _NOTHING)])
        return region[0] + _REGION.sub(fill, inside)

    return _REGION.sub(fill, frame)
