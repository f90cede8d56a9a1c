"""What each seat is shown of Cards on the Table."""

from nodice.cards import Card, Cards
from nodice.rules.base import GM, extended
from nodice.rules.caching import cached, cached_for_each
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import Earning, King, Session, State
from nodice.rules.frozen import frozen
from nodice.rules.games.death_saves import tally_of
from nodice.rules.model.board import Board
from nodice.rules.model.creatures import Creature, Creatures
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Call, Kind

_LOW_HAND = 2


@frozen
class CallView:
    """A roll that a player is asked for. Only the GM sees a hidden `target`."""

    player: str
    kind: Kind
    label: str
    mode: Mode
    target: int | None
    hide_target: bool
    contest: bool
    hide_outcome: bool


@frozen
class DeathSaves:
    player: str
    successes: int
    failures: int


@frozen
class View:
    """The view's `checks` in Cards on the Table.

    With a real pack, `table`, `hand` and `discard` are empty, and the counts are 0.
    """

    system: str
    settings: Settings
    table: tuple[Card | None, ...]
    """The cards that lie face up, with null for an empty place."""
    scored: Cards
    resting: Cards
    experience: int
    level: int
    treasure: int
    """How many are owed, as with `complications`."""
    complications: int
    session: Session
    calls: tuple[CallView, ...]
    death_saves: tuple[DeathSaves, ...]


@frozen
class CountedView(View):
    """What the GM sees too, as do players without `secret_hand`.

    The discards stay face down, as secret rolls are among them.
    """

    hand_count: int
    deck_count: int
    discard_count: int


@frozen
class GmView(CountedView):
    """Cards on the Table as the GM sees it."""

    hand: Cards
    hand_low: bool
    """The hand has two cards or fewer."""
    discard: Cards
    committed: Cards
    set_aside: Cards
    treasure_list: tuple[str, ...]
    kings: tuple[King, ...]
    earned: tuple[Earning, ...]


def view(board: Board[State], seat: str) -> View:
    return _view(board.checks, seat == GM, _death_saves(board.creatures, seat), board.rolls.calls)


def _death_saves(creatures: Creatures, seat: str) -> tuple[DeathSaves, ...]:
    return tuple([each for each, hero in _tallies(creatures) if hero.seen_by(seat)])


@cached
def _tallies(creatures: Creatures) -> list[tuple[DeathSaves, Creature]]:
    found = ((seat, e, tally_of(e.members[0])) for seat, e in creatures.by_player.items())
    return [(DeathSaves(seat, *tally), hero) for seat, hero, tally in found if any(tally)]


@cached_for_each
def _view(state: State, gm: bool, dying: tuple[DeathSaves, ...], calls: tuple[Call, ...]) -> View:
    settings, piles, rewards = state.settings, state.piles, state.rewards
    public = View(
        system=settings.system,
        settings=settings,
        table=piles.table,
        scored=piles.scored,
        resting=piles.resting,
        experience=rewards.experience,
        level=rewards.level,
        treasure=rewards.treasure,
        complications=rewards.complications,
        session=rewards.session,
        calls=tuple([_call_view(call, gm) for call in calls]),
        death_saves=dying,
    )
    counts = {
        "hand_count": len(piles.hand),
        "deck_count": len(piles.deck),
        "discard_count": len(piles.discard),
    }
    if not gm:
        return (
            public
            if settings.secret_hand or settings.real_pack
            else extended(public, CountedView, **counts)
        )
    return extended(
        public,
        GmView,
        **counts,
        hand=piles.hand,
        hand_low=len(piles.hand) <= _LOW_HAND and not settings.real_pack,
        discard=piles.discard,
        committed=piles.committed,
        set_aside=piles.set_aside,
        treasure_list=rewards.treasure_list,
        kings=rewards.kings,
        earned=rewards.earned,
    )


def _call_view(call: Call, gm: bool) -> CallView:
    return CallView(
        player=call.player,
        kind=call.kind,
        label=call.label,
        mode=call.mode,
        target=None if call.withheld and not gm else call.target,
        hide_target="target" in call.withheld,
        contest=call.contest,
        hide_outcome="outcome" in call.withheld,
    )
