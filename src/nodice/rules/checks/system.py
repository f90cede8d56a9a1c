"""What a table needs from a system of checks."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Generic

from nodice.cards.chance import Chance
from nodice.cards.french import Suit, SuitNames
from nodice.limits import MAX_SEATS
from nodice.messages import Text
from nodice.rules.base import Action, Events, Moments, Players, S
from nodice.rules.model.board import Board
from nodice.rules.model.terms import Terms
from nodice.rules.rolls.roll import Reading
from nodice.rules.switch import Switch
from nodice.rules.wording import EventBook


class System(Generic[S]):
    """The defaults suit a game in which the players own no cards."""

    name: ClassVar[str]
    title: ClassVar[Text]
    settings: ClassVar[type[Any]]
    """A dataclass whose `system` is the name. The state keeps one as its `settings`."""
    state: ClassVar[type[Any]]
    views: ClassVar[tuple[type[Any], ...]]
    events: ClassVar[EventBook]
    switches: ClassVar[tuple[Switch, ...]] = ()
    pages: ClassVar[str]
    """Where its `SystemPages` are, as `module:NAME`. The rules import nothing from above them."""
    simulation: ClassVar[str | None] = None
    """Likewise its `Simulation`, if it has one."""
    usual_game: ClassVar[str] = "other"
    stands_alone: ClassVar[bool] = False
    """It is a whole game, so its table shows no dice and no fight until the GM asks for them."""
    by_the_hours: ClassVar[bool] = False
    """Its settings have the `hours` of a session, which a dialog of its own asks for."""
    most_players: ClassVar[int] = MAX_SEATS
    actions: ClassVar[tuple[type[Action[Any]], ...]]

    def start(self, settings: Any, chance: Chance) -> S:
        raise NotImplementedError

    def check(self, settings: Any) -> None:
        """Refuse now the settings that `start` would refuse later."""
        self.start(settings, Chance("a trial"))

    def view(self, board: Board[S], seat: str) -> object:
        raise NotImplementedError

    def audit(self, state: S, players: Players) -> None:
        """Refuse a state that play could not have reached."""
        raise NotImplementedError

    def reseat(
        self, state: S, players: Players, chance: Chance, *, at_once: bool = False
    ) -> tuple[S, Events]:
        """Fit the game to who is seated now. With `at_once`, nobody waits for their cards."""
        return state, ()

    def follow(self, board: Board[S], chance: Chance) -> Board[S]:
        """Fit its state to the rest of the board, after any action."""
        return board

    def rolls_with(self, seat: str) -> str:
        """Where its state `replaces_d20`: the action with which that seat makes a roll."""
        raise NotImplementedError

    def cards_for(
        self, state: S, seat: str, rolls: Sequence[Terms]
    ) -> Iterator[tuple[int, Sequence[Reading]]]:
        """For each roll, how many cards the seat picks, and what each of its cards would give.

        Of two cards that are picked, the one that comes later here counts.
        """
        raise NotImplementedError

    def plays_for_initiative(self, state: S) -> bool:
        """Whether each total of d20 initiative comes from a card."""
        return False

    def moments(self, state: S) -> Moments:
        return {}

    def excuse(self, state: S, away: frozenset[str], chance: Chance) -> tuple[S, Events]:
        """Stop waiting for the players who are away."""
        return state, ()

    def retuned(self, state: S, settings: Any) -> S | None:
        """The same cards under new settings, or None if those need a new deal. May refuse."""
        return None

    def redealt(self, state: S, settings: Any, chance: Chance) -> S:
        """A new deal, with all that was earned kept. The players are seated afterwards."""
        return self.start(settings, chance)

    def end_session(self, state: S, settings: Any, chance: Chance) -> tuple[S, Events]:
        """Tally the session, and set up the next under `settings`.

        Without an event that `ends_session`, the table gives its own.
        """
        if settings == state.settings:  # type: ignore[attr-defined]
            return state, ()
        return self.retuned(state, settings) or self.redealt(state, settings, chance), ()

    def has_tally(self, state: S) -> bool:
        """Whether its session has to be ended even while the system is set aside."""
        return False

    def in_session(self, state: S, number: int) -> S:
        """For a system that is taken up, or comes back, in the middle of a campaign."""
        return state

    def free_suits(self, players: Players) -> tuple[Suit, ...]:
        """The suits that the next player may choose from."""
        return ()

    def suit_names(self, state: S) -> SuitNames:
        return "french"
