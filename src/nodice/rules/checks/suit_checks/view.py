"""What each seat is shown of suit checks: everything but the draw piles."""

from dataclasses import dataclass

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


@dataclass(frozen=True, slots=True)
class PileView:
    suit: Suit | None
    draw_count: int
    discard: Cards
    held: Cards


@dataclass(frozen=True, slots=True)
class CheckView:
    player: str
    skill: Skill
    difficulty: int
    phase: Phase
    ties: int
    spent: Cards
    own_spent: Cards
    so_far: Result | None
    stakes: str
    then: tuple[str, ...]
    helpers: dict[str, Cards]


@dataclass(frozen=True, slots=True)
class Reordering:
    seat: str
    card: Card
    target: str


@dataclass(frozen=True, slots=True)
class View:
    system: str
    settings: Settings
    piles: dict[str, PileView]
    check: CheckView | None
    reordering: Reordering | None
    peek: Cards | None
    straight: tuple[Top, ...]
    catches: tuple[Catch, ...]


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
