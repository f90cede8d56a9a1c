"""What loading a sheet again would change."""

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


def differences(old: Character, new: Character) -> list[Difference]:
    values = [
        Difference(name, getattr(old, name), getattr(new, name))
        for name in STATS
        if name not in ("shortcuts", "notes")
    ]
    was, now = ({each.name: each for each in sheet.shortcuts} for sheet in (old, new))
    values += [Difference("shortcuts", was.get(name), now.get(name)) for name in was | now]
    return [each for each in values if each.was != each.now]
