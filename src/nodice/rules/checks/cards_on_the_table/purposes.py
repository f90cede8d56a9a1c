"""What a roll is for: whose it is, whom it is aimed at, what it answers, and what follows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from nodice.cards.chance import Chance
from nodice.character import Shortcut
from nodice.errors import Illegal
from nodice.limits import Id, Label, Modifier, Name
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import EVERYONE, GM, Actor, Events
from nodice.rules.checks.cards_on_the_table import death_saves, values
from nodice.rules.checks.cards_on_the_table.events import Roll
from nodice.rules.checks.cards_on_the_table.spending import Terms
from nodice.rules.checks.cards_on_the_table.state import State
from nodice.rules.checks.cards_on_the_table.values import SUCCESSES, Kind, Mode, Owed
from nodice.rules.combat import attacks, owed
from nodice.rules.initiative import rounds
from nodice.rules.model import targets
from nodice.rules.model.board import Board
from nodice.rules.model.fight import Combatant


@dataclass(frozen=True, slots=True, kw_only=True)
class Wanted:
    """The fields that a player's roll and the GM's have in common."""

    mode: Mode | None = None
    kind: Kind | None = None
    modifier: Modifier | None = None
    target: Modifier | None = None
    label: Label = ""
    combatant: Id | None = None
    against: Id | None = None
    shortcut: Name | None = None
    bonus_dice: Label | None = None
    owed: Owed | None = None


@dataclass(frozen=True, slots=True)
class Purpose:
    """`from_sheet` says that the modifier is one of a foe's own numbers."""

    terms: Terms
    audience: str = EVERYONE
    from_sheet: bool = False
    roller: targets.Target | None = None
    attack: attacks.Attack | None = None
    due: owed.Due | None = None
    holder: Combatant | None = None


def purpose_of(board: Board[State], wanted: Wanted, actor: Actor) -> Purpose:
    """What is left out comes from the shortcut. A roll is as hidden as whoever makes it."""
    if wanted.kind == "initiative":
        return _for_initiative(board, wanted, actor)
    if wanted.owed:
        return _for_what_is_owed(board, wanted, actor)
    if wanted.against and wanted.kind not in (None, "attack"):
        raise Illegal("not_an_attack", _("Only an attack is made against a creature."), "against")
    named = wanted.combatant or wanted.shortcut
    roller = attacks.acting(board, actor, wanted.combatant) if named else None
    shortcut = attacks.shortcut_named(board, roller, wanted.shortcut)
    if wanted.against or (shortcut and (wanted.kind or shortcut.kind) == "attack"):
        return _for_an_attack(board, wanted, actor)
    terms = _terms(wanted, actor, shortcut)
    if terms.kind in ("attack", "death_save") and actor.seat != GM and not wanted.combatant:
        own = targets.leader(targets.own(board, actor, actor.seat))
        terms = replace(terms, name=_name_in_a_fight(board, own, actor))
    if roller is None:
        return Purpose(terms=terms)
    return Purpose(
        terms=replace(terms, name=terms.name or _name_of(roller, actor)),
        # A player answers the GM in the open, also for a character who is hiding.
        audience=roller.audience if wanted.combatant or actor.seat == GM else EVERYONE,
        roller=roller,
        from_sheet=shortcut is not None and roller.seat is None,
    )


def for_the_whole_group(purpose: Purpose) -> Purpose:
    """Several rolls for a group go under its name, not under that of its first member."""
    if purpose.roller is None:
        return purpose
    return replace(purpose, terms=replace(purpose.terms, name=purpose.roller.creature.stats.name))


def _name_of(roller: targets.Target, actor: Actor) -> str:
    """A check or a save that a player makes, or is asked for, goes under the player's name."""
    return "" if roller.creature.player == actor.seat else roller.name


def _name_in_a_fight(board: Board[State], roller: targets.Target | None, actor: Actor) -> str:
    return targets.name_in_a_fight(board, roller, actor.seat) or ""


def _terms(wanted: Wanted, actor: Actor, shortcut: Shortcut | None = None) -> Terms:
    """A modifier that is given stands for all of the shortcut's, its bonus dice too."""
    given = wanted.modifier is not None or shortcut is None
    bonus_dice = wanted.bonus_dice or (shortcut.bonus_dice if shortcut and not given else None)
    return Terms(
        seat=actor.seat,
        kind=wanted.kind or ("save" if shortcut and shortcut.kind == "save" else "check"),
        mode=wanted.mode or "normal",
        label=wanted.label or (shortcut.name if shortcut else ""),
        modifier=shortcut.modifier if shortcut and not given else wanted.modifier or 0,
        bonus_dice=str(dice.parse(bonus_dice, field="bonus_dice")) if bonus_dice else "",
        target=wanted.target,
    )


