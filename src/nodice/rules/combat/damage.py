"""Dealing damage, whether a hit brought it or it was typed by hand."""

from typing import Annotated, ClassVar, TypeAlias

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.character import DamagePart, Properties
from nodice.errors import Malformed
from nodice.limits import Id, Score
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import EVERYONE, Actor, Events
from nodice.rules.combat import amounts, members
from nodice.rules.combat.actions import OnTargets, audience_for
from nodice.rules.combat.events import Damaged, DamageRolled, about
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.game import stopping
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import MAX_TARGETS, Blow, Ratio, Victim
from nodice.rules.model.member import Member
from nodice.rules.model.targets import Target

Saved: TypeAlias = Annotated[tuple[Id, ...], MaxLen(MAX_TARGETS)]


def deal(
    board: AnyBoard, blow: Blow, struck: list[tuple[Target, Victim]]
) -> tuple[AnyBoard, Events]:
    """Apply a blow that has been rolled."""
    game = game_of(board)
    workings = {target.id: game.working(board, target, blow, victim) for target, victim in struck}

    def injure(target: Target) -> Member:
        parts = workings[target.id]
        member, types = game.injure(board, target, parts, blow), {p.type for p in parts if p.taken}
        for each in game.effects_on(board, target):
            if each.effect.heals and types.intersection(each.stopped_by):
                member = member.noting(stopping(each.name))
        return member.without(*member.lasting("hurt")) if types else member

    def tell(target: Target, after: Member) -> Damaged:
        before, parts = target.member, workings[target.id]
        failures, owed = after.tally("failures"), list(after.owed)
        for old in before.owed:
            if old in owed:
                owed.remove(old)
        return Damaged(
            **about(target, target.trusted),
            hp=after.hp,
            max_hp=after.max_hp,
            temp_hp=after.temp_hp,
            health=game.health(after),
            was=game.health(before),
            parts=parts,
            taken=sum(part.taken for part in parts),
            absorbed=before.temp_hp - after.temp_hp,
            failures=failures if failures > before.tally("failures") else 0,
            owes=tuple(each.reason for each in owed),
            party=target.seat is not None,
            location=blow.location,
            **game.harm(target, after),
        )

    return members.change(board, [target for target, _victim in struck], injure, tell)


def check_location(board: AnyBoard, location: str | None) -> None:
    if location and location not in game_of(board).locations:
        why = _("This game has no such hit location.")
        raise Malformed("no_such_location", why, field="location")


@frozen
class Damage(OnTargets):
    """Deals damage to the `targets`, less what they resist."""

    type: ClassVar[str] = "damage"
    amount: amounts.NumberOrDice
    """A number or dice, perhaps with words: `10 fire half`."""
    damage_type: Id | None = None
    properties: Properties = ()
    critical: bool = False
    half: Saved = ()
    """Those of the targets who saved, and take half."""
    location: Id | None = None
    """In GURPS, where the hit lands. `divisor`, `dr` and `multiplier` are also for this one hit."""
    divisor: Ratio | None = None
    dr: Score | None = None
    multiplier: Ratio | None = None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        found, game = self.found(state, actor), game_of(state)
        check_location(state, self.location)
        living = [each for each in found if each.member.down != "dead"] or found
        typed, words = amounts.with_words(str(self.amount), amounts.OF_DAMAGE)
        cup = dice.Cup(chance, actor.seat, secret=audience_for(found) != EVERYONE)
        blow = Blow(
            seat=actor.seat,
            properties=(*self.properties, *(each for each in amounts.PROPERTIES if each in words)),
            critical=self.critical or "critical" in words,
            location=game.located(self.location, cup),
            divisor=self.divisor,
            dr=self.dr,
            multiplier=self.multiplier,
        )
        doubled = blow.critical and bool(amounts.read(state, typed, "amount").pools)
        part = DamagePart(typed, self.damage_type)
        parts = amounts.damage(state, [part], cup, critical=doubled, field="amount")
        saved = targets.among(state, actor, self.half, found)
        struck = [(each, Victim(each.id, each.id in saved or "half" in words)) for each in living]
        board, events = deal(state, replace(blow, rolled=parts), struck)
        if not any(term.dice for each in parts for term in each.terms):
            return board, events
        rolled = DamageRolled(
            _audience=audience_for(found),
            seat=actor.seat,
            name=None,
            label="",
            targets=tuple(each.name for each in living),
            parts=parts,
            total=sum(each.amount for each in parts),
            critical=blow.critical,
            by_raise=blow.critical and game.dice.raises,
        )
        return board, (rolled, *events)
