"""The latest events, the newest first."""

from collections.abc import Iterable, Sequence
from typing import ClassVar

from nodice.rules.caching import cached_for_each
from nodice.rules.frozen import frozen
from nodice.table import GM, Logged
from nodice.table.events import Undone
from nodice.web.parts import Part
from nodice.web.scene import Regions, Scene


@frozen
class Line(Part):
    """A line that is `retold` is not tagged as secret, as the others have it in fewer words."""

    template: ClassVar[str] = "table/log.html"
    logged: Logged
    undone: bool
    retold: bool = False
    covered: bool = False
    """It is the others' telling, which the GM sees only under the cover."""


def undone_versions(log: Iterable[Logged]) -> set[int]:
    return {each.event.undone for each in log if isinstance(each.event, Undone)}


def standing(log: Sequence[Logged], version: int) -> list[Logged]:
    """All up to that version that has not been undone."""
    undone = undone_versions(log)
    return [each for each in log if each.version <= version and each.version not in undone]


def named_by(action: Sequence[Logged]) -> Sequence[Logged]:
    """An action that only went on to a result is named by its result, and a contest by both."""
    return [each for each in action if each.words.headline][-2:] or action[:1]


def regions(scene: Scene) -> Regions:
    yield "log", scene.once(_lines, scene.tellings or scene.log, bool(scene.tellings))


def _lines(log: Sequence[Logged], gm: bool) -> dict[str, Line]:
    undone = undone_versions(log)
    shorter = {(each.version, each.event.type) for each in log if gm and not each.seen_by(GM)}
    lines, version, place = {}, None, 0
    for each in reversed(log):
        version, place = each.version, place + 1 if each.version == version else 0
        retold, covered = (version, each.event.type) in shorter, gm and not each.seen_by(GM)
        lines[f"{version}.{place}"] = _line(each, (version in undone, retold, covered))
    return lines


@cached_for_each
def _line(logged: Logged, marks: tuple[bool, bool, bool]) -> Line:
    """Pages tell fastest that a part is as it was if it is the very same."""
    return Line(logged, *marks)
