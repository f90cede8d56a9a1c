"""A change to a roster, stored as what differs from the roster before it.

An edit gives each list as pieces: `[start, stop]` for a run of the earlier list, or a new item.
"""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import orjson

from nodice.table import Roster

MAX_EDITS = 50
"""Then the roster is stored whole again, which bounds the work of reading one."""
_MOST_NEW = 1 / 4


def dump_edit(before: Roster, after: Roster) -> bytes | None:
    """None if so much is new that the whole roster is the better thing to store."""
    lists: dict[str, list[object]] = {}
    values: dict[str, object] = {}
    new = total = 0
    for name in (field.name for field in fields(after)):
        value = getattr(after, name)
        if isinstance(value, tuple):
            lists[name] = _pieces(getattr(before, name), value)
            new += sum(not isinstance(piece, list) for piece in lists[name])
            total += len(value)
        else:
            values[name] = value
    return orjson.dumps({"lists": lists, "values": values}) if new < total * _MOST_NEW else None


def _pieces(before: Sequence[object], after: Sequence[object]) -> list[Any]:
    places = {id(item): place for place, item in enumerate(before)}
    pieces: list[Any] = []
    following = 0
    for item in after:
        place = places.get(id(item))
        if place is None:
            # An undo brings equal items that were read anew.
            near = range(following, min(following + 2, len(before)))
            place = next((each for each in near if before[each] == item), None)
        if place is None:
            pieces.append(item)
            continue
        if place == following and pieces and isinstance(pieces[-1], list):
            pieces[-1][1] += 1
        else:
            pieces.append([place, place + 1])
        following = place + 1
    return pieces


def edited(whole: bytes, *edits: bytes) -> bytes:
    """The stored roster that the edits lead to."""
    if not edits:
        return whole
    roster = orjson.loads(whole)
    for edit in map(orjson.loads, edits):
        roster |= edit["values"]
        for name, pieces in edit["lists"].items():
            roster[name] = [
                item
                for piece in pieces
                for item in (roster[name][slice(*piece)] if isinstance(piece, list) else [piece])
            ]
    return orjson.dumps(roster)
