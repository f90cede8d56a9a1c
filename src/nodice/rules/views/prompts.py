"""What a seat is asked to do now, the most pressing first."""

from collections.abc import Iterator
from itertools import compress, product
from typing import Literal, TypeAlias

from nodice.character import Shortcut
from nodice.limits import MAX_GROUP
from nodice.rules.base import GM, SPECTATOR, Actor
from nodice.rules.combat import blows, damage_rolls, owed, reactions
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative import rounds
from nodice.rules.initiative.methods import method_of
from nodice.rules.initiative.turns import lacking
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import Blow
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Due
from nodice.rules.rolls import hits, throws
from nodice.rules.rolls.actions import takes_a_card
from nodice.rules.views import choices, turns
from nodice.rules.views.choices import ActionBody, Choice, card_action
from nodice.rules.views.turns import Turn

PromptKind: TypeAlias = Literal[
    "defend", "damage", "owed", "call", "initiative", "draw", "rest", "turn", "legendary"
]


@frozen(kw_only=True)
class Extra:
    """Something that can be added to a hit, by name, in the `extras` of its damage."""

    shortcut: Shortcut
    on: bool
    left: int | None = None
    slots: tuple[int, ...] = ()


@frozen(kw_only=True)
class Prompt:
    """One decision of a `seat`, for these `creatures`. The first choice is the usual one.

    `about` is the reason of a roll that is owed, the label of a call or of the damage, or the
    Edge that says which real card counts. The GM is also given the players' prompts, whose
    actions then have `as`.
    """

    kind: PromptKind
    seat: str
    creatures: tuple[str, ...]
    names: tuple[str, ...]
    about: str = ""
    choices: tuple[Choice, ...] = ()
    extras: tuple[Extra, ...] = ()
    turn: Turn | None = None
    """On a creature's turn, all that it can do."""


def prompts(board: AnyBoard, actor: Actor) -> tuple[Prompt, ...]:
    if actor.seat == SPECTATOR:
        return ()
    own = (*pressing(board, actor.seat), *_turn(board, actor))
    if actor.seat != GM:
        return own
    return (*own, *_legendary(board), *map(_for_the_gm, pressing(board, *actor.present)))


def pressing(board: AnyBoard, *seats: str) -> Iterator[Prompt]:
    """What the table waits for from these seats, whoever's turn it is."""
    fight, creatures, rolls = board.fight, board.creatures, board.rolls
    # Most of the time there is nothing of any kind, and no seat has to be asked.
    kinds = {
        _defences: rolls.threats,
        _damage: creatures.blows,
        _owed: owed.due(board),
        _call: rolls.calls,
        _initiative: fight.by_cards and lacking(fight) and fight.under_way,
        _draw: fight.settings.names_cards and fight.under_way,
        _rest: [each for each in creatures.all if each.members[0].resting],
    }
    for seat, prompts_for in product(seats, compress(kinds, kinds.values())):
        yield from prompts_for(board, seat)


def _prompt(kind: PromptKind, found: list[Target], about: str, *options: Choice) -> Prompt:
    ids, names = tuple([each.id for each in found]), tuple([each.name for each in found])
    seat = found[0].runner
    return Prompt(kind=kind, seat=seat, creatures=ids, names=names, about=about, choices=options)


def _for_the_gm(prompt: Prompt) -> Prompt:
    return replace(prompt, choices=choices.as_player(prompt.choices, prompt.seat))


def _defences(board: AnyBoard, seat: str) -> Iterator[Prompt]:
    for victim, threat in reactions.threatened(board):
        if victim.runner != seat:
            continue
        meet: ActionBody = {"type": "defend", "combatant": victim.id}
        levels, kit = hits.defences(board, victim), targets.kit_of(board, victim.creature)
        rolls = (
            Choice(kind="defence", name=n, action=meet | {"defence": n}, level=at + threat.penalty)
            for n, at in sorted(levels.items(), key=lambda each: -each[1])
            if threat.blows
        )
        answers = (
            Choice(
                kind="reaction",
                name=each.name,
                action=meet | {"defence": each.name},
                shortcut=each,
                **choices.paid_with(kit, victim.member, each),
            )
            for each in reactions.open_to(board, victim, threat)
        )
        none = Choice(kind="decline", name="none", action=meet | {"defence": "none"})
        yield _prompt("defend", [victim], "hit" if threat.blows else "save", *rolls, *answers, none)


def _damage(board: AnyBoard, seat: str) -> Iterator[Prompt]:
    """All the seat's own is rolled at once. The GM confirms others' one by one."""
    own: list[Blow] = []
    for blow in damage_rolls.RollDamage.open_to(board, seat):
        stage = blows.stage_of(board.creatures, blow)
        if blow.seat == seat and stage == "ready":
            own.append(blow)
        elif stage == "confirm" and (seat == GM or blow.seat == seat):
            yield _of_blows(board, seat, [blow], {"blow": blow.id})
    if own:
        yield _of_blows(board, seat, own, {"blow": own[0].id} if len(own) == 1 else {})


def _of_blows(board: AnyBoard, seat: str, found: list[Blow], which: ActionBody) -> Prompt:
    reached = (target for blow in found for target, _v in blows.harmed(board.creatures, blow))
    victims = {each.id: each.name for each in reached if each.creature.seen_by(seat)}
    extras = tuple(_extras(board, found[-1]))
    usual = [each.shortcut.name for each in extras if each.on]
    roll = {"type": "roll_damage", **which, **({"extras": usual} if usual else {})}
    return Prompt(
        kind="damage",
        seat=seat,
        creatures=tuple(victims),
        names=tuple(victims.values()),
        about=found[-1].label,
        choices=(
            Choice(kind="damage", name=found[-1].label, action=roll),
            Choice(kind="decline", name="dismiss", action={"type": "dismiss_damage", **which}),
        ),
        extras=extras,
    )


