"""Rolling and applying the damage that a hit or an effect has left waiting."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Literal, TypeAlias

from nodice.cards.chance import Chance
from nodice.character import DamagePart
from nodice.errors import Forbidden, Illegal
from nodice.limits import Id, Name, Score
from nodice.messages import _
from nodice.rules import dice
from nodice.rules.base import EVERYONE, GM, GM_ONLY, Actor, Events, Offer
from nodice.rules.combat import amounts, injury, owed
from nodice.rules.combat.events import DamageDismissed, DamageRolled
from nodice.rules.combat.wounds import Factor, Saved
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.creatures import Blow, Creatures, Struck
from nodice.rules.model.damage import Harm
from nodice.rules.model.member import Amount
from nodice.rules.model.targets import Target

Stage: TypeAlias = Literal["saves", "ready", "confirm"]

_NONE_WAITS = ("no_such_damage", _("No such damage is waiting."))


def stage_of(creatures: Creatures, blow: Blow) -> Stage:
    if blow.rolled is not None:
        return "confirm"
    return "saves" if owed.still_to_save(creatures, blow) else "ready"


def reached(creatures: Creatures, blow: Blow) -> list[tuple[Target, Struck]]:
    """Those of its targets who are still there."""
    found = ((targets.kept(creatures, each.id), each) for each in blow.targets)
    return [(target, struck) for target, struck in found if target]


def harms(creatures: Creatures, blow: Blow, harm: Harm) -> list[tuple[Target, Harm]]:
    """One who saved takes half or none. A save that was not made counts as failed."""
    return [
        (target, replace(harm, saved=bool(struck.saved)))
        for target, struck in reached(creatures, blow)
        if blow.half or not struck.saved
    ]


def without_spent(creatures: Creatures) -> Creatures:
    """Drop those that can do no more: their targets are gone, or only saves were at stake."""
    blows = tuple(
        blow
        for blow in creatures.blows
        if not blow.targets
        or owed.still_to_save(creatures, blow)
        or ((blow.parts or not blow.save) and harms(creatures, blow, Harm(())))
    )
    return creatures if blows == creatures.blows else replace(creatures, blows=blows)


def _with_blow(board: AnyBoard, id: str, blow: Blow | None) -> AnyBoard:
    blows = (blow if each.id == id else each for each in board.creatures.blows)
    return replace(board, creatures=replace(board.creatures, blows=tuple(filter(None, blows))))


def _told(board: AnyBoard, blow: Blow) -> dict[str, Any]:
    """A foe's dice are among its numbers, and so for the GM alone."""
    attacker = targets.lookup(board, blow.attacker)
    audience = GM if blow.seat == GM else attacker.audience if attacker else EVERYONE
    found = (target for target, _struck in reached(board.creatures, blow))
    return {
        "_audience": audience,
        "seat": blow.seat,
        "name": attacker.name if attacker else None,
        "label": blow.label,
        "targets": tuple(each.name for each in found if audience == GM or not each.hidden),
    }


@dataclass(frozen=True, slots=True)
class BlowOffer(Offer):
    blows: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class _OnBlow(BoardAction[Any]):
    by = "either"
    blow: Id | None = None

    @classmethod
    def open_to(cls, board: AnyBoard, seat: str) -> list[Blow]:
        return [each for each in board.creatures.blows if seat in (GM, each.seat)]

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> BlowOffer | None:
        ids = tuple([each.id for each in cls.open_to(state, actor.seat)])
        return BlowOffer(cls.type, ids) if ids else None

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        if self.blow is None:
            return (f"damage of {actor.seat}",)
        own = actor.seat in (GM, self.blow.rpartition("-")[0])
        return (f"damage {self.blow}",) if own else ()

    def chosen(self, board: AnyBoard, actor: Actor) -> list[Blow]:
        """With no `blow`, all the seat's own, or else for the GM all that wait to be confirmed."""
        waiting = self.open_to(board, actor.seat)
        if self.blow:
            found = [each for each in waiting if each.id == self.blow]
        else:
            own = [each for each in waiting if each.seat == actor.seat]
            ready = [each for each in own if stage_of(board.creatures, each) != "saves"]
            found = ready or [each for each in waiting if each.rolled is not None] or own
        if not found:
            raise Illegal(*_NONE_WAITS)
        return found


@dataclass(frozen=True, slots=True)
class DismissDamage(_OnBlow):
    type: ClassVar[str] = "dismiss_damage"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        chosen = self.chosen(state, actor)
        events = tuple(DamageDismissed(**_told(state, blow)) for blow in chosen)
        for blow in chosen:
            state = _with_blow(state, blow.id, None)
        return state, events


