"""Rolling, confirming or dismissing the damage that waits."""

from typing import Annotated, Any, ClassVar

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.character import DamagePart, Properties, Shortcut, SpellLevel
from nodice.errors import Forbidden, Illegal, Malformed
from nodice.limits import Id, Name, Score
from nodice.messages import _, listed
from nodice.rules import dice
from nodice.rules.base import EVERYONE, GM, GM_ONLY, Actor, Events, Offer
from nodice.rules.combat import amounts, blows, damage, fate, pools
from nodice.rules.combat.events import DamageDismissed, DamageRolled
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.damage import MAX_PARTS, Blow, Ratio
from nodice.rules.model.effects import comes_to, factors
from nodice.rules.model.member import Amount
from nodice.rules.model.rolls import LastRoll

_NONE_WAITS = ("no_such_damage", _("No such damage is waiting."))
_OF_THE_GM = ("half", "location", "divisor", "dr", "multiplier")


def extra_used(name: str) -> str:
    """What a member notes of an extra, until its next turn."""
    return f"extra {name}"[:100]


def for_the_gm(board: AnyBoard, blow: Blow) -> bool:
    """Whether a player's damage has to be confirmed."""
    guarded = (blows.guards(board, target) for target, _v in blows.harmed(board.creatures, blow))
    return not board.switches.players_apply_damage or any(guarded)


def land(board: AnyBoard, blow: Blow, chance: Chance, *, waits: bool) -> tuple[AnyBoard, Events]:
    """Roll what has not been rolled, and apply it unless it `waits`."""
    events: Events = ()
    if blow.rolled is None:
        blow = replace(blow, rolled=_thrown(board, blow, chance))
        events = (_rolled(board, blow),)
    board = blows.with_blow(board, blow.id, blow if waits else None)
    if waits:
        return board, events
    board, dealt = damage.deal(board, blow, blows.harmed(board.creatures, blow))
    return board, events + dealt


def _thrown(board: AnyBoard, blow: Blow, chance: Chance) -> tuple[dice.RolledDamage, ...]:
    if not blow.parts:
        raise Illegal("no_dice", _("Type the damage, or its dice."), field="amount")
    cup = dice.Cup(chance, blow.seat, secret=blows.told(board, blow)["_audience"] != EVERYONE)
    first, *more = amounts.damage(board, blow.parts, cup, critical=blow.critical, field="dice")
    if blow.bonus:
        added = dice.RolledTerm(1 if blow.bonus > 0 else -1, (), abs(blow.bonus), label="")
        terms = (*first.terms, added)
        first = replace(first, terms=terms, amount=amounts.bounded(dice.total(terms)))
    return (first, *more)


def _rolled(board: AnyBoard, blow: Blow) -> DamageRolled:
    return DamageRolled(
        **blows.told(board, blow),
        parts=blow.rolled or (),
        total=sum(part.amount for part in blow.rolled or ()),
        critical=blow.critical,
        by_raise=blow.critical and game_of(board).dice.raises,
        effects=blow.effects,
    )


@frozen
class BlowOffer(Offer):
    blows: tuple[str, ...]


@frozen
class _OnBlow(BoardAction[Any]):
    by = "either"
    blow: Id | None = None
    """The id of the waiting damage. By default it is all of the seat's own that is ready, or else
    for the GM all that waits to be confirmed."""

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
            ready = [each for each in own if blows.stage_of(board.creatures, each) != "saves"]
            found = ready or [each for each in waiting if each.rolled is not None] or own
        if not found:
            raise Illegal(*_NONE_WAITS)
        return found


@frozen
class DismissDamage(_OnBlow):
    """Drops damage that is waiting, so that nobody takes it."""

    type: ClassVar[str] = "dismiss_damage"

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        chosen = self.chosen(state, actor)
        events = tuple(DamageDismissed(**blows.told(state, blow)) for blow in chosen)
        for blow in chosen:
            state = blows.with_blow(state, blow.id, None)
        return state, events


