"""What each seat is shown of the dice, beyond their events."""

from dataclasses import dataclass

from nodice.character import Shortcut
from nodice.rules.base import GM
from nodice.rules.combat import attacks
from nodice.rules.games.registry import game_of
from nodice.rules.games.rolls import Kind, Mode, Style
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.creatures import Creature
from nodice.rules.model.rolls import Call, Swing
from nodice.rules.model.targets import Target
from nodice.rules.rolls import trials
from nodice.rules.rolls.attacks import threatened
from nodice.rules.rolls.calls import shown_modifier


@dataclass(frozen=True, slots=True)
class CallView:
    """`shortcut` is the one with which this seat would answer."""

    label: str
    kind: Kind
    mode: Mode
    target: int | None
    modifier: int | None
    contest: bool
    hide_outcome: bool
    waiting: tuple[str, ...]
    shortcut: Shortcut | None


@dataclass(frozen=True, slots=True)
class Threat:
    """An attack that `creature` has to meet. Only those who run it are shown its `defences`."""

    creature: str
    name: str
    seat: str | None
    attacker: str | None
    weapon: str | None
    defences: dict[str, int]
    secret: bool


@dataclass(frozen=True, slots=True)
class View:
    """`style` is None where cards stand in for the game's roll.

    `attributes` are the rolls that the creature at hand has by its numbers, beside its shortcuts.
    """

    style: Style | None
    attributes: tuple[Shortcut, ...]
    call: CallView | None
    threats: tuple[Threat, ...]


def view(board: AnyBoard, seat: str) -> View:
    if trials.cards_instead(board):
        return View(style=None, attributes=(), call=None, threats=())
    current = board.creatures.by_id.get(board.fight.current or "")
    at_hand = current if current and (current.seat or GM) == seat else _own(board, seat)
    threats = (_threat(board, victim, swing, seat) for victim, swing in threatened(board))
    return View(
        style=game_of(board).rolls.style,
        attributes=trials.attributes(board, at_hand) if at_hand else (),
        call=_call(board, board.rolls.call, seat) if board.rolls.call else None,
        threats=tuple([each for each in threats if each]),
    )


def _own(board: AnyBoard, seat: str) -> Creature | None:
    sheet = board.roster.sheet_of(seat)
    return board.creatures.by_player.get(seat) or (targets.from_sheet(sheet) if sheet else None)


def _call(board: AnyBoard, call: Call, seat: str) -> CallView:
    own = _own(board, seat) if seat in call.waiting else None
    return CallView(
        label=call.label,
        kind=call.kind,
        mode=call.mode,
        target=call.target if seat == GM or not call.withheld else None,
        modifier=call.modifier if seat == GM else shown_modifier(board, call),
        contest=call.contest,
        hide_outcome="outcome" in call.withheld,
        waiting=call.waiting,
        shortcut=trials.answering(board, own, call.label, call.kind) if own else None,
    )


def _threat(board: AnyBoard, victim: Target, swing: Swing, seat: str) -> Threat | None:
    """The victim of a secret attack learns only that it is attacked."""
    runs, knows = victim.creature.run_by(seat), not swing.secret or seat in (GM, swing.seat)
    if not runs and not (knows and victim.creature.seen_by(seat)):
        return None
    attacker = targets.lookup(board, swing.attacker)
    if attacker and not (knows and attacker.creature.seen_by(seat)):
        attacker = None
    return Threat(
        creature=victim.id,
        name=victim.name,
        seat=victim.seat,
        attacker=attacker.name if attacker else None,
        weapon=swing.shortcut.name if attacker and swing.shortcut else None,
        defences=attacks.defences(board, victim) if runs else {},
        secret=swing.secret or victim.hidden,
    )
