"""The latest events, the newest first."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from nodice.table import Logged
from nodice.table.events import Undone
from nodice.web.parts import Part
from nodice.web.scene import Regions, Scene


@dataclass(frozen=True, slots=True)
class Line(Part):
    template: ClassVar[str] = "table/log.html"
    logged: Logged
    undone: bool


def undone_versions(log: Iterable[Logged]) -> set[int]:
    return {each.event.undone for each in log if isinstance(each.event, Undone)}


def regions(scene: Scene) -> Regions:
    yield "log", scene.kept(_lines, scene.log)


def _lines(log: Sequence[Logged]) -> dict[str, Line]:
    undone = undone_versions(log)
    lines, version, place = {}, None, 0
    for each in reversed(log):
        version, place = each.version, place + 1 if each.version == version else 0
        lines[f"{version}.{place}"] = Line(each, version in undone)
    return lines