def _for_initiative(board: Board[State], wanted: Wanted, actor: Actor) -> Purpose:
    terms = _terms(wanted, actor)
    holder = rounds.card_holder(board.fight, actor.seat, wanted.combatant)
    if holder is None:
        return Purpose(terms=terms)
    name = _name_in_a_fight(board, targets.lookup(board, holder.id), actor)
    # A group has one place, so its card is not its first member's.
    terms = replace(terms, name=name and holder.profile.name)
    return Purpose(terms=terms, audience=holder.audience, holder=holder)


def _for_an_attack(board: Board[State], wanted: Wanted, actor: Actor) -> Purpose:
    """The victim's AC is the target. One that is given serves only where no AC is known."""
    attack = attacks.aim(
        board, actor, against=wanted.against, attacker=wanted.combatant, shortcut=wanted.shortcut
    )
    attacker, armoured = attack.attacker, attack.ac is not None
    terms = replace(
        _terms(wanted, actor, attack.shortcut),
        kind="attack",
        target=attack.ac if armoured else wanted.target,
        hide_target=armoured and attack.shown_ac is None,
        name=_name_in_a_fight(board, attacker, actor),
        victim=attack.victim.name if attack.victim else "",
    )
    from_sheet = attack.shortcut is not None and attacker is not None and attacker.seat is None
    return Purpose(
        terms=terms, audience=attack.audience, from_sheet=from_sheet, roller=attacker, attack=attack
    )


def first_owed(board: Board[State], seat: str) -> Owed | None:
    return next(filter(None, (values.as_owed(due.reason) for due in owed.due(board, seat))), None)


def debts(board: Board[State], creatures: Iterable[str], reason: str, seat: str) -> list[str]:
    """The topics of rolls that are owed, for those of the creatures that the seat runs."""
    found = (targets.lookup(board, each) for each in creatures)
    return [owed.topic(each.id, reason) for each in found if each and each.creature.run_by(seat)]


def _for_what_is_owed(board: Board[State], wanted: Wanted, actor: Actor) -> Purpose:
    named = wanted.combatant and targets.run(board, actor, wanted.combatant).id
    for due in owed.due(board, actor.seat):
        if due.reason == wanted.owed and named in (None, due.creature):
            break
    else:
        raise Illegal(*owed.NOT_OWED)
    terms = replace(
        _terms(wanted, actor),
        kind="save",
        label=due.ability or "",
        modifier=due.modifier if wanted.modifier is None else wanted.modifier,
        target=due.dc,
        hide_target=due.hide_dc,
        name=_name_in_a_fight(board, targets.lookup(board, due.creature), actor),
        owed=wanted.owed,
    )
    return Purpose(terms=terms, audience=due.audience, from_sheet=due.seat is None, due=due)


def follow(
    board: Board[State], purpose: Purpose, roll: Roll, actor: Actor, chance: Chance
) -> tuple[Board[State], Events]:
    """What the roll does beyond the cards."""
    if due := purpose.due:
        saved = roll.outcome in SUCCESSES
        return owed.answer(board, actor, creature=due.creature, reason=due.reason, success=saved)
    if attack := purpose.attack:
        telling = roll.natural not in (None, 1, 20)
        landed = attacks.land(
            board,
            attack,
            # With no target to go by, it is for the GM to say, so the damage stays at hand.
            hit=roll.outcome is None or roll.outcome in SUCCESSES,
            critical=roll.outcome == "critical_success",
            total=roll.total if telling and purpose.terms.target == attack.ac else None,
        )
        return landed, ()
    if holder := purpose.holder and board.fight.find(purpose.holder.id):
        tier = 0 if roll.natural else values.face(roll.used, board.checks.settings).initiative_tier
        fight, events = rounds.take_card(
            board.fight,
            holder,
            chance,
            card=roll.used,
            total=roll.total,
            bonus=roll.modifier,
            tier=tier,
        )
        return replace(board, fight=fight), events
    if roll.kind == "death_save" and actor.seat != GM:
        return death_saves.count(board, roll, actor)
    return board, ()
