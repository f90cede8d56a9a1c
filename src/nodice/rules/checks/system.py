"""What a table needs from a system of checks."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic

from nodice.cards import Card
from nodice.cards.chance import Chance
from nodice.cards.french import Suit, SuitNames
from nodice.limits import MAX_SEATS
from nodice.rules.base import Action, Events, GmEvent, S

Players = dict[str, Suit | None]
"""Each player's seat and suit, in the order of joining."""


class System(Generic[S]):
    """The defaults suit a game in which the players own no cards."""

    name: ClassVar[str]
    title: ClassVar[str]
    settings: ClassVar[type[Any]]
    replaces_d20: ClassVar[bool] = False
    most_players: ClassVar[int] = MAX_SEATS
    actions: tuple[type[Action[S]], ...]

    def start(self, settings: Any, chance: Chance) -> S:
        raise NotImplementedError

    def view(self, state: S, seat: str) -> object:
        raise NotImplementedError

    def audit(self, state: S, players: Players) -> None:
        """Refuse a state that play could not have reached."""
        raise NotImplementedError

    def reseat(
        self, state: S, players: Players, chance: Chance, *, at_once: bool = False
    ) -> tuple[S, Events]:
        """Fit the game to who is seated now. With `at_once`, nobody waits for their cards."""
        raise NotImplementedError

    def free_suits(self, players: Players) -> tuple[Suit, ...]:
        """The suits that the next player may choose from."""
        return ()

    def suit_names(self, state: S) -> SuitNames:
        return "french"


@dataclass(frozen=True, slots=True)
class InitiativeCard(GmEvent):
    """Passed to the fight, not logged, when a card takes the place of a d20 for initiative."""

    type: ClassVar[str] = "initiative_card"
    seat: str
    combatant: str | None
    card: Card
    total: int | None
    bonus: int
    tier: int
    """Above 0 acts before every total, below 0 after."""
