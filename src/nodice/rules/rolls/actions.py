"""The actions that roll dice. Each only turns its fields into requests for the pipeline."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, TypeAlias

from annotated_types import MaxLen

from nodice.cards.chance import Chance
from nodice.character import Shortcut, SpellLevel
from nodice.errors import Illegal, Malformed
from nodice.limits import Id, Label, Modifier, Name, Note, Score
from nodice.messages import _
from nodice.rules.base import EVERYONE, GM, Actor, Events, Objection, Restricted, Role, replaces_d20
from nodice.rules.combat import blows, casting, damage_rolls, fate, owed, pools, reactions
from nodice.rules.frozen import replace
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.events import changed
from nodice.rules.initiative.targeting import CombatantOffer, combatant_of
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard, BoardAction
from nodice.rules.model.damage import Victim
from nodice.rules.model.effects import Mode, Words
from nodice.rules.model.rolls import LastRoll, Request, Threat
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Due, Verdict
from nodice.rules.rolls import hits, throws
from nodice.rules.rolls.events import Reacted, Undefended
from nodice.rules.rolls.preparing import NO_THREAT

Routine: TypeAlias = Annotated[tuple[Name, ...], MaxLen(12)]


class RollAction(BoardAction[Any]):
    """An action whose terms can be asked for before it is taken."""

    __slots__ = ()

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        raise NotImplementedError

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        return ("session",)


def shared_fields(action: Any) -> dict[str, Any]:
    """Those of an action that a request has too."""
    names = action.__dataclass_fields__.keys() & Request.__dataclass_fields__.keys()
    return {name: getattr(action, name) for name in names}


def in_turn(request: Request, routine: Sequence[str]) -> list[Request]:
    """One for each attack of a routine."""
    if routine and request.shortcut:
        raise Malformed("bad_request", _("Name one shortcut or several, not both."), "shortcuts")
    return [replace(request, shortcut=each) for each in routine] or [request]


@dataclass(frozen=True, slots=True, kw_only=True)
class WithDice(RollAction):
    """What every roll for success with dice can be given."""

    by: ClassVar[Role] = "either"
    modifier: Modifier = 0
    """It is added to the sheet's, as are the `bonus_dice`."""
    mode: Mode | None = None
    """One more source of advantage or disadvantage, beside the call and the effects. Opposite ones
    cancel."""
    bonus_dice: Name | None = None
    effects: Words = ()
    """The names of options or traits to put in. `ignore` names effects to leave out."""
    ignore: Words = ()
    rolled: Score | None = None
    """What real dice showed, before anything is added."""

    def request(self, **fields: Any) -> Request:
        names = ("modifier", "mode", "bonus_dice", "effects", "ignore")
        return Request(**{name: getattr(self, name) for name in names} | fields)

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        board, requests = state, self.requests(state, actor)
        if self.rolled is not None and len(requests) > 1:
            raise Malformed("bad_request", _("Type one roll at a time."), field="rolled")
        events: Events = ()
        for request in requests:
            if self.still_due(board, request):
                board, more = throws.make(board, actor, request, chance, self.rolled)
                events += more
        return board, events

    def still_due(self, board: AnyBoard, request: Request) -> bool:
        return True


@dataclass(frozen=True, slots=True)
class RollDice(BoardAction[Any]):
    """Rolls the `dice` that were typed, such as `2d6+3`. The GM sees a player's `secret` roll."""

    type: ClassVar[str] = "roll_dice"
    by = "either"
    dice: Note
    label: Label = ""
    secret: bool = False

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        typed = LastRoll(seat=actor.seat, dice=self.dice, label=self.label, secret=self.secret)
        return throws.make_typed(state, typed, chance)


@dataclass(frozen=True, slots=True)
class MakeRoll(WithDice):
    """Makes the game's roll for success with dice, for `combatant` or the creature at hand."""

    type: ClassVar[str] = "make_roll"
    shortcut: Name | None = None
    shortcuts: Routine = ()
    """Several attacks, which are made one after the other."""
    combatant: Id | None = None
    against: Id | None = None
    """Makes it an attack on this creature."""
    kind: Literal["check", "save", "attack", "death_save"] | None = None
    label: Label = ""
    level: Score | None = None
    """A GURPS skill or a trait's die, in place of the shortcut's. `damage` replaces its own too."""
    target: Modifier | None = None
    """In an attack, it counts only if the victim's AC is not known."""
    wild: bool | None = None
    """Overrides whether the creature rolls a wild die."""
    damage: Name | None = None
    location: Id | None = None
    """The hit location that a GURPS attack is aimed at."""
    slot: SpellLevel | None = None
    anyway: bool = False
    secret: bool = False

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return throws.cards_instead(state)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        return in_turn(self.request(**shared_fields(self)), self.shortcuts)


