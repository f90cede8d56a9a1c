"""The regions of a table's page, and how they differ from what its browser has."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import chain

from nodice.web.parts import Part
from nodice.web.scene import Scene
from nodice.web.table import features, header, log, menu, stage

_REGION = re.compile(r'<[^<>]*\sdata-region="([^"]+)"[^<>]*>')
_EMPTY: Mapping[str, Part] = {}


@dataclass(frozen=True, slots=True)
class Changes:
    regions: dict[str, str] = field(default_factory=dict)
    """The HTML of each new or changed part, by "region/key"."""
    orders: dict[str, list[str]] = field(default_factory=dict)
    """The keys of each region in which parts have come, gone or moved."""


class OpenPage:
    """What one browser is showing, so that it is neither drawn nor sent again."""

    def __init__(self) -> None:
        self._shown: dict[str, Mapping[str, Part]] = {}

    def changes(self, scene: Scene) -> Changes:
        before, self._shown = self._shown, parts_of(scene)
        changes = Changes(orders={name: [] for name in before.keys() - self._shown.keys()})
        for name, parts in self._shown.items():
            old = before.get(name, _EMPTY)
            if parts is old:
                continue
            if (keys := list(parts)) != list(old):
                changes.orders[name] = keys
            for key, part in parts.items():
                if (was := old.get(key)) is not part and was != part:
                    changes.regions[f"{name}/{key}"] = part.__html__()
        return changes


def regions(scene: Scene) -> dict[str, str]:
    """The HTML of every part, by "region/key"."""
    return OpenPage().changes(scene).regions


def filled(frame: str, scene: Scene) -> str:
    """`frame`, with the parts of all its regions in place."""
    parts = parts_of(scene)

    def fill(region: re.Match[str]) -> str:
        inside = "".join([part.__html__() for part in parts.get(region[1], _EMPTY).values()])
        return region[0] + _REGION.sub(fill, inside)

    return _REGION.sub(fill, frame)


def parts_of(scene: Scene) -> dict[str, Mapping[str, Part]]:
    found: dict[str, Mapping[str, Part]] = {}
    for name, content in chain(
        header.regions(scene),
        stage.regions(scene),
        log.regions(scene),
        menu.regions(scene),
        features.regions(scene),
    ):
        parts = {content.template: content} if isinstance(content, Part) else content
        found[name] = {**found[name], **parts} if name in found else parts
    return found
