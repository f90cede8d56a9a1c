"""Throwing the dice, and telling each seat as much as it may know."""

from dataclasses import dataclass, replace

from nodice.cards.chance import Chance
from nodice.rules import dice
from nodice.rules.base import GM, OTHERS, Events, Restricted, extended
from nodice.rules.games.registry import GAMES, game_of
from nodice.rules.games.rolls import Rolls, Verdict
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.rolls import LastRoll, Secret, Swing, Throw
from nodice.rules.rolls.events import DiceRolled


@dataclass(frozen=True, slots=True)
class Thrown:
    rolls: Rolls
    total: int
    verdict: Verdict
    events: Events


def ways_of_rolling(board: AnyBoard) -> tuple[Rolls, ...]:
    """The table's own first. The others serve a sheet from another game."""
    return (game_of(board).rolls, *(game.rolls for game in GAMES.values()))


def throw(board: AnyBoard, roll: Throw, chance: Chance) -> Thrown:
    rolls = next(each for each in ways_of_rolling(board) if roll.style in (None, each.style))
    formula = rolls.read(roll.dice)
    terms = dice.roll(formula, dice.Cup(chance, roll.seat, roll.secret))
    verdict = rolls.judge(formula, terms, roll.kind or "check")
    event = DiceRolled(
        seat=roll.seat,
        dice=roll.dice,
        label=roll.label or formula.label,
        terms=terms,
        total=dice.total(terms),
        secret=roll.secret,
        target=verdict.target,
        outcome=verdict.outcome,
        margin=verdict.margin,
        raises=verdict.raises,
        read_as=formula.notation,
        style=roll.style,
        kind=roll.kind,
        reason=roll.reason,
        name=roll.name,
        against=roll.against,
        shock=roll.shock,
        joker=roll.joker,
    )
    events: Events = (event,)
    if roll.withheld and event.audience != GM:
        told = _without(roll.withheld, event, formula)
        events = (told if roll.secret else Restricted(told, OTHERS), Restricted(event, GM))
    return Thrown(rolls=rolls, total=event.total, verdict=verdict, events=events)


def _without(withheld: tuple[Secret, ...], event: DiceRolled, formula: dice.Formula) -> DiceRolled:
    if "target" in withheld:
        bare = str(formula.sum)
        event = replace(event, dice=bare, read_as=bare, target=None, margin=None)
    if "working" in withheld:
        event = replace(event, dice="", read_as="", terms=())
    if "outcome" in withheld:
        event = replace(event, outcome=None, raises=None)
    # A foe's shock would tell how much got through its armour.
    return replace(event, shock=0) if event.seat == GM else event


def remembered(
    board: AnyBoard, roll: Throw, *, missed: Swing | None = None, blow: str | None = None
) -> AnyBoard:
    """As the last roll of its seat, for a Fate point."""
    last = replace(
        roll if isinstance(roll, LastRoll) else extended(roll, LastRoll), missed=missed, blow=blow
    )
    rolls = forgotten(board, roll.seat).rolls
    return replace(board, rolls=replace(rolls, last=(*rolls.last, last)))


def forgotten(board: AnyBoard, seat: str) -> AnyBoard:
    others = tuple(each for each in board.rolls.last if each.seat != seat)
    return replace(board, rolls=replace(board.rolls, last=others))
