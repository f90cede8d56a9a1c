"""The order and the turn, secrets and all. It knows nothing of wounds."""

from functools import cached_property
from typing import Annotated

from annotated_types import Interval, MaxLen

from nodice.cards import Card, Cards
from nodice.character import Edges, basic_speed
from nodice.limits import MAX_COMBATANTS, Id, Modifier, Name, Score, Speed, Tally
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM
from nodice.rules.caching import Caching, cached_for_each
from nodice.rules.frozen import frozen, replace
from nodice.rules.model.initiative import Settings

NO_SUCH_COMBATANT = ("no_such_combatant", _("There is no such combatant in the fight."))
NOT_YOURS = ("not_yours", _("That combatant is not yours."))
AVERAGE = 10
"""What a missing DX or HT counts as."""
MAX_SHOE = 50_000
"""Cards in one fight: more than twice what the largest deal needs."""


@frozen
class Profile:
    """What decides a combatant's place, and who sees and runs them. Their creature supplies it."""

    name: Name
    speed: Speed | None = None
    dx: Score | None = None
    ht: Score | None = None
    initiative: Modifier = 0
    edges: Edges = ()
    hidden: bool = False
    seat: Id | None = None

    @property
    def dexterity(self) -> int:
        return AVERAGE if self.dx is None else self.dx

    @property
    def speed_assumed(self) -> bool:
        return self.speed is None and None in (self.dx, self.ht)

    @property
    def basic_speed(self) -> float:
        if self.speed is not None:
            return self.speed
        return basic_speed(self.dexterity, AVERAGE if self.ht is None else self.ht)


@frozen
class Draw:
    """What decided a combatant's place. `lot` settles the ties that nothing else does."""

    lot: int
    cards: Cards = ()
    best: Card | None = None
    total: int | None = None
    bonus: int = 0
    tier: int = 0


@frozen
class Combatant(Caching):
    id: Id
    profile: Profile
    defeated: bool = False
    away: bool = False
    draw: Draw | None = None
    fate: bool = False
    begun: bool = False
    """Their turn of this round has begun, though it may have been held or interrupted."""
    put_off: Tally = 0
    """The round in which a joker's choice moved their turn to later, after it had begun."""
    acted: bool = False
    holding: bool = False
    choosing: bool = False
    """Holds a joker, and may still choose a place."""
    placed: bool = False
    """Stands where someone chose, not where the cards said."""
    draws: Tally = 0
    """How many cards they were last told to draw from a real pack."""

    @property
    def out(self) -> bool:
        return self.defeated or self.away

    @property
    def able(self) -> bool:
        return self.draw is not None and not (self.defeated or self.away)

    @property
    def audience(self) -> str:
        """A player still sees a combatant of their own that is hidden from the others."""
        return (self.profile.seat or GM) if self.profile.hidden else EVERYONE

    def seen_by(self, seat: str) -> bool:
        return not self.profile.hidden or seat in (GM, self.profile.seat)

    def run_by(self, seat: str) -> bool:
        return seat in (GM, self.profile.seat)


@frozen
class Shoe:
    """The cards of a fight: still to draw, dealt this round, and spent in earlier rounds.

    Of a real pack it has only the cards that were named this round.
    """

    draw: Cards = ()
    dealt: Cards = ()
    spent: Cards = ()
    packs: Annotated[int, Interval(ge=0, le=MAX_SHOE)] = 0


@frozen
class ChosenPlace:
    """The place that a joker's holder chose: `before` a combatant, or `first` or `last`."""

    combatant: Id
    before: Id


@frozen
class Fight(Caching):
    settings: Settings
    by_cards: bool = False
    """The table has no d20, so each total of the d20 method comes from a card."""
    order: Annotated[tuple[Combatant, ...], MaxLen(MAX_COMBATANTS)] = ()
    current: Id | None = None
    round: Tally = 0
    gathering: bool = False
    """Cards are still to be played or named, before the fight or a round of it can begin."""
    shuffle: bool = False
    """The real pack is to be shuffled for this deal."""
    opening: bool = False
    """No turn has been passed on since the cards were dealt."""
    shoe: Shoe = Shoe()
    choices: Annotated[tuple[ChosenPlace, ...], MaxLen(MAX_COMBATANTS)] = ()
    deals: Tally = 0
    turns: Tally = 0
    """How many have begun. It counts the hidden too, so no player is shown it."""

    @property
    def under_way(self) -> bool:
        return bool(self.round or self.gathering)

    @property
    def asks_for_cards(self) -> bool:
        """No Dice deals nothing: each card is played or named by its owner."""
        return self.by_cards or self.settings.names_cards

    def run_by(self, seat: str) -> tuple[Combatant, ...]:
        return self.order if seat == GM else self._by_seat.get(seat, ())

    @cached_for_each
    def ids_run_by(self, seat: str) -> tuple[str, ...]:
        return tuple([each.id for each in self.run_by(seat)])

    @cached_property
    def _by_seat(self) -> dict[str, tuple[Combatant, ...]]:
        found: dict[str, tuple[Combatant, ...]] = {}
        for each in self.order:
            if seat := each.profile.seat:
                found[seat] = (*found.get(seat, ()), each)
        return found

    def find(self, combatant: str | None) -> Combatant | None:
        return self._by_id.get(combatant) if combatant else None

    @cached_property
    def _by_id(self) -> dict[str, Combatant]:
        return {each.id: each for each in self.order}

    def index(self, combatant: str) -> int:
        return [each.id for each in self.order].index(combatant)

    def with_combatant(self, changed: Combatant) -> "Fight":
        order = tuple(changed if each.id == changed.id else each for each in self.order)
        return replace(self, order=order)

    def without(self, combatant: str) -> "Fight":
        return replace(self, order=tuple(each for each in self.order if each.id != combatant))

    def inserting(self, index: int, *combatants: Combatant) -> "Fight":
        return replace(self, order=self.order[:index] + combatants + self.order[index:])
