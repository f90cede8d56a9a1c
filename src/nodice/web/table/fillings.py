"""Running a filler, unless another page of the table has just done so on what this one has."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias

from nodice.web.parts import Part
from nodice.web.scene import Filler, Regions, Scene
from nodice.web.table.reads import Reader, Reads


@dataclass
class Drawing:
    """It stays the same object for as long as its part stays equal."""

    part: Part

    @cached_property
    def html(self) -> str:
        return self.part.__html__()


Drawings: TypeAlias = Mapping[str, Drawing]
NOTHING: Drawings = {}


@dataclass(frozen=True, slots=True)
class Filled:
    """What a filler gave. It holds for any scene in which `read` finds what it found then."""

    regions: Mapping[str, Drawings]
    further: tuple[Filler, ...]
    read: Reader


class Fillings:
    """One for all of a table's pages in one language."""

    def __init__(self) -> None:
        # By function, its latest two results with their inputs: mostly the GM's and the players'.
        self._latest: dict[Callable[..., Regions], list[tuple[Filled, object]]] = {}

    def of(self, filler: Filler, scene: Scene, before: Filled | None) -> tuple[Filled, object]:
        """A result with its inputs, to take the place of one that a page had `before`."""
        latest = self._latest.setdefault(filler.fill, [])
        for filled, inputs in latest:
            if (own := (filler.given, filled.read(scene))) == inputs:
                return filled, own
        filled = _run(filler, scene, before.regions if before else {})
        inputs = filler.given, filled.read(scene)
        latest[:] = (filled, inputs), *latest[:1]
        return filled, inputs


def _run(filler: Filler, scene: Scene, before: Mapping[str, Drawings]) -> Filled:
    regions: dict[str, dict[str, Drawing]] = {}
    further, reads = [], Reads()
    with reads.noted(scene) as watched:
        for each in filler.fill(watched, *filler.given):
            if isinstance(each, Filler):
                further.append(each)
                continue
            name, content = each
            drawings, old = regions.setdefault(name, {}), before.get(name, NOTHING)
            parts = {content.template: content} if isinstance(content, Part) else content
            for key, part in parts.items():
                was = old.get(key)
                drawings[key] = was if was and was.part == part else Drawing(part)
    return Filled(regions, tuple(further), reads.reader())
