"""What can happen in a fight. An event about a hidden combatant is as hidden as they are."""

from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias

from nodice.cards import Card, Cards
from nodice.rules.base import Event
from nodice.rules.initiative.state import Combatant

Change: TypeAlias = Literal[
    "added",
    "removed",
    "edited",
    "hidden",
    "revealed",
    "defeated",
    "revived",
    "split",
    "moved",
    "chose",
    "holds",
    "acts_now",
    "spent_fate",
]


@dataclass(frozen=True, slots=True)
class About(Event):
    """An event about one combatant. The leading underscore keeps a field out of the log."""

    _audience: str
    combatant: str
    name: str

    @property
    def audience(self) -> str:
        return self._audience


def about(combatant: Combatant) -> tuple[str, str, str]:
    return combatant.audience, combatant.id, combatant.profile.name


@dataclass(frozen=True, slots=True)
class Changed(About):
    type: ClassVar[str] = "combatant"
    change: Change


def changed(combatant: Combatant, change: Change) -> Changed:
    return Changed(*about(combatant), change)


@dataclass(frozen=True, slots=True)
class Drew(About):
    type: ClassVar[str] = "drew"
    cards: Cards
    best: Card | None
    total: int | None
    fate: bool


def drew(combatant: Combatant) -> tuple[Drew, ...]:
    """No event where there is nothing to show, as in the static order."""
    draw = combatant.draw
    if draw is None or (draw.best is None and draw.total is None):
        return ()
    return (Drew(*about(combatant), draw.cards, draw.best, draw.total, combatant.fate),)


@dataclass(frozen=True, slots=True)
class Turn(About):
    type: ClassVar[str] = "turn"


@dataclass(frozen=True, slots=True)
class HitPointsChanged(About):
    type: ClassVar[str] = "hit_points"
    hp: int
    by: int


@dataclass(frozen=True, slots=True)
class ConditionsSet(About):
    type: ClassVar[str] = "conditions"
    conditions: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class RoundBegan(Event):
    type: ClassVar[str] = "round"
    round: int


@dataclass(frozen=True, slots=True)
class InitiativeCalled(Event):
    type: ClassVar[str] = "initiative_called"


@dataclass(frozen=True, slots=True)
class CombatEnded(Event):
    type: ClassVar[str] = "combat_ended"
    rounds: int
