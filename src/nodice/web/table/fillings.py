"""Running a filler, unless another page of the table has just done so on the same facts."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from nodice.web.parts import Part
from nodice.web.scene import Filler, Regions
from nodice.web.table.facts import Facts, Reading

Parts: TypeAlias = Mapping[str, Part]
NOTHING: Parts = {}


@dataclass(frozen=True, slots=True)
class Filled:
    """What a filler gave. It holds until a fact at one of the `paths` changes."""

    filler: Filler
    regions: Mapping[str, Parts]
    further: tuple[Filler, ...]
    paths: frozenset[str]


class Fillings:
    """One for all of a table's pages in one language."""

    def __init__(self) -> None:
        # By function, its latest two results: mostly the GM's and the players'.
        self._latest: dict[Callable[..., Regions], tuple[tuple[Filled, Reading], ...]] = {}
        self._version = 0
        # A part is kept beside its HTML, so that no other can get its id.
        self._drawn: dict[int, tuple[Part, str]] = {}

    def of(self, filler: Filler, facts: Facts, before: Filled | None) -> Filled:
        """A result to take the place of the one that a page had `before`."""
        latest = self._latest.get(filler.fill, ())
        for filled, reading in latest:
            if reading.holds_for(facts) and filled.filler == filler:
                return filled
        reading = Reading()
        filled = _run(filler, reading, facts, before.regions if before else {})
        self._latest[filler.fill] = (filled, reading), *latest[:1]
        return filled

    def html(self, part: Part, version: int) -> str:
        """Once all pages have been sent a version, its HTML is needed no more."""
        if version != self._version:
            self._version, self._drawn = version, {}
        if id(part) not in self._drawn:
            self._drawn[id(part)] = part, part.__html__()
        return self._drawn[id(part)][1]


def _run(filler: Filler, reading: Reading, facts: Facts, before: Mapping[str, Parts]) -> Filled:
    regions: dict[str, dict[str, Part]] = {}
    further = []
    with reading.of(facts) as scene:
        for each in filler.fill(scene, *filler.given):
            if isinstance(each, Filler):
                further.append(each)
                continue
            name, content = each
            region, old = regions.setdefault(name, {}), before.get(name, NOTHING)
            parts = {content.template: content} if isinstance(content, Part) else content
            for key, part in parts.items():
                # The old one is kept, so that each page can tell at a glance that it has this.
                region[key] = was if (was := old.get(key)) and was == part else part
    return Filled(filler, regions, tuple(further), reading.paths)