def with_dice(board: AnyBoard, seat: str) -> list[Due]:
    """Those that the seat may roll. Where cards stand in for the d20, they answer the saves."""
    found = owed.due(board, None if seat == GM else seat)
    return [e for e in found if e.owed.dc is None] if replaces_d20(board.checks) else found


@dataclass(frozen=True, slots=True)
class RollOwed(WithDice):
    """Makes the first roll that `combatant` owes, or else all that the seat's creatures owe."""

    type: ClassVar[str] = "roll_owed"
    combatant: Id | None = None
    reason: Id | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        return None if with_dice(state, actor.seat) else owed.NOT_OWED

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer:
        owing = dict.fromkeys(each.target.id for each in with_dice(state, actor.seat))
        return CombatantOffer(cls.type, tuple(owing))

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        named = self.reason and owed.topics(state, actor.seat, self.reason, self.combatant)
        return named or (f"rolls owed by {actor.seat}",)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        found = [e for e in with_dice(board, actor.seat) if self.reason in (None, e.owed.reason)]
        if self.combatant:
            named = targets.run(board, actor, self.combatant)
            found = [each for each in found if each.target.id == named.id][:1]
        else:
            found = [each for each in found if each.target.runner == actor.seat]
            found = [each for each in found if not each.owed.optional] or found
        if not found:
            raise Illegal(*owed.NOT_OWED)
        return [self.request(combatant=each.target.id, owed=each.owed.reason) for each in found]

    def still_due(self, board: AnyBoard, request: Request) -> bool:
        """A failure can end what a later roll was to keep."""
        wanted = request.combatant, request.owed
        return any((each.target.id, each.owed.reason) == wanted for each in owed.due(board))


@dataclass(frozen=True, slots=True)
class Defend(WithDice):
    """Answers the oldest attack that waits for a creature's defence."""

    type: ClassVar[str] = "defend"
    defence: Name
    """`dodge`, `parry`, `block`, the name of one of the creature's reactions, or `none`."""
    combatant: Id | None = None
    level: Score | None = None
    retreat: bool = False
    slot: SpellLevel | None = None

    @classmethod
    def objection(cls, state: AnyBoard, actor: Actor) -> Objection:
        met = state.rolls.threats and reactions.threatened(state, actor.seat)
        return None if met else NO_THREAT

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> CombatantOffer:
        found = reactions.threatened(state, actor.seat)
        return CombatantOffer(cls.type, tuple([victim.id for victim, _threat in found]))

    def about(self, state: AnyBoard, actor: Actor) -> tuple[str, ...]:
        named = targets.lookup(state, self.combatant)
        if named and named.creature.run_by(actor.seat):
            return (f"defence {named.id}",)
        return (f"defences of {actor.seat}",)

    def requests(self, board: AnyBoard, actor: Actor) -> list[Request]:
        victim, _threat = self._met(board, actor)
        effects = (*self.effects, "retreat") if self.retreat else self.effects
        fields = {"defence": self.defence, "level": self.level, "effects": effects}
        return [self.request(combatant=victim.id, **fields)]

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        victim, threat = self._met(state, actor)
        audience = victim.runner if threat.secret else victim.audience
        if self.defence not in game_of(state).reasons:
            self._check_unrolled()
        if self.defence == "none":
            board, events = _met_with(state, victim, threat, averted=False)
            return board, (Restricted(Undefended(name=victim.name), audience), *events)
        for reaction in reactions.open_to(state, victim, threat):
            if reaction.name == self.defence:
                return self._react(state, victim, threat, reaction)
        if self.defence not in game_of(state).reasons:
            raise Illegal(*targets.NO_SUCH_SHORTCUT, field="defence")
        return WithDice.apply(self, state, actor, chance)

    def _check_unrolled(self) -> None:
        bare = Defend(self.defence, self.combatant, slot=self.slot)
        for name in shared_fields(self).keys() | {"rolled", "retreat"}:
            if getattr(self, name) != getattr(bare, name):
                raise Malformed("bad_request", _("That action makes no roll."), field=name)

    def _met(self, board: AnyBoard, actor: Actor) -> tuple[Target, Threat]:
        """With no `combatant`, the seat's own creatures come first."""
        waiting = reactions.threatened(board, actor.seat)
        for victim, threat in sorted(waiting, key=lambda each: each[0].runner != actor.seat):
            if self.combatant in (None, victim.id, victim.creature.id, victim.creature.player):
                return victim, threat
        raise Illegal(*NO_THREAT)

    def _react(
        self, board: AnyBoard, victim: Target, threat: Threat, reaction: Shortcut
    ) -> tuple[AnyBoard, Events]:
        found, book = reactions.doing(board, reaction, threat), game_of(board).book(board)
        averted, halved = reactions.averts(found, threat), any(each.halves for each in found)
        paying = pools.payable(targets.kit_of(board, victim.creature), victim.member, reaction)
        slot = self.slot or (paying[0].slot if paying else None)
        if threat.blows:
            reacted = victim.changed(victim.member.noting(reactions.REACTED))
            board = targets.keep_members(board, [reacted])
        board, blow, cast = casting.use(board, victim.runner, victim, reaction, slot, False)
        lasting = (e for e in blow.gives if not ((it := book.find(e.name)) and it.kind == "option"))
        blow = replace(blow, gives=tuple(lasting))
        board, given = blows.give(board, blow, [(victim, Victim(victim.id))])
        board, events = _met_with(board, victim, threat, averted=averted, halved=halved)
        told = Restricted(Reacted(victim.name, reaction.name, averted), victim.audience)
        board, later = _overtaken(board, victim, reaction if blow.gives else None)
        return board, (told, *cast, *given, *events, *later)


