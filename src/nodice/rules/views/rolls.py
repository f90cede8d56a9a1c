"""What each seat is shown of the dice, beyond their events."""

from nodice.character import Shortcut
from nodice.rules.base import GM, Actor
from nodice.rules.combat import reactions
from nodice.rules.frozen import frozen
from nodice.rules.games.registry import game_of
from nodice.rules.model import rolls, targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.effects import Mode
from nodice.rules.model.rolls import Kind
from nodice.rules.model.targets import Target
from nodice.rules.rolls import hits, throws
from nodice.rules.rolls.dice_calls import shown_modifier
from nodice.rules.rolls.preparing import answering, rolls_of


@frozen
class CallView:
    """The call for dice on this seat, or else the latest.

    `shortcut` is the one with which the seat would answer.
    """

    label: str
    kind: Kind
    mode: Mode
    target: int | None
    modifier: int | None
    contest: bool
    hide_outcome: bool
    waiting: tuple[str, ...]
    shortcut: Shortcut | None


@frozen
class Threat:
    """A creature's oldest attack that waits for `defend`.

    Only those who run the creature see the levels of its `defences`, and its `reactions`.
    """

    creature: str
    name: str
    seat: str | None
    attacker: str | None
    weapon: str | None
    defences: dict[str, int]
    reactions: tuple[str, ...]
    failed_save: bool
    """It is no attack, but a failed save that a reaction could still turn."""
    secret: bool


@frozen
class View:
    """What there is to roll with dice."""

    style: str | None
    """`d20`, `3d6` or `trait`. Null where cards replace the game's d20."""
    attributes: tuple[Shortcut, ...]
    """The shortcuts that the creature at hand has by its numbers, such as `HT`."""
    call: CallView | None
    called: tuple[str, ...]
    """The players who have yet to answer a call, with cards or with dice."""
    threats: tuple[Threat, ...]


def view(board: AnyBoard, actor: Actor) -> View:
    found = (_threat(board, *each, actor.seat) for each in reactions.threatened(board))
    threats = tuple([each for each in found if each])
    called = tuple([each.player for each in board.rolls.calls])
    if throws.by_cards(board):
        return View(style=None, attributes=(), call=None, called=called, threats=threats)
    at_hand = targets.at_hand(board, actor)
    own = targets.kit_of(board, at_hand).shortcuts if at_hand else ()
    rolls = rolls_of(board, at_hand, assuming=not at_hand.player) if at_hand else ()
    return View(
        style=game_of(board).dice.style,
        attributes=tuple([each for each in rolls if each not in own]),
        call=_call(board, actor) if board.rolls.calls else None,
        called=called,
        threats=threats,
    )


def _call(board: AnyBoard, actor: Actor) -> CallView:
    seat, own = actor.seat, board.rolls.call_on(actor.seat)
    call, hero = own or board.rolls.calls[-1], targets.own(board, actor, seat) if own else None
    return CallView(
        label=call.label,
        kind=call.kind,
        mode=call.mode,
        target=call.target if seat == GM or not call.withheld else None,
        modifier=call.modifier if seat == GM else shown_modifier(board, call),
        contest=call.contest,
        hide_outcome="outcome" in call.withheld,
        waiting=tuple([each.player for each in board.rolls.calls]),
        shortcut=answering(board, hero, call.label, call.kind) if hero else None,
    )


def _threat(board: AnyBoard, victim: Target, threat: rolls.Threat, seat: str) -> Threat | None:
    """The victim of a secret attack learns only that it is attacked."""
    runs, knows = victim.creature.run_by(seat), not threat.secret or seat in (GM, threat.seat)
    if not runs and not (knows and victim.creature.seen_by(seat)):
        return None
    hit = threat.blows[0] if threat.blows else None
    attacker = targets.lookup(board, hit.attacker) if hit else None
    if attacker and not (knows and attacker.creature.seen_by(seat)):
        attacker = None
    levels = hits.defences(board, victim) if runs and hit else {}
    return Threat(
        creature=victim.id,
        name=victim.name,
        seat=victim.seat,
        attacker=attacker.name if attacker else None,
        weapon=(hit.label or None) if attacker and hit else None,
        defences={name: level + threat.penalty for name, level in levels.items()},
        reactions=tuple([e.name for e in reactions.open_to(board, victim, threat)]) if runs else (),
        failed_save=hit is None,
        secret=threat.secret or victim.hidden,
    )
