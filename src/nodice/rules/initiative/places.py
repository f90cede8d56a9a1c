"""Changing places: a joker's choice, the GM's moves, holding, and keeping another card."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards import french
from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.limits import Count, Id
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.initiative import turns
from nodice.rules.initiative.events import Turn, about, changed, drew
from nodice.rules.initiative.methods import method_of
from nodice.rules.initiative.state import Choice, Combatant, Fight
from nodice.rules.initiative.targeting import NOT_DEALT, OnCombatant

_OUT = ("not_in_order", "That combatant has no place in the order.")


def _moved(fight: Fight, choice: Choice) -> Fight:
    """Positions count those whom the seat sees, so they tell it nothing of the hidden."""
    mover = fight.order[fight.index(choice.combatant)]
    others = fight.without(mover.id)
    seen = [index for index, each in enumerate(others.order) if each.seen_by(choice.seat)]
    gaps = [0, *seen[1:], len(others.order)]
    return others.inserting(gaps[min(choice.position, len(gaps)) - 1], mover)


def _chosen(fight: Fight, choice: Choice) -> Fight:
    """Apply every choice afresh, slowest first, so that it does not matter who taps first."""
    by_id = {each.id: each for each in fight.order}
    if set(fight.unchosen) != by_id.keys():
        fight = replace(fight, unchosen=tuple(by_id))
    others = by_id.keys() - {choice.combatant}
    choices = (*(other for other in fight.choices if other.combatant in others), choice)

    def speed(choice: Choice) -> tuple[float, int, int]:
        holder = by_id[choice.combatant]
        lot = holder.draw.lot if holder.draw else 0
        return holder.profile.basic_speed, holder.profile.dexterity, lot

    fight = replace(fight, order=tuple(by_id[id] for id in fight.unchosen), choices=choices)
    for each in sorted(choices, key=speed):
        fight = _moved(fight, each)
    return fight


@dataclass(frozen=True, slots=True)
class Place(OnCombatant):
    """The GM moves anyone. A player moves only their own combatant, with a joker."""

    type: ClassVar[str] = "place"
    by = "either"
    position: Count

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if not fight.round:
            return NOT_DEALT
        if seat != GM and not combatant.choosing:
            return "no_choice", "Only a joker lets you choose a place, until the turn passes."
        return None if combatant.draw else _OUT

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        places = sum(each.seen_by(actor.seat) for each in fight.order)
        if self.position > places:
            raise Illegal("no_such_position", f"Choose a position from 1 to {places}.")
        choice = Choice(combatant.id, self.position, actor.seat)
        fight = fight.with_combatant(replace(combatant, placed=True))
        if combatant.choosing:
            fight = _chosen(fight, choice)
        else:
            fight = replace(_moved(fight, choice), choices=(), unchosen=())
        fight, turn = _follow_choice(fight, combatant)
        return fight, (changed(combatant, "chose" if combatant.choosing else "moved"), *turn)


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


@dataclass(frozen=True, slots=True)
class Hold(OnCombatant):
    """Put off a turn. Outside Savage Worlds, it is lost when the next one comes round."""

    type: ClassVar[str] = "hold"
    by = "either"

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if combatant.id != fight.current:
            return "not_their_turn", "A combatant can hold only on their own turn."
        return None

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        fight = fight.with_combatant(replace(combatant, holding=True))
        fight, events = turns.pass_turn(fight, chance)
        return fight, (changed(combatant, "holds"), *events)


@dataclass(frozen=True, slots=True)
class ActNow(OnCombatant):
    """Take a held turn, or a Savage Worlds joker's. Whoever is interrupted goes on afterwards."""

    type: ClassVar[str] = "act_now"
    by = "either"

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        wild = combatant.choosing and method_of(fight).deals_each_round
        if (combatant.holding or wild) and combatant.able and combatant.id != fight.current:
            return None
        return "not_holding", "That combatant has no turn in hand."

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        others = fight.without(combatant.id)
        index = others.index(fight.current) if fight.current else 0
        acting = replace(combatant, holding=False, choosing=False, acted=False, placed=True)
        fight = replace(
            others.inserting(index, acting),
            current=acting.id,
            opening=False,
            choices=(),
            unchosen=(),
        )
        return fight, (changed(acting, "acts_now"), Turn(*about(acting)))


@dataclass(frozen=True, slots=True)
class KeepCard(OnCombatant):
    """In Savage Worlds, one who drew several cards by an Edge acts on another than the best."""

    type: ClassVar[str] = "keep_card"
    by = "either"
    card: Id

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        several = combatant.able and combatant.draw and len(combatant.draw.cards) > 1
        free = method_of(fight).deals_each_round and "hesitant" not in combatant.profile.edges
        if several and free and fight.opening and not combatant.acted:
            return None
        return "no_choice", "There is no other card to keep, or the round has begun."

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        if combatant.draw is None or self.card not in combatant.draw.cards:
            raise Illegal("card_not_drawn", "Keep one of the cards that were drawn.")
        draw = replace(combatant.draw, best=self.card)
        keeper = replace(combatant, draw=draw, placed=False, choosing=self.card in french.JOKERS)
        others = replace(fight.without(keeper.id), choices=(), unchosen=())
        fight, turn = turns.give_turn(others.inserting(turns.place_for(others, keeper), keeper))
        return fight, (*drew(keeper), *turn)
