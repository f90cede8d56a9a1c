"""The regions of a table's page, and how they differ from what its browser has."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from nodice.web.scene import Regions, Scene, apart
from nodice.web.table import features, header, log, menu, stage
from nodice.web.table.facts import Facts, differing, facts_of
from nodice.web.table.fillings import NOTHING, Filled, Fillings, Parts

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
        self.shown: dict[str, Parts] = {}
        self._facts: Facts = {}
        self._filled: dict[Callable[..., Regions], Filled] = {}

    def changes(self, scene: Scene) -> Changes:
        changes = Changes()
        for name, parts in self._merged(self._refill(facts_of(scene))).items():
            old = self.shown.pop(name, NOTHING)
            if parts:
                self.shown[name] = parts
            if (keys := list(parts)) != list(old):
                changes.orders[name] = keys
            for key, part in parts.items():
                if (was := old.get(key)) is not part and was != part:
                    changes.regions[f"{name}/{key}"] = self.fillings.html(part, scene.view.version)
        return changes

    def _refill(self, facts: Facts) -> dict[str, Parts]:
        """Give the regions that a filler has filled anew, or has left."""
        changed, self._facts = differing(self._facts, facts), facts
        before, self._filled = self._filled, {}
        touched: dict[str, Parts] = {}
        waiting = list(reversed(_FILLERS))
        while waiting:
            filler = waiting.pop()
            filled = old = before.pop(filler.fill, None)
            if not (filled and changed.isdisjoint(filled.paths) and filled.filler == filler):
                filled = self.fillings.of(filler, facts, old)
                touched |= {**old.regions, **filled.regions} if old else filled.regions
            self._filled[filler.fill] = filled
            waiting += filled.further[::-1]
        for filled in before.values():
            touched |= filled.regions
        return touched

    def _merged(self, names: Iterable[str]) -> dict[str, Parts]:
        found = dict.fromkeys(names, NOTHING)
        for filled in self._filled.values():
            for name, parts in filled.regions.items():
                if name in found:
                    found[name] = {**found[name], **parts} if found[name] else parts
        return found


def regions(scene: Scene) -> dict[str, str]:
    """The HTML of every part, by "region/key"."""
    return OpenPage().changes(scene).regions


def filled(frame: str, scene: Scene) -> str:
    """`frame`, with the parts of all its regions in place."""
    page = OpenPage()
    html = page.changes(scene).regions

    def fill(region: re.Match[str]) -> str:
        name = region[1]
        inside = "".join([html[f"{name}/{key}"] for key in page.shown.get(name, NOTHING)])
        return region[0] + _REGION.sub(fill, inside)

    return _REGION.sub(fill, frame)