def _overtaken(
    board: AnyBoard, victim: Target, lasting: Shortcut | None
) -> tuple[AnyBoard, Events]:
    """Its other hits, as of a Multiattack, have no answer left. What is `lasting` may stop them."""
    events: Events = ()
    for threat in [each for each in board.rolls.threats if each.victim == victim.id and each.blows]:
        victim = targets.now(board, victim)
        if hits.defences(board, victim) or reactions.open_to(board, victim, threat):
            break
        if lasting and reactions.averts(reactions.doing(board, lasting, threat), threat):
            events += (Restricted(Reacted(victim.name, lasting.name, True), victim.audience),)
            board, left = hits.meet(board, threat, stopped=True)
        else:
            board, left = hits.meet(board, threat, stopped=False)
        events += left
    return board, events


def _met_with(
    board: AnyBoard, victim: Target, threat: Threat, *, averted: bool, halved: bool = False
) -> tuple[AnyBoard, Events]:
    if threat.blows:
        return hits.meet(board, threat, stopped=averted, halved=halved)
    board = hits.meet(board, threat, stopped=True)[0]
    saves = (e for e in owed.due(board) if (e.target.id, e.owed.reason) == (victim.id, "save"))
    if not (due := next(saves, None)):
        return board, ()
    return owed.settle_for_good(board, due, Verdict(outcome="success" if averted else "failure"))


@dataclass(frozen=True, slots=True)
class Reroll:
    """What a Fate point would roll again. `label` is a shortcut, a defence or typed dice."""

    combatant: str
    label: str
    damage: bool


@dataclass(frozen=True, slots=True)
class FateOffer(CombatantOffer):
    """`rerolls` are those among the `combatants` who have dice to roll again."""

    rerolls: tuple[str, ...]
    rolls: tuple[Reroll, ...]


@dataclass(frozen=True, slots=True)
class SpendFate(BoardAction[Any]):
    """Spends a combatant's Fate point to roll their last dice again, damage included."""

    type: ClassVar[str] = "spend_fate"
    by = "either"
    combatant: Id
    reroll: bool = True
    """If false, the point is only spent, as when real dice are rolled again."""

    @classmethod
    def offer(cls, state: AnyBoard, actor: Actor) -> FateOffer | None:
        lucky = [each for each in state.fight.order if each.fate and each.run_by(actor.seat)]
        found = ((each.id, fate.last_of(state, each)) for each in lucky)
        rolls = [Reroll(id, e.label or e.dice or "", e.blow is not None) for id, e in found if e]
        ids, rerolls = tuple(each.id for each in lucky), tuple(each.combatant for each in rolls)
        return FateOffer(cls.type, ids, rerolls, tuple(rolls)) if lucky else None

    def apply(self, state: AnyBoard, actor: Actor, chance: Chance) -> tuple[AnyBoard, Events]:
        holder = combatant_of(state.fight, self.combatant, actor.seat)
        if not holder.fate:
            raise Illegal("no_fate_point", _("That combatant has no Fate point."))
        board = replace(state, fight=state.fight.with_combatant(replace(holder, fate=False)))
        spent = changed(holder, "spent_fate")
        if not self.reroll:
            return board, (spent,)
        if not (last := fate.last_of(state, holder)):
            why = _("There are no dice to roll again, so the Fate point is kept.")
            raise Illegal("nothing_to_reroll", why)
        board, hidden = fate.taken_back(board, last), holder.audience != EVERYONE
        if last.blow:
            waits = any(each.id == last.blow.id for each in last.added.blows)
            board, events = damage_rolls.land(board, last.blow, chance, waits=waits)
        elif last.request:
            board, events = throws.make(board, replace(actor, seat=last.seat), last.request, chance)
        else:
            board, events = throws.make_typed(
                board, replace(last, secret=last.secret or hidden), chance
            )
        return board, (spent, *events)
