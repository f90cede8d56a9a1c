"""Answering a hit or a failed save: with a defence, a reaction, or nothing."""

from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.character import Shortcut, SpellLevel
from nodice.errors import Illegal, Malformed
from nodice.limits import Id, Name, Score
from nodice.messages import _
from nodice.rules.base import Actor, Events, Objection, Restricted
from nodice.rules.combat import blows, casting, owed, pools, reactions
from nodice.rules.frozen import frozen, replace
from nodice.rules.games.registry import game_of
from nodice.rules.initiative.targeting import CombatantOffer
from nodice.rules.model import targets
from nodice.rules.model.board import AnyBoard
from nodice.rules.model.damage import Victim
from nodice.rules.model.rolls import Request, Threat
from nodice.rules.model.targets import Target
from nodice.rules.model.terms import Verdict
from nodice.rules.rolls import hits
from nodice.rules.rolls.actions import WithDice, shared_fields
from nodice.rules.rolls.events import Reacted, Undefended
from nodice.rules.rolls.preparing import NO_THREAT


@frozen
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
