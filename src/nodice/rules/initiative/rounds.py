"""Starting a fight, taking turns and ending it."""

from typing import ClassVar

from nodice.cards import Card
from nodice.cards.chance import Chance
from nodice.limits import Modifier
from nodice.messages import _
from nodice.rules.base import GM, Actor, Events, Objection
from nodice.rules.frozen import frozen, replace
from nodice.rules.initiative import turns
from nodice.rules.initiative.events import drew
from nodice.rules.initiative.methods import draw_lot
from nodice.rules.initiative.targeting import FightAction, OnCombatant, combatant_of, no_round
from nodice.rules.model.fight import Combatant, Draw, Fight, Shoe

_NOBODY = ("no_combatants", _("Nobody is standing in the fight. Add a combatant first."))


def start_when_ready(fight: Fight) -> tuple[Fight, Events]:
    """A fight that waits for cards begins by itself with the last of them."""
    if fight.gathering and turns.ready(fight):
        return turns.open_round(fight)
    return fight, ()


@frozen
class DealInitiative(FightAction):
    """Starts round 1 of a fight.

    Totals that were given beforehand stand. Where cards replace the d20, it first calls for them,
    and a second `deal_initiative` starts without those who have not played one.
    """

    type: ClassVar[str] = "deal_initiative"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        if state.gathering and not any(each.able for each in state.order):
            return "no_totals", _("Nobody has played a card for initiative yet.")
        return _NOBODY if all(each.out for each in state.order) else None

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("deal",)

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        return turns.open_round(state) if state.gathering else deal(state, chance)


def _afresh(combatant: Combatant) -> Combatant:
    fresh = replace(combatant, begun=False, acted=False, holding=False, put_off=0)
    return replace(fresh, draw=None, choosing=False) if fresh.out else replace(fresh, placed=False)


def deal(before: Fight, chance: Chance) -> tuple[Fight, Events]:
    order = tuple(map(_afresh, before.order))
    shoe = Shoe() if before.round else before.shoe
    fight = replace(before, order=order, shoe=shoe, round=0, current=None, opening=False)
    drawing = [each for each in order if not each.out and (before.round or each.draw is None)]
    fight = replace(fight, deals=fight.deals + 1, shuffle=fight.settings.names_cards)
    return turns.open_or_wait(turns.deal_to(fight, drawing, chance))


@frozen
class NextTurn(FightAction):
    """Passes the turn to the next in the order, or begins the next round after the last."""

    type: ClassVar[str] = "next_turn"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        return no_round(state) or (None if any(each.able for each in state.order) else _NOBODY)

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("turn",)

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        return turns.pass_turn(state, chance)


@frozen
class EndTurn(FightAction):
    """Passes the turn on, when one of the player's own combatants has it."""

    type: ClassVar[str] = "end_turn"
    by = "player"

    @classmethod
    def objection(cls, state: Fight, actor: Actor) -> Objection:
        current = state.find(state.current)
        if current and current.run_by(actor.seat):
            return None
        return "not_your_turn", _("It is not your turn.")

    def about(self, state: Fight, actor: Actor) -> tuple[str, ...]:
        return ("turn",)

    def apply(self, state: Fight, actor: Actor, chance: Chance) -> tuple[Fight, Events]:
        return turns.pass_turn(state, chance)


def ended(fight: Fight) -> Fight:
    """The same combatants, with no cards and no turn."""
    order = tuple(
        Combatant(each.id, each.profile, each.defeated, each.away) for each in fight.order
    )
    return Fight(fight.settings, fight.by_cards, order, deals=fight.deals, turns=fight.turns)


def placed_by(fight: Fight, combatant: Combatant, draw: Draw) -> tuple[Fight, Events]:
    """Someone who already has a place is moved, and neither gains nor loses a turn by it."""
    changed = replace(combatant, draw=draw, placed=False)
    if no_round(fight):
        fight, started = start_when_ready(fight.with_combatant(changed))
        return fight, started or drew(changed)
    if combatant.draw is None:
        return turns.enter(fight, changed)
    others = fight.without(changed.id)
    return others.inserting(turns.place_for(others, changed), changed), drew(changed)


@frozen
class SetTotal(OnCombatant):
    """Gives a combatant a d20 total that was rolled away from the screen."""

    type: ClassVar[str] = "set_total"
    by = "either"
    total: Modifier

    @classmethod
    def possible(cls, fight: Fight) -> bool:
        return fight.settings.method == "d20"

    @classmethod
    def unfit(cls, fight: Fight, combatant: Combatant, seat: str) -> Objection:
        if not cls.possible(fight):
            return "no_totals", _("This method of initiative has no totals.")
        if seat != GM and fight.by_cards:
            return "play_a_card", _("At this table, play a card for initiative.")
        if seat != GM and fight.round and combatant.draw:
            return "already_placed", _("The fight has begun. Ask the GM to change your total.")
        return None

    def apply_to(
        self, combatant: Combatant, fight: Fight, actor: Actor, chance: Chance
    ) -> tuple[Fight, Events]:
        draw = Draw(draw_lot(chance), total=self.total, bonus=combatant.profile.initiative)
        return placed_by(fight, combatant, draw)


def awaited_from(fight: Fight, seat: str) -> list[Combatant]:
    """The seat's own combatants that still lack a card."""
    return [each for each in turns.lacking(fight) if (each.profile.seat or GM) == seat]


def card_holder(fight: Fight, seat: str, combatant: str | None) -> Combatant | None:
    """The combatant whom a card is played for: the one named, or the seat's first to lack one."""
    if not fight.by_cards:
        return None
    if combatant is None:
        return next(iter(awaited_from(fight, seat)), None)
    named = combatant_of(fight, combatant, seat)
    return named if named.draw is None or seat == GM else None


def take_card(
    fight: Fight,
    holder: Combatant,
    chance: Chance,
    *,
    card: Card | None,
    total: int | None,
    bonus: int,
    tier: int,
) -> tuple[Fight, Events]:
    """A `tier` above 0 acts before every total, and one below 0 after."""
    lot = draw_lot(chance)
    draw = Draw(
        lot=lot, cards=(card,) if card else (), best=card, total=total, bonus=bonus, tier=tier
    )
    return placed_by(fight, holder, draw)
