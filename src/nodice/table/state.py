"""One table: who sits at it, and the game that they are in the middle of."""

from dataclasses import field
from typing import Annotated, Any, Literal, TypeAlias, cast

from annotated_types import Interval, MaxLen

from nodice.cards.chance import Chance
from nodice.cards.french import Suit
from nodice.limits import MAX_SEATS, Id, Name, Tally
from nodice.messages import Text, _
from nodice.rules.base import EVERYONE, GM, Action, Actor, Players
from nodice.rules.checks.registry import SYSTEMS, system_of
from nodice.rules.checks.system import System
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative.methods import METHODS
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.initiative import MethodName
from nodice.rules.model.roster import Roster
from nodice.rules.wording import Names

SEED = "seed "
"""How the secret of a seeded table starts."""

Tool: TypeAlias = Literal["fight", "dice"]
Changes: TypeAlias = dict[str, Any]
"""Some settings with their new values, as in a request."""


@frozen
class Seat:
    """A player. One who was added by the GM has no `device` to start with."""

    id: Id
    name: Name
    suit: Suit | None = None
    device: bool = True
    away: bool = False


@frozen
class Campaign:
    """What lasts from one evening to the next, whatever is played."""

    session: Annotated[Tally, Interval(ge=1)] = 1
    live_odds: bool = True
    asked_for: tuple[Tool, ...] = ()
    """What the GM has brought out beside a system that stands alone."""
    set_aside: dict[str, Any] = field(default_factory=dict)
    """The states of the systems that have given way to another, by their names."""
    next_session: dict[str, Changes] = field(default_factory=dict)
    """For each system, the changes that wait for its next deal."""
    next_fight: Changes = field(default_factory=dict)
    games: dict[str, Id] = field(default_factory=dict)
    """The game that each system was left in. Play without a system is under the empty name."""
    notes: tuple[Tally, ...] = ()
    """The versions at which the notes that stand were written. Their words are in the log."""
    notes_unlisted_until: Tally = 0
    """Formats 1 and 2 kept no such list."""


@frozen
class Drawn:
    """How far each stream of chance has come."""

    cards: Tally = 0
    streams: dict[str, Tally] = field(default_factory=dict)


def playing(system: str | None, method: str) -> Text:
    """A table's rules in a few words."""
    order = METHODS[cast(MethodName, method)].title
    if system is None:
        return order
    return _("{system} · {method}", system=SYSTEMS[system].title, method=order)


def summary_of(rules: str) -> Text:
    """A table's `rules` in words. What is no such code was stored as words, and stays so."""
    method, _slash, system = rules.partition("/")
    known = method in METHODS and (not system or system in SYSTEMS)
    return playing(system or None, method) if known else rules


def initiative_by_cards(checks: Any, method: MethodName) -> bool:
    if method != "d20" or checks is None:
        return False
    return system_of(checks).plays_for_initiative(checks)


@frozen
class TableState:
    """An undo restores `board`, `campaign` and `drawn`, as they were at the version `undo_to`."""

    name: Name
    secret: str
    board: AnyBoard
    campaign: Campaign = field(default_factory=Campaign)
    drawn: Drawn = field(default_factory=Drawn)
    version: Tally = 1
    seats: Annotated[tuple[Seat, ...], MaxLen(MAX_SEATS)] = ()
    seats_made: Tally = 0
    undo_to: Tally | None = None
    undo_audience: Id = EVERYONE
    """Who heard of the action that an undo would take back."""
    cleared_at: Tally = field(default=0, compare=False)
    """The version at which someone last went out of sight, which takes results off the stage."""
    moved: dict[str, Tally] = field(default_factory=dict, compare=False)
    """The version at which each of the `Moments` last moved on."""
    earlier: "TableState | None" = field(default=None, compare=False, repr=False)
    """The state at `undo_to`. It is fetched for an undo, and is never stored."""

    @property
    def seeded(self) -> bool:
        return self.secret.startswith(SEED)

    @property
    def roster(self) -> Roster:
        return self.board.roster

    @property
    def system(self) -> System[Any] | None:
        return None if self.board.checks is None else system_of(self.board.checks)

    @property
    def checks_by_system(self) -> dict[str, Any]:
        """The state of each system that the table has, in play or set aside."""
        in_play = {self.system.name: self.board.checks} if self.system else {}
        return self.campaign.set_aside | in_play

    @property
    def players(self) -> Players:
        return {seat.id: seat.suit for seat in self.seats}

    @property
    def names(self) -> Names:
        seats, system = {seat.id: seat.name for seat in self.seats}, self.system
        return Names(seats, system.suit_names(self.board.checks)) if system else Names(seats)

    @property
    def rules(self) -> str:
        """The method and the system as one code, for lists of tables."""
        return f"{self.board.fight.settings.method}/{self.system.name if self.system else ''}"

    @property
    def summary(self) -> str:
        return str(summary_of(self.rules))

    def uses(self, seat: str) -> tuple[Tool, ...]:
        if not (self.system and self.system.stands_alone):
            return "fight", "dice"
        asked, fight = self.campaign.asked_for, self.board.fight
        # The party stays listed between fights, which must not keep the fight from being put away.
        busy = (each for each in fight.order if fight.under_way or not each.profile.seat)
        if "fight" not in asked and any(each.seen_by(seat) for each in busy):
            return "fight", *asked
        return asked

    def with_board(self, **changes: Any) -> "TableState":
        return replace(self, board=replace(self.board, **changes))

    def with_campaign(self, **changes: Any) -> "TableState":
        return replace(self, campaign=replace(self.campaign, **changes))

    def with_checks(self, system: System[Any], checks: Any) -> "TableState":
        """In play or set aside, wherever that system is."""
        if system is self.system:
            return self.with_board(checks=checks)
        return self.with_campaign(set_aside=self.campaign.set_aside | {system.name: checks})

    def seat(self, id: str) -> Seat:
        return next(seat for seat in self.seats if seat.id == id)

    def actor(self, seat: str = GM, *, by_gm: bool = False) -> Actor:
        names = {each.id: each.name for each in self.seats}
        away = frozenset([each.id for each in self.seats if each.away])
        return Actor(seat=seat, players=tuple(names), by_gm=by_gm, away=away, names=names)

    def chance(self) -> Chance:
        drawn = self.drawn
        return Chance(self.secret, drawn.cards, None if self.seeded else drawn.streams)


class TableAction(Action[TableState]):
    """It works on a whole table, and not only on its board."""

    __slots__ = ()
    works_on = "table"
