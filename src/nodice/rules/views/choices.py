"""What a creature can do, as actions that lack only their cards and their targets."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from typing import Any, Literal, TypeAlias

from nodice.character import Character, Shortcut
from nodice.rules.base import GM, replaces_d20
from nodice.rules.checks.registry import system_of
from nodice.rules.combat import pools
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.member import Member
from nodice.rules.rolls import throws

ActionBody: TypeAlias = dict[str, Any]
"""An action as it is sent."""
ChoiceKind: TypeAlias = Literal[
    "attack", "routine", "effect", "healing", "stance", "check", "save",
    "roll", "card", "defence", "reaction", "damage", "decline",
]  # fmt: skip


@frozen
class Aims:
    """What a choice still has to be aimed at."""

    field: Literal["against", "targets"]
    """The field of its action to fill: `against` with one id, or `targets` with a list."""
    side: Literal["foes", "friends"]
    """Whom it is usually meant for."""
    most: int | None
    """How many it can reach, where that is known."""


@frozen(kw_only=True)
class Choice:
    """One way to answer a prompt, or to use a turn.

    Send the `action`, with the targets that it `aims` at and any `cards` that it needs. `left` is
    how often it can still be paid for, and `slots` are the spell slots that could pay.
    """

    kind: ChoiceKind
    name: str
    action: ActionBody = field(hash=False)
    shortcut: Shortcut | None = None
    routine: tuple[str, ...] = ()
    aims: Aims | None = None
    cards: bool = False
    level: int | None = None
    """Of a defence, what will be rolled against."""
    left: int | None = None
    slots: tuple[int, ...] = ()


_AT_A_FOE = Aims("against", "foes", 1)


def card_action(board: AnyBoard, seat: str) -> str | None:
    """The action with which the seat plays a card in place of a d20, at a table that does so."""
    return system_of(board.checks).rolls_with(seat) if replaces_d20(board.checks) else None


def as_player(found: Sequence[Choice], player: str) -> tuple[Choice, ...]:
    """For the GM, who can act for anyone."""
    return tuple([replace(each, action=each.action | {"as": player}) for each in found])


def plain(board: AnyBoard, seat: str, id: str | None) -> tuple[Choice, ...]:
    """One roll of each kind, with no shortcut. With no `id`, it is the seat's own."""
    play, game = card_action(board, seat), game_of(board)
    kinds = ["check", *(["save"] if play or game.dice.takes(None) else []), "attack"]
    kinds += ["death_save"] if seat != GM and (play or "death_save" in game.reasons) else []
    kinds += ["initiative"] if play else []
    found = [(play or "make_roll", kind) for kind in kinds]
    if play and not throws.by_cards(board):  # the game's own dice, beside the cards
        found.append(("make_roll", "check"))
    return tuple(
        Choice(
            kind="roll",
            name=kind,
            action={"type": type, "kind": kind, **({"combatant": id} if id else {})},
            aims=_AT_A_FOE if kind == "attack" else None,
            cards=type == play,
        )
        for type, kind in found
    )


def of_shortcuts(
    shortcuts: Sequence[Shortcut], kit: Character, member: Member, id: str, play: str | None
) -> Iterator[Choice]:
    """`play` is the `card_action`. A reaction or an extra is offered when its moment comes."""
    for each in shortcuts:
        if (each.takes == "reaction" and each.gives) or (each.kind == "extra" and not each.gives):
            continue
        paid = paid_with(kit, member, each)
        if each.kind in ("check", "save", "attack"):
            cards = bool(play) and each.level is None
            action = {"type": play if cards else "make_roll", "combatant": id}
            yield Choice(
                kind=each.kind,
                name=each.name,
                action=action | {"shortcut": each.name},
                shortcut=each,
                aims=_AT_A_FOE if each.kind == "attack" else None,
                cards=cards,
                **paid,
            )
            continue
        aims = _aims(each)
        action = {"type": "use_effect", "attacker": id, "shortcut": each.name}
        yield Choice(
            kind="healing" if each.kind == "healing" else "effect",
            name=each.name,
            action=action if aims else {**action, "targets": [id]},
            shortcut=each,
            aims=aims,
            **paid,
        )


def paid_with(kit: Character, member: Member, shortcut: Shortcut) -> dict[str, Any]:
    """The fields `left` and `slots`, of a shortcut that is not free."""
    found = pools.payable(kit, member, shortcut)
    if found is None or shortcut.name in member.rays:
        return {}
    return {
        "left": sum(pools.left(member, each) // shortcut.cost for each in found),
        "slots": tuple(dict.fromkeys(each.slot for each in found if each.slot)),
    }


def _aims(shortcut: Shortcut) -> Aims | None:
    if shortcut.reach == "self":
        return None
    harms = shortcut.kind != "healing" and bool(shortcut.save or shortcut.damage)
    most = shortcut.reach if isinstance(shortcut.reach, int) else None
    return Aims("targets", "foes" if harms else "friends", most)


def of_routines(kit: Character, id: str, seat: str, play: str | None) -> Iterator[Choice]:
    """A Multiattack's attacks at one victim, all at once. A player's cards come one by one."""
    attacks = {each.name: each for each in kit.shortcuts if each.kind == "attack"}
    routines = (tuple([name for name in each if name in attacks]) for each in kit.multiattack)
    for names in dict.fromkeys(routines) if seat == GM or not play else ():
        if len(names) > 1:
            cards = bool(play) and attacks[names[0]].level is None
            action = {"type": play if cards else "make_roll", "combatant": id}
            yield Choice(
                kind="routine",
                name="Multiattack",
                action={**action, "shortcuts": list(names)},
                routine=names,
                aims=_AT_A_FOE,
                cards=cards,
            )
