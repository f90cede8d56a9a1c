"""A fight under other settings."""

from nodice.cards.chance import Chance
from nodice.rules.base import Events
from nodice.rules.frozen import replace
from nodice.rules.initiative import arrivals, rounds, turns
from nodice.rules.initiative.methods import method_of
from nodice.rules.model.fight import Fight
from nodice.rules.model.initiative import Settings


def retuned(fight: Fight, settings: Settings, by_cards: bool) -> Fight | None:
    """The same order under the new settings, or None if they need a new deal."""
    if (settings, by_cards) == (fight.settings, fight.by_cards):
        return fight
    after = replace(fight, settings=settings, by_cards=by_cards)
    was = fight.settings
    same_means = (settings.method, settings.names_cards) == (was.method, was.names_cards)
    if not same_means or method_of(after).pack(after) != method_of(fight).pack(fight):
        return None if fight.under_way else rounds.ended(after)
    return after


def by_other_means(fight: Fight, by_cards: bool, chance: Chance) -> tuple[Fight, Events]:
    """d20 initiative goes over to cards, or back to the die. Those who lack a total then roll."""
    if by_cards:
        return replace(fight, by_cards=True), ()
    if fight.gathering:
        return redealt(fight, fight.settings, by_cards, chance)
    # The totals stand, without the cards that gave them.
    order = (replace(c, draw=c.draw and replace(c.draw, cards=(), best=None)) for c in fight.order)
    fight = replace(fight, by_cards=False, order=tuple(order))
    return arrivals.draw_in(fight, turns.lacking(fight), chance)


def redealt(
    fight: Fight, settings: Settings, by_cards: bool, chance: Chance
) -> tuple[Fight, Events]:
    """A fight that was under way starts over at round 1."""
    after = rounds.ended(replace(fight, settings=settings, by_cards=by_cards))
    if fight.under_way and not all(each.out for each in fight.order):
        return rounds.deal(after, chance)
    return after, ()
