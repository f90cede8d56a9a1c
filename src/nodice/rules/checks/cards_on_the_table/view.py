"""What each seat is shown of Cards on the Table."""

from dataclasses import dataclass

from nodice.cards import Card, Cards
from nodice.rules.base import GM
from nodice.rules.checks.cards_on_the_table.settings import Settings
from nodice.rules.checks.cards_on_the_table.state import Call, DeathSaves, Session, State
from nodice.rules.checks.cards_on_the_table.values import Kind, Mode

_LOW_HAND = 2


@dataclass(frozen=True, slots=True)
class CallView:
    player: str
    kind: Kind
    label: str
    mode: Mode
    target: int | None
    hide_target: bool
    contest: bool


@dataclass(frozen=True, slots=True)
class View:
    system: str
    settings: Settings
    table: tuple[Card | None, ...]
    scored: Cards
    resting: Cards
    experience: int
    level: int
    treasure: int
    complications: int
    session: Session
    calls: tuple[CallView, ...]
    death_saves: tuple[DeathSaves, ...]


@dataclass(frozen=True, slots=True)
class CountedView(View):
    """Without `secret_hand`. The discards stay face down, as secret rolls are among them."""

    hand_count: int
    deck_count: int
    discard_count: int


@dataclass(frozen=True, slots=True)
class GmView(CountedView):
    hand: Cards
    hand_low: bool
    discard: Cards
    committed: Cards
    treasure_list: tuple[str, ...]


def view(state: State, seat: str) -> View:
    settings, piles, rewards = state.settings, state.piles, state.rewards
    public = (
        settings.system,
        settings,
        piles.table,
        piles.scored,
        piles.resting,
        rewards.experience,
        rewards.level,
        rewards.treasure,
        rewards.complications,
        rewards.session,
        tuple([_call_view(call, seat) for call in state.calls]),
        state.death_saves,
    )
    if seat != GM and settings.secret_hand:
        return View(*public)
    counts = (len(piles.hand), len(piles.deck), len(piles.discard))
    if seat != GM:
        return CountedView(*public, *counts)
    low = len(piles.hand) <= _LOW_HAND
    return GmView(
        *public, *counts, piles.hand, low, piles.discard, piles.committed, rewards.treasure_list
    )


def _call_view(call: Call, seat: str) -> CallView:
    target = None if call.hide_target and seat != GM else call.target
    contest = call.opposition is not None
    return CallView(
        call.player, call.kind, call.label, call.mode, target, call.hide_target, contest
    )