def _extras(board: AnyBoard, blow: Blow) -> Iterator[Extra]:
    """One that marks is on against whom it has marked. A free one is as it was, once a turn."""
    attacker = targets.lookup(board, blow.attacker) if blow.hit and not blow.rolled else None
    if attacker is None:
        return
    kit, member = targets.kit_of(board, attacker.creature), attacker.member
    marks = damage_rolls.marks_on(board, blow)
    for each in (each for each in kit.shortcuts if each.kind == "extra"):
        if each.gives:
            if each in marks:
                yield Extra(shortcut=each, on=True)
            continue
        paid = choices.paid_with(kit, member, each)
        fresh = damage_rolls.extra_used(each.name) not in member.lately
        on = fresh and not paid and each.spell is None and each.name in attacker.creature.extras
        yield Extra(shortcut=each, on=on, **paid)


def _owed(board: AnyBoard, seat: str) -> Iterator[Prompt]:
    """Each creature's first. Those of the GM's that owe the same roll make it together."""
    first = {each.target.id: each for each in reversed(owed.due(board, seat))}
    alike: dict[object, list[Due]] = {}
    for due in reversed(first.values()):
        together = seat == GM and not due.owed.optional
        key = (due.owed.reason, due.owed.ability) if together else due.target.id
        alike.setdefault(key, []).append(due)
    for dues in alike.values():
        owing, those = dues[0].owed, [each.target for each in dues[:MAX_GROUP]]
        play = card_action(board, seat) if takes_a_card(board, owing) else None
        action: ActionBody = {"type": play, "owed": owing.reason}
        if not play:
            action = {"type": "roll_owed", "reason": owing.reason}
        if len(those) == 1:
            action["combatant"] = those[0].id
        elif play:
            action["combatants"] = [each.id for each in those]
        name = owing.ability if owing.reason == "save" and owing.ability else owing.reason
        roll = Choice(kind="roll", name=name, action=action, cards=bool(play))
        spare = {"type": "settle_roll", "creature": those[0].id, "reason": owing.reason}
        decline = [Choice(kind="decline", name="none", action=spare)] if owing.optional else []
        yield _prompt("owed", those, owing.reason, roll, *decline)


def _call(board: AnyBoard, seat: str) -> Iterator[Prompt]:
    if not (call := board.rolls.call_on(seat)):
        return
    play = card_action(board, seat) if throws.by_cards(board) else None
    action = {"type": play, "kind": call.kind} if play else {"type": "answer_dice"}
    roll = Choice(kind="roll", name=call.label, action=action, cards=bool(play))
    yield Prompt(kind="call", seat=seat, creatures=(), names=(), about=call.label, choices=(roll,))


def _initiative(board: AnyBoard, seat: str) -> Iterator[Prompt]:
    if holder := rounds.card_holder(board.fight, seat, None):
        action = {"type": card_action(board, seat), "kind": "initiative", "combatant": holder.id}
        yield Prompt(
            kind="initiative",
            seat=seat,
            creatures=(holder.id,),
            names=(holder.profile.name,),
            choices=(Choice(kind="roll", name="initiative", action=action, cards=True),),
        )


def _draw(board: AnyBoard, seat: str) -> Iterator[Prompt]:
    """The hidden come first, as the round begins without them."""
    awaited = rounds.awaited_from(board.fight, seat)
    if holder := min(awaited, key=lambda each: not each.profile.hidden, default=None):
        action = {"type": "name_card", "combatant": holder.id}
        yield Prompt(
            kind="draw",
            seat=seat,
            creatures=(holder.id,),
            names=(holder.profile.name,),
            about=method_of(board.fight).deciding_edge(holder.profile),
            choices=(Choice(kind="card", name="initiative", action=action),),
        )


def _rest(board: AnyBoard, seat: str) -> Iterator[Prompt]:
    hero = board.creatures.by_player.get(seat)
    if not (hero and hero.members[0].resting):
        return
    own = targets.leader(hero)
    kit = targets.kit_of(board, own.creature)
    hit_dice = {each.name for each in kit.pools if each.back == "hit dice"}
    healing = [replace(each, reach="self") for each in kit.shortcuts if each.pool in hit_dice]
    found = choices.of_shortcuts(healing, kit, own.member, own.id, None)
    done = Choice(kind="decline", name="done", action={"type": "end_rest"})
    yield _prompt("rest", [own], "", *(each for each in found if each.left), done)


def _turn(board: AnyBoard, actor: Actor) -> Iterator[Prompt]:
    current = board.creatures.by_id.get(board.fight.current or "")
    if current and (current.seat or GM) == actor.seat:
        target = turns.next_to_act(board, current)
        yield replace(_prompt("turn", [target], ""), turn=turns.turn_of(board, actor, target))


def _legendary(board: AnyBoard) -> Iterator[Prompt]:
    """After another creature's turn. They ask for nothing, so they come last."""
    for creature in board.creatures.all if board.fight.current else ():
        if creature.seat or creature.id == board.fight.current or creature.defeated:
            continue
        if any(each.back == "turn" for each in targets.kit_of(board, creature).pools):
            target = targets.leader(creature)
            found = [e for e in turns.choices_of(board, GM, target) if _is_legendary(e)]
            if found:
                yield _prompt("legendary", [target], "", *found)


def _is_legendary(choice: Choice) -> bool:
    return bool(choice.shortcut and choice.shortcut.takes == "legendary action" and choice.left)
