"""A character or monster, as much of one as a card table needs."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from nodice.limits import MAX_SHORTCUTS, Count, HitPoints, Modifier, Name, Note, Score, Speed

_SKILLS_BY_ABILITY = {
    "Strength": ("Athletics",),
    "Dexterity": ("Acrobatics", "Sleight of Hand", "Stealth"),
    "Intelligence": ("Arcana", "History", "Investigation", "Nature", "Religion"),
    "Wisdom": ("Animal Handling", "Insight", "Medicine", "Perception", "Survival"),
    "Charisma": ("Deception", "Intimidation", "Performance", "Persuasion"),
}
SKILLS = {skill: ability for ability, skills in _SKILLS_BY_ABILITY.items() for skill in skills}
"""The skills of D&D 5e, each with its ability."""


@dataclass(frozen=True, slots=True)
class Shortcut:
    """A roll that a character often makes: a save, a skill check or an attack."""

    name: Name
    kind: Literal["check", "save", "attack"] = "check"
    modifier: Modifier = 0
    damage: Name | None = None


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


def basic_speed(dx: float, ht: float) -> float:
    """Basic Speed in GURPS, which is never rounded."""
    return (dx + ht) / 4


def shortcut_for(shortcuts: Iterable[Shortcut], label: str, kind: str) -> Shortcut | None:
    """The one that answers a call. An untrained skill is a plain check of its ability."""
    by_name = {shortcut.name.casefold(): shortcut for shortcut in shortcuts}
    wanted = label.casefold()
    ability = next((of for skill, of in SKILLS.items() if skill.casefold() == wanted), wanted)
    return by_name.get(wanted) or by_name.get(f"{ability} {kind}".casefold())
