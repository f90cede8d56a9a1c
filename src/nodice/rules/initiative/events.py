"""What can happen in a fight. An event about a hidden combatant is as hidden as they are."""

from typing import ClassVar, Literal, TypeAlias, TypedDict

from nodice.cards import Card, Cards
from nodice.rules.base import Event
from nodice.rules.frozen import frozen
from nodice.rules.model.fight import Combatant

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
    "redrew",
]


@frozen
class About(Event):
    """An event about one combatant. The leading underscore keeps a field out of the log."""

    _audience: str
    combatant: str
    name: str

    @property
    def audience(self) -> str:
        return self._audience


class Subject(TypedDict):
    _audience: str
    combatant: str
    name: str


def about(combatant: Combatant) -> Subject:
    name = combatant.profile.name
    return {"_audience": combatant.audience, "combatant": combatant.id, "name": name}


@frozen
class Changed(About):
    """A combatant came, went or changed in some other way, which `change` names."""

    type: ClassVar[str] = "combatant"
    change: Change
    count: int | None = None
    """How many it was, if a whole group is defeated."""

    @property
    def notable(self) -> bool:
        return self.change == "defeated"


def changed(combatant: Combatant, change: Change) -> Changed:
    return Changed(**about(combatant), change=change)


@frozen
class Drew(About):
    """A combatant has its cards or its total for initiative."""

    type: ClassVar[str] = "drew"
    routine = True
    cards: Cards
    best: Card | None
    total: int | None
    fate: bool


def drew(combatant: Combatant) -> tuple[Drew, ...]:
    """No event where there is nothing to show, as in the static order."""
    draw = combatant.draw
    if draw is None or (draw.best is None and draw.total is None):
        return ()
    cards, best, total = draw.cards, draw.best, draw.total
    return (Drew(**about(combatant), cards=cards, best=best, total=total, fate=combatant.fate),)


@frozen
class Turn(About):
    """A combatant's turn begins."""

    type: ClassVar[str] = "turn"
    is_play = True
    routine = True
    changes_scene = True


@frozen
class RoundBegan(Event):
    """A round begins."""

    type: ClassVar[str] = "round"
    is_play = True
    changes_scene = True
    round: int

    @property
    def notable(self) -> bool:
        return self.round == 1


@frozen
class InitiativeCalled(Event):
    """Everyone is asked to play a card for initiative."""

    type: ClassVar[str] = "initiative_called"
    changes_scene = True


@frozen
class DrawCalled(Event):
    """Everyone is asked to draw from the real pack."""

    type: ClassVar[str] = "draw_called"
    changes_scene = True
    round: int


@frozen
class CombatEnded(Event):
    """The fight is over."""

    type: ClassVar[str] = "combat_ended"
    changes_scene = True
    rounds: int

    @property
    def notable(self) -> bool:
        return self.rounds > 0
