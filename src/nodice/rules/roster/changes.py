"""What loading a sheet again would change."""

from collections.abc import Collection
from typing import Any

from nodice.character import Character
from nodice.rules.frozen import frozen
from nodice.rules.model.entrant import STATS

LISTED = ("shortcuts", "traits", "pools")


@frozen
class Difference:
    """`field` is a character's. Of those `LISTED`, there is one for each name, maybe with None."""

    field: str
    was: Any
    now: Any


def differences(old: Character, new: Character, by_hand: Collection[str]) -> list[Difference]:
    """The shortcuts that were made `by_hand` stay."""
    values = [
        Difference(name, getattr(old, name), getattr(new, name))
        for name in STATS
        if name not in (*LISTED, "notes")
    ]
    for field in LISTED:
        was, now = ({each.name: each for each in getattr(sheet, field)} for sheet in (old, new))
        staying = by_hand if field == "shortcuts" else ()
        changing = (name for name in was | now if name in now or name not in staying)
        values += [Difference(field, was.get(name), now.get(name)) for name in changing]
    return [each for each in values if each.was != each.now]
