"""Someone who is about to enter a fight."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, TypeVar

from nodice.character import Character
from nodice.limits import MAX_POOLS, MAX_SHORTCUTS, MAX_TRAITS, Id, Name
from nodice.rules.frozen import replace

C = TypeVar("C", bound=Character)

STATS = tuple(field.name for field in fields(Character))
KIT = ("shortcuts", "traits", "pools", "multiattack")
"""These are large, so a creature looks them up on its sheet and keeps no copy."""


@dataclass(frozen=True, slots=True)
class Entrant(Character):
    """A combatant as the GM enters it, and as an encounter keeps it."""

    hidden: bool = False
    seat: Id | None = None
    """The player who runs it. `gm` keeps it the GM's, whatever its name."""
    character: Id | None = None
    """The id of its sheet on the roster."""
    monster: Name | None = None
    """The built-in monster that supplies whatever is left out."""
    companion: bool = False
    """It is not its player's character. That is assumed if they have one of another name."""
    numbered: bool = False
    """It gets a number if its name is in use: a second Orc makes them Orc 1 and Orc 2."""
    look_up: bool = False
    """What is left out comes from the roster's character of that name, or else from a foe in the
    fight that has shortcuts of its own, or else from the built-in monster."""


def entrant_of(character: Character, /, **more: Any) -> Entrant:
    return Entrant(**{name: getattr(character, name) for name in STATS} | more)


def known(source: object, *leaving_out: str) -> dict[str, Any]:
    """Those of a character's values that `source` has."""
    values = {name: getattr(source, name, None) for name in STATS if name not in leaving_out}
    return {name: value for name, value in values.items() if value not in (None, (), {})}


def overlaid(stats: Character, source: object) -> Character:
    """`stats`, with each number that `source` knows in place of its own."""
    values = known(source, "name", "count", "notes")
    if "hp" in values or "hp_dice" in values:
        values = {"hp": None, "hp_dice": None} | values
    return replace(stats, **values)


def with_kit(own: C, source: Character) -> C:
    """With what `source` can do as well. Of two with one name, only its own is kept."""

    def both(field: str, most: int) -> tuple[Any, ...]:
        first, more = getattr(own, field), getattr(source, field)
        names = {each.name for each in first}
        return (*first, *(each for each in more if each.name not in names))[:most]

    return replace(
        own,
        shortcuts=both("shortcuts", MAX_SHORTCUTS),
        traits=both("traits", MAX_TRAITS),
        pools=both("pools", MAX_POOLS),
        multiattack=own.multiattack or source.multiattack,
    )


def block_named(characters: Sequence[Character], name: str) -> Character | None:
    """The last of those with a stat block that has this name, or has it for a plural."""
    blocks = {each.name.casefold(): each for each in characters if each.shortcuts}
    return blocks.get(name.casefold()) or blocks.get(name.casefold().removesuffix("s"))
