"""What each seat is shown of suit checks: everything but the draw piles."""

from dataclasses import dataclass
from typing import Literal

from nodice.cards import Card, Cards
from nodice.cards.french import Suit
from nodice.rules.base import GM
from nodice.rules.checks.suit_checks.result import Result, work_out
from nodice.rules.checks.suit_checks.state import PEEK_SIZE, Settings, Skill, State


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
    phase: Literal["before", "after"]
    ties: int
    spent: Cards
    so_far: Result | None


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


def view(state: State, seat: str) -> View:
    piles, check, peek = state.piles, state.check, state.peek
    shown = reordering = cards = None
    if check:
        so_far = work_out(state, check) if state.paused else None
        shown = CheckView(
            check.player,
            check.skill,
            check.difficulty,
            check.phase,
            check.ties,
            check.spent,
            so_far,
        )
        if so_far:
            piles = piles | {
                check.player: piles[check.player].laid_down(so_far.player_card),
                GM: piles[GM].laid_down(so_far.gm_card),
            }
    if peek:
        reordering = Reordering(peek.seat, peek.card, peek.target)
        if seat == peek.seat or (seat == GM and peek.shown_to_gm):
            cards = piles[peek.target].draw[:PEEK_SIZE]
    views = {
        owner: PileView(pile.suit, len(pile.draw), pile.discard, pile.held)
        for owner, pile in piles.items()
    }
    return View(state.settings.system, state.settings, views, shown, reordering, cards)