@dataclass(frozen=True, slots=True)
class RollDamage(_OnBlow):
    """Rolls and applies in one step, unless it is to `hold` or the GM has to confirm it.

    `dice` or an `amount` take the place of the blow's own. The rest is for the GM to change.
    """

    type: ClassVar[str] = "roll_damage"
    dice: Name | None = None
    amount: Amount | None = None
    damage_type: Id | None = None
    critical: bool | None = None
    hold: bool = False
    half: Saved | None = None
    divisor: Factor | None = None
    dr: Score | None = None
    multiplier: Factor | None = None

    @classmethod
    def open_to(cls, board: AnyBoard, seat: str) -> list[Blow]:
        blows = [each for each in _OnBlow.open_to(board, seat) if each.parts or not each.save]
        if seat == GM:
            return blows
        stages = ("ready", "confirm") if board.switches.players_apply_damage else ("ready",)
        return [each for each in blows if stage_of(board.creatures, each) in stages]

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        if not actor.by_gm and {self.half, self.divisor, self.dr, self.multiplier} != {None}:
            raise Forbidden(*GM_ONLY)
        waits = self.hold or not (actor.by_gm or state.switches.players_apply_damage)
        board = state
        events: Events = ()
        for waiting in self.chosen(state, actor):
            blow, rolled = self._rolled(board, self._amended(board, actor, waiting), chance)
            board, events = _with_blow(board, blow.id, blow if waits else None), events + rolled
            if not waits:
                board, dealt = injury.strike(board, harms(board.creatures, blow, self._harm(blow)))
                events += dealt
        return board, events

    def _harm(self, blow: Blow) -> Harm:
        return Harm(
            parts=blow.rolled or (),
            critical=blow.critical,
            divisor=self.divisor,
            dr=self.dr,
            multiplier=self.multiplier,
        )

    def _amended(self, board: AnyBoard, actor: Actor, blow: Blow) -> Blow:
        saved = {each.id for each in blow.targets if each.saved}
        if self.half is not None:
            found = [target for target, _struck in reached(board.creatures, blow)]
            saved = targets.among(board, actor, self.half, found)
        blow = replace(blow, targets=tuple(Struck(e.id, e.id in saved) for e in blow.targets))
        if self.critical not in (None, blow.critical):
            blow = replace(blow, critical=not blow.critical, rolled=None)
        if self.dice:
            kind = blow.parts[0].type if blow.parts else None
            blow = replace(blow, parts=(DamagePart(self.dice, kind),), rolled=None)
        return blow

    def _rolled(self, board: AnyBoard, blow: Blow, chance: Chance) -> tuple[Blow, Events]:
        told = _told(board, blow)
        typed = () if self.amount is None else (_typed(board, blow, self.amount),)
        parts = typed or blow.rolled or _thrown(board, blow, chance, told["_audience"])
        if self.damage_type:
            parts = tuple(replace(part, type=self.damage_type) for part in parts)
        if parts == blow.rolled:
            return blow, ()
        event = DamageRolled(
            **told,
            parts=parts,
            total=sum(part.amount for part in parts),
            critical=blow.critical,
            by_raise=blow.critical and game_of(board).rolls.raises,
        )
        return replace(blow, rolled=parts), (event,)


def _typed(board: AnyBoard, blow: Blow, amount: int) -> dice.RolledDamage:
    """It is of the kind that the blow's first dice would have been."""
    typed = dice.RolledDamage(dice=str(amount), terms=(), amount=amount)
    if blow.rolled:
        return replace(typed, type=blow.rolled[0].type, divisor=blow.rolled[0].divisor)
    if not blow.parts:
        return typed
    formula = amounts.read(board, blow.parts[0].dice, "dice")
    return replace(typed, type=formula.damage_type or blow.parts[0].type, divisor=formula.divisor)


def _thrown(
    board: AnyBoard, blow: Blow, chance: Chance, audience: str
) -> tuple[dice.RolledDamage, ...]:
    if not blow.parts:
        raise Illegal("no_dice", _("Type the damage, or its dice."), field="amount")
    cup = dice.Cup(chance, blow.seat, secret=audience != EVERYONE)
    first, *more = amounts.damage(board, blow.parts, cup, critical=blow.critical, field="dice")
    if blow.bonus:
        joker = dice.RolledTerm(sign=1, dice=(), value=blow.bonus, label="")
        first = replace(first, terms=(*first.terms, joker), amount=first.amount + blow.bonus)
    return (first, *more)