@frozen
class RollDamage(_OnBlow):
    """Rolls and applies the damage that waits after a hit or a save, or confirms it.

    Only the GM may give `half`, `location`, `divisor`, `dr` and `multiplier`, which are as in
    `damage`.
    """

    type: ClassVar[str] = "roll_damage"
    dice: Name | None = None
    """They replace the waiting dice, or are added to them if they start with a sign."""
    amount: Amount | None = None
    """What real dice came to. Damage of several types takes `amounts`, one for each type."""
    amounts: Annotated[tuple[Amount, ...], MaxLen(MAX_PARTS)] = ()
    damage_type: Id | None = None
    properties: Properties | None = None
    critical: bool | None = None
    extras: Annotated[tuple[Name, ...], MaxLen(8)] = ()
    """The names of the attacker's shortcuts of the kind `extra`, such as Sneak Attack."""
    slot: SpellLevel | None = None
    anyway: bool = False
    hold: bool = False
    """Only rolls, and leaves the damage waiting to be confirmed."""
    half: damage.Saved | None = None
    location: Id | None = None
    divisor: Ratio | None = None
    dr: Score | None = None
    multiplier: Ratio | None = None

    @classmethod
    def open_to(cls, board: AnyBoard, seat: str) -> list[Blow]:
        found = [each for each in _OnBlow.open_to(board, seat) if each.parts or not each.save]
        if seat == GM:
            return found
        return [
            each
            for each in found
            if (stage := blows.stage_of(board.creatures, each)) == "ready"
            or (stage == "confirm" and not for_the_gm(board, each))
        ]

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        if not actor.by_gm and any(getattr(self, name) is not None for name in _OF_THE_GM):
            raise Forbidden(*GM_ONLY)
        board, chosen = state, self.chosen(state, actor)
        events: Events = ()
        for waiting in chosen:
            board, blow, given = self._with_saves(board, actor, waiting)
            if _finds_helpless(board, blow) and not _finds_helpless(state, blow):
                blow = replace(blow, critical=True)  # an earlier one of these hits has felled it
            blow = self._amended(board, blow, chance)
            if waiting is chosen[-1]:
                board, blow = self._with_extras(board, blow)
            else:
                blow = self._with_marks(board, blow)
            blow, typed = self._typed(board, blow)
            waits = self.hold or (not actor.by_gm and for_the_gm(board, blow))
            after, landed = land(board, blow, chance, waits=waits)
            if blow.rolled is None:
                last = LastRoll(seat=blow.seat, creature=blow.attacker, label=blow.label, blow=blow)
                after = fate.noted(board, after, last)
            board, events = after, events + given + typed + landed
        return board, events

    def foreseen(self, board: AnyBoard, actor: Actor) -> Blow:
        """Its last blow with the numbers that are given, and no die rolled."""
        board, blow, _given = self._with_saves(board, actor, self.chosen(board, actor)[-1])
        return self._typed(board, self._amended(board, blow, Chance("")))[0]

    def _with_saves(
        self, board: AnyBoard, actor: Actor, blow: Blow
    ) -> tuple[AnyBoard, Blow, Events]:
        """A save that is still due counts as failed."""
        struck = blows.reached(board.creatures, blow)
        saved = {each.id for each in blow.targets if each.saved}
        if self.half is not None:
            saved = targets.among(board, actor, self.half, [target for target, _v in struck])
        failing = [each for each in struck if each[1].saved is None and each[1].id not in saved]
        board, given = blows.give(board, blow, failing)
        victims = tuple(replace(each, saved=each.id in saved) for each in blow.targets)
        return board, replace(blow, targets=victims), given

    def _amended(self, board: AnyBoard, blow: Blow, chance: Chance) -> Blow:
        damage.check_location(board, self.location)
        given = {
            name: getattr(self, name) for name in ("properties", "divisor", "dr", "multiplier")
        }
        given["location"] = game_of(board).located(self.location, dice.Cup(chance, blow.seat))
        blow = replace(blow, **{name: each for name, each in given.items() if each is not None})
        if self.critical not in (None, blow.critical):
            blow = replace(blow, critical=not blow.critical, rolled=None)
        if self.dice:
            parts = amounts.with_typed(board, blow.parts, self.dice, "dice")
            blow = replace(blow, parts=parts, rolled=None)
        if self.damage_type:
            blow = replace(blow, parts=amounts.all_of_type(board, blow.parts, self.damage_type))
        return blow

    def _with_marks(self, board: AnyBoard, blow: Blow) -> Blow:
        """An extra that marks its victim goes on every hit on the marked, not only the latest."""
        for mark in marks_on(board, blow):
            if mark.name in self.extras and mark.name[:40] not in blow.effects:
                blow = _with_extra(board, blow, mark, 0)
        return blow

    def _with_extras(self, board: AnyBoard, blow: Blow) -> tuple[AnyBoard, Blow]:
        """They go on the latest hit. One that marks its victim was paid for when it was cast."""
        attacker = targets.lookup(board, blow.attacker) if blow.hit else None
        extras = [targets.shortcut_named(board, attacker, name) for name in self.extras]
        if any(each is None or each.kind != "extra" for each in extras):
            raise Illegal(*targets.NO_SUCH_SHORTCUT, field="extras")
        paid = [each for each in extras if each and each.spell and not each.gives]
        if self.slot is not None and not paid:
            raise Malformed("bad_slot", _("That cannot be cast from such a slot."), field="slot")
        if attacker is None or (blow.rolled and not extras):
            return board, blow
        kit, member = targets.kit_of(board, attacker.creature), attacker.member
        for extra in filter(None, extras):
            if extra.name[:40] not in blow.effects:
                higher, slot = 0, self.slot if extra in paid else None
                if not extra.gives:
                    member, higher = pools.spend(kit, member, extra, slot, anyway=self.anyway)
                member = member.noting(extra_used(extra.name))
                blow = _with_extra(board, blow, extra, higher)
        creature = attacker.creature.with_members([member])
        if not any(name in attacker.member.lately for name in map(extra_used, creature.extras)):
            creature = replace(creature, extras=self.extras)
        return targets.keep(board, creature), blow

    def _typed(self, board: AnyBoard, blow: Blow) -> tuple[Blow, Events]:
        """With what real dice have shown, or with another type for what was rolled."""
        before, typed = blow.rolled, self.amounts or (() if self.amount is None else (self.amount,))
        if typed:
            kinds = [(p.type, p.divisor) for p in before or ()] or amounts.kinds(board, blow.parts)
            if self.damage_type or not kinds:
                kinds = [(self.damage_type, kinds[0][1] if kinds else None)]
            if len(typed) != len(kinds):
                names = listed(
                    game_of(board).damage_types.get(k or "", k or "–") for k, _d in kinds
                )
                why = _("Give one amount for each type of this damage: {types}.", types=names)
                raise Malformed("each_part", why, field="amounts")
            rolled = (
                dice.RolledDamage(str(n), (), n, *k) for n, k in zip(typed, kinds, strict=True)
            )
            blow = replace(blow, rolled=tuple(rolled))
        elif before and self.damage_type:
            blow = replace(blow, rolled=tuple(replace(p, type=self.damage_type) for p in before))
        return blow, () if blow.rolled == before else (_rolled(board, blow),)


