"""An attack with dice, and the defence that may meet it."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal

from nodice.cards.chance import Chance
from nodice.character import Shortcut
from nodice.errors import Illegal
from nodice.limits import Id, Modifier, Score
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, Actor, Events, Objection, Restricted
from nodice.rules.combat import attacks
from nodice.rules.combat.attacks import Attack
from nodice.rules.games.rolls import Trial
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.rolls import MAX_THREATS, Defence, Swing, Throw
from nodice.rules.model.targets import Target
from nodice.rules.rolls.events import Undefended
from nodice.rules.rolls.throwing import Thrown, remembered, throw
from nodice.rules.rolls.trials import Attempt, runner

_NO_THREAT = ("no_attack", _("No attack is waiting for a defence."))


def strike(board: AnyBoard, swing: Swing, roll: Throw, chance: Chance) -> tuple[AnyBoard, Events]:
    """An attack with no outcome, for want of an AC, leaves its damage for the GM to allow."""
    thrown = throw(board, roll, chance)
    hit = thrown.verdict.succeeded or thrown.verdict.outcome is None
    board = remembered(board, roll, missed=None if hit else swing)
    if not (attack := _attack(board, swing)):
        return board, thrown.events
    if hit and attack.victim and _may_defend(board, attack.victim, thrown):
        return _threatening(attacks.land(board, attack, hit=False), swing), thrown.events
    telling = thrown.rolls.met_by == "armour" and thrown.verdict.target == attack.ac
    board = attacks.land(
        board,
        attack,
        hit=hit,
        critical=thrown.rolls.is_critical(thrown.verdict),
        total=thrown.total
        if telling and thrown.verdict.outcome in ("success", "failure")
        else None,
        damage=swing.damage,
    )
    return board, thrown.events


def _attack(board: AnyBoard, swing: Swing) -> Attack | None:
    if not (victim := targets.lookup(board, swing.victim)):
        return None
    return Attack(
        seat=swing.seat,
        attacker=targets.lookup(board, swing.attacker),
        victim=victim,
        shortcut=swing.shortcut,
        ac=victim.stats.ac,
        shown_ac=None,
        audience=swing.seat if swing.secret else EVERYONE,
    )


def _may_defend(board: AnyBoard, victim: Target, thrown: Thrown) -> bool:
    """A critical hit allows no defence, and the fallen make none."""
    able = not (victim.member.defeated or victim.member.has("unconscious"))
    met = thrown.rolls.met_by == "defence" and thrown.verdict.outcome == "success"
    return met and able and bool(attacks.defences(board, victim))


def _threatening(board: AnyBoard, swing: Swing) -> AnyBoard:
    threats = board.rolls.threats
    if sum(each.seat == swing.seat for each in threats) >= MAX_THREATS:
        raise Illegal("too_many", _("Too many of your attacks are waiting for a defence."))
    number = 1 + max((each.number for each in threats if each.victim == swing.victim), default=0)
    return with_threats(board, (*threats, replace(swing, number=number)))


def with_threats(board: AnyBoard, threats: tuple[Swing, ...]) -> AnyBoard:
    if threats == board.rolls.threats:
        return board
    return replace(board, rolls=replace(board.rolls, threats=threats))


def threatened(board: AnyBoard) -> list[tuple[Target, Swing]]:
    """Each creature that has an attack to meet, with the first of them."""
    first = {each.victim: each for each in reversed(board.rolls.threats)}
    found = ((targets.lookup(board, victim), swing) for victim, swing in reversed(first.items()))
    return [(victim, swing) for victim, swing in found if victim]


def _to_meet(board: AnyBoard, actor: Actor) -> list[tuple[Target, Swing]]:
    return [each for each in threatened(board) if each[0].creature.run_by(actor.seat)]


@dataclass(frozen=True, slots=True)
class Defend(BoardAction[Any]):
    """One defence meets one attack, the oldest. `level` stands in for a sheet that has none."""

    type: ClassVar[str] = "defend"
    by = "either"
    defence: Literal[Defence, "none"]
    combatant: Id | None = None
    modifier: Modifier = 0
    level: Score | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if state.rolls.threats and _to_meet(state, actor) else _NO_THREAT

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer:
        return CombatantOffer(cls.type, tuple([each[0].id for each in _to_meet(state, actor)]))

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        named = targets.lookup(state, self.combatant)
        if named and named.creature.run_by(actor.seat):
            return (f"defence {named.id}",)
        return (f"defences of {actor.seat}",)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        victim, swing = self._met(state, actor)
        board = with_threats(state, tuple(each for each in state.rolls.threats if each != swing))
        attack = _attack(board, swing)
        assert attack
        struck = attacks.land(board, attack, hit=True, damage=swing.damage)
        if self.defence == "none":
            audience = runner(victim) if swing.secret or victim.hidden else EVERYONE
            return struck, (Restricted(Undefended(name=victim.name), audience),)
        roll = replace(self._attempt(board, victim, swing).throw(board), reason=self.defence)
        thrown = throw(board, roll, chance)
        if thrown.verdict.succeeded:
            return remembered(board, roll), thrown.events
        return remembered(struck, roll, blow=struck.creatures.blows[-1].id), thrown.events

    def _met(self, board: AnyBoard, actor: Actor) -> tuple[Target, Swing]:
        """With no `combatant`, the seat's own creatures come first."""
        waiting = sorted(_to_meet(board, actor), key=lambda each: runner(each[0]) != actor.seat)
        for victim, swing in waiting:
            if self.combatant in (None, victim.id, victim.creature.id, victim.creature.player):
                return victim, swing
        raise Illegal(*_NO_THREAT)

    def _attempt(self, board: AnyBoard, victim: Target, swing: Swing) -> Attempt:
        level = self.level or attacks.defences(board, victim).get(self.defence)
        if level is None:
            why = _("The sheet has no level for that defence.")
            raise Illegal("no_level", why, field="level")
        return Attempt(
            seat=runner(victim),
            by=victim,
            shortcut=Shortcut("", level=level),
            trial=Trial(modifier=self.modifier),
            kind="defence",
            secret=swing.secret,
        )


def moments(board: AnyBoard) -> dict[str, Hashable]:
    found: dict[str, Hashable] = {}
    for victim, swing in threatened(board):
        found[f"defence {victim.id}"] = swing.number
        for seat in (GM, runner(victim)):
            found.setdefault(f"defences of {seat}", (victim.id, swing.number))
    return found
