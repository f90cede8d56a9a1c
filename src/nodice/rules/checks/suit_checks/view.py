"""What each seat is shown of suit checks: everything but the draw piles."""

from nodice.cards import Card, Cards
from nodice.cards.french import Suit
from nodice.rules.base import GM
from nodice.rules.checks.suit_checks.pictures import helpers
from nodice.rules.checks.suit_checks.result import Result, work_out
from nodice.rules.checks.suit_checks.state import (
    PEEK_SIZE,
    Catch,
    Check,
    Phase,
    Settings,
    Skill,
    State,
    Top,
)
from nodice.rules.frozen import frozen


@frozen
class PileView:
    """One seat's cards. The top of the `discard` pile is its last."""

    suit: Suit | None
    draw_count: int
    discard: Cards
    held: Cards


@frozen
class CheckView:
    """The open check."""

    player: str
    skill: Skill
    difficulty: int
    phase: Phase
    """`before` the flip, or `after` it in the pause for a King."""
    ties: int
    spent: Cards
    own_spent: Cards
    """Those of the `spent` pictures that were the checking player's."""
    so_far: Result | None
    stakes: str
    then: tuple[str, ...]
    helpers: dict[str, Cards]
    """By seat, the pictures that others hold for this check."""


@frozen
class Reordering:
    seat: str
    card: Card
    target: str


@frozen
class View:
    """The view's `checks` in suit checks."""

    system: str
    settings: Settings
    piles: dict[str, PileView]
    check: CheckView | None
    reordering: Reordering | None
    peek: Cards | None
    """The cards that a Diamond shows, for the seat that is looking."""
    straight: tuple[Top, ...]
    """The `run` of the last flip."""
    catches: tuple[Catch, ...]
    """The Aces since the last call that have no note."""


def view(state: State, seat: str) -> View:
    piles, peek = state.piles, state.peek
    check = _check(state, state.check) if state.check else None
    if check and (so_far := check.so_far):
        piles = piles | {
            check.player: piles[check.player].laid_down(so_far.player_card),
            GM: piles[GM].laid_down(so_far.gm_card),
        }
    reordering = cards = None
    if peek:
        reordering = Reordering(seat=peek.seat, card=peek.card, target=peek.target)
        if seat == peek.seat or (seat == GM and peek.shown_to_gm):
            cards = piles[peek.target].draw[:PEEK_SIZE]
    return View(
        system=state.settings.system,
        settings=state.settings,
        piles={
            owner: PileView(suit=p.suit, draw_count=len(p.draw), discard=p.discard, held=p.held)
            for owner, p in piles.items()
        },
        check=check,
        reordering=reordering,
        peek=cards,
        straight=state.straight,
        catches=state.catches,
    )


def _check(state: State, check: Check) -> CheckView:
    return CheckView(
        player=check.player,
        skill=check.skill,
        difficulty=check.difficulty,
        phase=check.phase,
        ties=check.ties,
        spent=check.spent,
        own_spent=check.own_spent,
        so_far=work_out(state, check) if state.paused else None,
        stakes=check.stakes,
        then=check.then,
        helpers=helpers(state),
    )
