"""A character or monster, as much of one as a card table needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal, TypeAlias

from annotated_types import MaxLen

from nodice.limits import MAX_SHORTCUTS, Count, HitPoints, Id, Modifier, Name, Note, Score, Speed
from nodice.terms import standard_roll

_SKILLS_BY_ABILITY = {
    "Strength": ("Athletics",),
    "Dexterity": ("Acrobatics", "Sleight of Hand", "Stealth"),
    "Intelligence": ("Arcana", "History", "Investigation", "Nature", "Religion"),
    "Wisdom": ("Animal Handling", "Insight", "Medicine", "Perception", "Survival"),
    "Charisma": ("Deception", "Intimidation", "Performance", "Persuasion"),
}
SKILLS = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}
"""The skills of D&D 5e, each with its ability."""


ShortcutKind: TypeAlias = Literal["check", "save", "attack", "effect"]
Defence: TypeAlias = Literal["resistances", "immunities", "vulnerabilities"]
DEFENCES: tuple[Defence, ...] = ("resistances", "immunities", "vulnerabilities")
DamageTypes: TypeAlias = Annotated[tuple[Id, ...], MaxLen(30)]


@dataclass(frozen=True, slots=True)
class DamagePart:
    dice: Name
    type: Id | None = None


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A roll that a character often makes, or an `effect` that makes others roll a `save`.

    In 5e, `damage` is the dice of the first part, `1d8+3`. In GURPS it is whole, `2d+1 cut`.
    """

    name: Name
    kind: ShortcutKind = "check"
    modifier: Modifier = 0
    damage: Name | None = None
    damage_type: Id | None = None
    more_damage: Annotated[tuple[DamagePart, ...], MaxLen(6)] = ()
    bonus_dice: Name | None = None
    """Rolled and added to the modifier: the `1d4` of `+5+1d4`."""
    save: Id | None = None
    """The name of an ability, such as `Dexterity`."""
    dc: Score | None = None
    half: bool = True
    """Whether one who saves takes half the damage, or none."""
    level: Score | None = None
    """In GURPS, what 3d6 is rolled against."""
    based_on: Id | None = None
    """The attribute behind a GURPS skill, such as `DX`."""


@dataclass(frozen=True, slots=True)
class Character:
    """A value that is not known is None, and `notes` say why where a file had a part of it."""

    name: Name
    count: Count = 1
    speed: Speed | None = None
    dx: Score | None = None
    ht: Score | None = None
    hp: HitPoints | None = None
    ac: Score | None = None
    initiative: Modifier | None = None
    shortcuts: Annotated[tuple[Shortcut, ...], MaxLen(MAX_SHORTCUTS)] = ()
    notes: Annotated[tuple[Note, ...], MaxLen(20)] = ()
    dodge: Score | None = None
    parry: Score | None = None
    block: Score | None = None
    dr: Score | None = None
    will: Score | None = None
    per: Score | None = None
    fp: Score | None = None
    resistances: DamageTypes = ()
    immunities: DamageTypes = ()
    vulnerabilities: DamageTypes = ()
    hp_dice: Name | None = None
    """Hit points to be rolled for each of a group, such as `3d4`, where `hp` is not given."""


def basic_speed(dx: float, ht: float) -> float:
    """Basic Speed in GURPS, which is never rounded."""
    return (dx + ht) / 4


def shortcut_for(shortcuts: Iterable[Shortcut], label: str, kind: str) -> Shortcut | None:
    """The one that answers a call, in English or German.

    An untrained skill is a plain check of its ability. A check never answers for a save.
    """
    rolls = [shortcut for shortcut in shortcuts if shortcut.kind != "effect"]
    if (wanted := standard_roll(label, kind)) is None:
        named = [roll for roll in rolls if roll.name.casefold() == label.strip().casefold()]
        return min(named, key=lambda roll: roll.kind != kind, default=None)
    by_meaning = {standard_roll(roll.name, roll.kind): roll for roll in reversed(rolls)}
    if wanted in SKILLS and wanted not in by_meaning:
        wanted = f"{SKILLS[wanted]} {'save' if kind == 'save' else 'check'}"
    return by_meaning.get(wanted)
