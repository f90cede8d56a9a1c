"""Changing places: a joker's choice, the GM's moves, holding and cutting in."""

from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.errors import Illegal, Malformed
from nodice.limits import Count, Id
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative import turns
from nodice.rules.initiative.events import changed
from nodice.rules.initiative.methods import method_of
from nodice.rules.initiative.targeting import OnCombatant, no_round
from nodice.rules.model.fight import NO_SUCH_COMBATANT, ChosenPlace, Combatant, Fight

_OUT = ("not_in_order", _("That combatant has no place in the order."))
_NOT_THEIR_TURN = ("not_their_turn", _("A combatant can hold only on their own turn."))
_NOT_HOLDING = ("not_holding", _("That combatant has no turn in hand."))


def _moved(fight: Fight, choice: ChosenPlace) -> Fight:
    mover = fight.order[fight.index(choice.combatant)]
    others = fight.without(mover.id)
    ends = {"first": 0, "last": len(others.order)}
    index = ends[choice.before] if choice.before in ends else others.index(choice.before)
    return others.inserting(index, mover)


def _chosen(fight: Fight, choice: ChosenPlace) -> Fight:
    """A holder gets the place that they saw. Where two pick one, the faster has the last word."""
    by_id = {each.id: each for each in fight.order}

    def speed(choice: ChosenPlace) -> tuple[float, int, int]:
        holder = by_id[choice.combatant]
        lot = holder.draw.lot if holder.draw else 0
        return holder.profile.basic_speed, holder.profile.dexterity, lot

    others = [each for each in fight.choices if each.combatant in by_id.keys() - {choice.combatant}]
    rivals = [each for each in others if each.before == choice.before]
    faster = sorted((each for each in rivals if speed(each) > speed(choice)), key=speed)
    fight = replace(fight, choices=(*others, choice))
    for each in (choice, *faster):
        fight = _moved(fight, each)
    return fight


@frozen
class Place(OnCombatant):
    """Moves a combatant in the order. A player needs a joker for that."""

    type: ClassVar[str] = "place"
    by = "either"
    position: Count | None = None
    """Counts from 1, among the combatants that this seat can see."""
    before: Id | None = None
    """In place of a position: another combatant's id, `first` or `last`."""

    @classmethod
    def possible(cls, fight: Fight) -> bool:
        return fight.round > 0

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        if self.before:
            return ("deal",)
        return ("deal", "all places" if actor.seat == GM else "places")

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if objection := no_round(fight):
            return objection
        if seat != GM and not combatant.choosing:
            return "no_choice", _("Only a joker lets you choose a place, until the turn passes.")
        return None if combatant.draw else _OUT

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        choice = ChosenPlace(combatant.id, self._before(fight, actor.seat))
        fight = fight.with_combatant(replace(combatant, placed=True))
        if combatant.choosing:
            fight = _chosen(fight, choice)
        else:
            fight = replace(_moved(fight, choice), choices=())
        fight, turn = _follow_choice(fight, combatant)
        return fight, (changed(combatant, "chose" if combatant.choosing else "moved"), *turn)

    def _before(self, fight: Fight, seat: str) -> str:
        """Positions count those whom the seat sees, so they tell it nothing of the hidden."""
        seen = [each.id for each in fight.order if each.seen_by(seat) and each.id != self.combatant]
        places = [*seen, "last"]
        chosen = self.before or self._at_position(places)
        if chosen in ("first", places[0]):
            return "first"
        if chosen not in places:
            raise Illegal(*NO_SUCH_COMBATANT)
        return chosen

    def _at_position(self, places: list[str]) -> str:
        if self.position is None:
            raise Malformed("bad_request", _("Choose a place in the order."), field="position")
        if self.position > len(places):
            why = _("Choose a position from 1 to {last}.", last=len(places))
            raise Illegal("no_such_position", why, field="position")
        return places[self.position - 1]


def _follow_choice(fight: Fight, mover: Combatant) -> tuple[Fight, Events]:
    """A move leaves the turn where it is, unless a joker's choice is what it waits for."""
    if mover.choosing and (fight.opening or mover.id == fight.current):
        fight = fight.with_combatant(replace(mover, placed=True, acted=False))
        return turns.give_turn(fight)
    if fight.opening and any(each.choosing and not each.acted for each in fight.order):
        return turns.give_turn(fight)
    if mover.choosing and fight.current and not method_of(fight).deals_each_round:
        late = fight.index(mover.id) < fight.index(fight.current)
        return fight.with_combatant(replace(mover, placed=True, acted=late)), ()
    return fight, ()


@frozen
class Hold(OnCombatant):
    """Puts off a turn. Outside Savage Worlds, it is lost when the next one comes round."""

    type: ClassVar[str] = "hold"
    by = "either"

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("turn",)

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        return None if combatant.id == fight.current else _NOT_THEIR_TURN

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        fight = fight.with_combatant(replace(combatant, holding=True))
        fight, events = turns.pass_turn(fight, chance)
        return fight, (changed(combatant, "holds"), *events)


@frozen
class ActNow(OnCombatant):
    """Takes a held turn at once, or the turn of a Savage Worlds joker.

    Whoever is interrupted goes on afterwards. A turn that was held in an earlier round takes the
    place of this round's own.
    """

    type: ClassVar[str] = "act_now"
    by = "either"

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("turn",)

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        wild = combatant.choosing and method_of(fight).deals_each_round
        if (combatant.holding or wild) and combatant.able and combatant.id != fight.current:
            return no_round(fight)
        return _NOT_HOLDING

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        others = fight.without(combatant.id)
        index = others.index(fight.current) if fight.current else 0
        acting = replace(combatant, choosing=False, acted=False, placed=True)
        fight, turn = turns.begin_turn(replace(others, opening=False, choices=()), index, acting)
        return fight, (changed(acting, "acts_now"), *turn)