def _own_shortcuts(board: AnyBoard, blow: Blow) -> tuple[Shortcut, ...]:
    """Those of the attacker, for a hit that is still to be rolled."""
    attacker = targets.lookup(board, blow.attacker) if blow.hit and not blow.rolled else None
    return targets.kit_of(board, attacker.creature).shortcuts if attacker else ()


def marks_on(board: AnyBoard, blow: Blow) -> list[Shortcut]:
    """The attacker's extras that have marked the victim of this hit."""
    victims = [target.member for target, _victim in blows.reached(board.creatures, blow)]
    marks = (each for each in _own_shortcuts(board, blow) if each.kind == "extra" and each.gives)
    return [each for each in marks if any(victim.has(each.gives[0].name) for victim in victims)]


def _finds_helpless(board: AnyBoard, blow: Blow) -> bool:
    """Whether it is a hit in melee, on one against whom all of those are critical."""
    ranged = any(each.ranged for each in _own_shortcuts(board, blow) if each.name == blow.label)
    if ranged or blow.rolled or not blow.hit:
        return False
    victims = (target for target, _victim in blows.reached(board.creatures, blow))
    held = (each for target in victims for each in game_of(board).effects_on(board, target))
    return comes_to("critical", factors(held, {"attacked in melee"}))


def _with_extra(board: AnyBoard, blow: Blow, extra: Shortcut, higher: int) -> Blow:
    """With no type of its own, it has the hit's."""
    usual = next((kind for kind, _divisor in amounts.kinds(board, blow.parts)), None)
    more = (DamagePart(each.dice, each.type or usual) for each in amounts.parts_of(extra, higher))
    parts, effects = (*blow.parts, *more)[:MAX_PARTS], (*blow.effects, extra.name[:40])[-30:]
    return replace(blow, parts=parts, effects=effects, rolled=None)
