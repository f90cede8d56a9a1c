"""Starting a fight, taking turns and ending it."""

from dataclasses import dataclass, replace
from typing import ClassVar

from nodice.cards.chance import Chance
from nodice.limits import Modifier
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.checks.system import InitiativeCard
from nodice.rules.initiative import turns
from nodice.rules.initiative.events import CombatEnded, InitiativeCalled, drew
from nodice.rules.initiative.methods import draw_lot
from nodice.rules.initiative.state import Combatant, Draw, Fight, Shoe
from nodice.rules.initiative.targeting import NOT_DEALT, FightAction, OnCombatant, combatant_of

_NOBODY = ("no_combatants", "Nobody is standing in the fight. Add a combatant first.")


def _lacking(fight: Fight) -> list[Combatant]:
    return [each for each in fight.order if each.draw is None and not each.defeated]


def start_when_ready(fight: Fight) -> tuple[Fight, Events]:
    """A fight that waits for cards begins by itself with the last of them."""
    if fight.gathering and not _lacking(fight) and any(each.able for each in fight.order):
        return turns.open_round(fight, 1)
    return fight, ()


@dataclass(frozen=True, slots=True)
class DealInitiative(FightAction):
    """Totals given beforehand stand. While cards are awaited, this starts without the rest."""

    type: ClassVar[str] = "deal_initiative"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        if state.gathering and not any(each.able for each in state.order):
            return "no_totals", "Nobody has played a card for initiative yet."
        return _NOBODY if all(each.defeated for each in state.order) else None

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        if state.gathering:
            return turns.open_round(state, 1)
        order = tuple(
            replace(each, draw=None, acted=False, holding=False, choosing=False)
            if each.defeated
            else replace(each, acted=False, holding=False, placed=False)
            for each in state.order
        )
        fight = replace(state, order=order, shoe=Shoe(), round=0, current=None, opening=False)
        drawing = [c for c in order if not c.defeated and (state.round or c.draw is None)]
        fight = turns.deal_to(fight, drawing, chance)
        if _lacking(fight):
            return replace(fight, gathering=True), (InitiativeCalled(),)
        return turns.open_round(fight, 1)


@dataclass(frozen=True, slots=True)
class NextTurn(FightAction):
    type: ClassVar[str] = "next_turn"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        if not state.round:
            return NOT_DEALT
        return None if any(each.able for each in state.order) else _NOBODY

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("turn",)

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        return turns.pass_turn(state, chance)


@dataclass(frozen=True, slots=True)
class EndTurn(FightAction):
    type: ClassVar[str] = "end_turn"
    by = "player"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        current = state.find(state.current)
        if current and current.run_by(actor.seat):
            return None
        return "not_your_turn", "It is not your turn."

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("turn",)

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        return turns.pass_turn(state, chance)


@dataclass(frozen=True, slots=True)
class EndCombat(FightAction):
    """The GM's defeated combatants leave. The others stay, with their wounds, for the next deal."""

    type: ClassVar[str] = "end_combat"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        return None if state.round or state.gathering else NOT_DEALT

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        order = tuple(
            Combatant(each.id, each.profile, each.hp, each.conditions, each.defeated)
            for each in state.order
            if each.profile.seat or not each.defeated
        )
        return Fight(state.settings, state.by_cards, order), (CombatEnded(state.round),)


def _with_total(fight: Fight, combatant: Combatant, draw: Draw) -> tuple[Fight, Events]:
    """Someone who already has a place is moved, and neither gains nor loses a turn by it."""
    changed = replace(combatant, draw=draw, placed=False)
    if not fight.round:
        fight, started = start_when_ready(fight.with_combatant(changed))
        return fight, started or drew(changed)
    if combatant.draw is None:
        return turns.enter(fight, changed)
    others = fight.without(changed.id)
    return others.inserting(turns.place_for(others, changed), changed), drew(changed)


@dataclass(frozen=True, slots=True)
class SetTotal(OnCombatant):
    """A d20 total that was rolled away from the screen."""

    type: ClassVar[str] = "set_total"
    by = "either"
    total: Modifier

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if fight.settings.method != "d20":
            return "no_totals", "This method of initiative has no totals."
        if seat != GM and fight.by_cards:
            return "play_a_card", "At this table, play a card for initiative."
        if seat != GM and fight.round and combatant.draw:
            return "already_placed", "The fight has begun. Ask the GM to change your total."
        return None

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        draw = Draw(draw_lot(chance), total=self.total, bonus=combatant.profile.initiative)
        return _with_total(fight, combatant, draw)


def card_holder(fight: Fight, card: InitiativeCard) -> Combatant | None:
    """The combatant whom a card was played for: the one named, or the seat's first to lack one."""
    if not fight.by_cards:
        return None
    if card.combatant is None:
        own = (each for each in _lacking(fight) if (each.profile.seat or GM) == card.seat)
        return next(own, None)
    named = combatant_of(fight, card.combatant, card.seat)
    return named if named.draw is None or card.seat == GM else None


def take_card(
    fight: Fight, combatant: Combatant, card: InitiativeCard, chance: Chance
) -> tuple[Fight, Events]:
    draw = Draw(draw_lot(chance), (card.card,), card.card, card.total, card.bonus, card.tier)
    return _with_total(fight, combatant, draw)
