"""What loading a sheet again would change."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from nodice.character import Character
from nodice.rules.model.entrant import STATS


@dataclass(frozen=True, slots=True)
class Difference:
    """`field` is a character's. For `shortcuts` there is one for each, with None where it lacks."""

    field: str
    was: Any
    now: Any


def differences(old: Character, new: Character, by_hand: Collection[str]) -> list[Difference]:
    """The shortcuts that were made `by_hand` stay."""
    values = [
        Difference(name, getattr(old, name), getattr(new, name))
        for name in STATS
        if name not in ("shortcuts", "notes")
    ]
    was, now = ({each.name: each for each in sheet.shortcuts} for sheet in (old, new))
    changing = (name for name in was | now if name in now or name not in by_hand)
    values += [Difference("shortcuts", was.get(name), now.get(name)) for name in changing]
    return [each for each in values if each.was != each.now]
