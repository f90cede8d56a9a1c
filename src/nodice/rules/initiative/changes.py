"""A fight under other settings."""

from dataclasses import replace

from nodice.cards.chance import Chance
from nodice.rules.base import Events
from nodice.rules.initiative import rounds
from nodice.rules.initiative.methods import method_of
from nodice.rules.model.fight import Fight
from nodice.rules.model.initiative import Settings


def retuned(fight: Fight, settings: Settings, by_cards: bool) -> Fight | None:
    """The same order under the new settings, or None if they need a new deal."""
    if (settings, by_cards) == (fight.settings, fight.by_cards):
        return fight
    after = replace(fight, settings=settings, by_cards=by_cards)
    same_method = settings.method == fight.settings.method
    if not same_method or method_of(after).pack(after) != method_of(fight).pack(fight):
        return None if fight.under_way else rounds.ended(after)
    if by_cards or not fight.by_cards:
        return after
    lacking = any(each.draw is None and not each.out for each in fight.order)
    if fight.gathering or (fight.round and lacking):
        return None
    # The cards belonged to a system of checks that has gone. The totals stand.
    order = (replace(c, draw=c.draw and replace(c.draw, cards=(), best=None)) for c in fight.order)
    return replace(after, order=tuple(order))


def redealt(
    fight: Fight, settings: Settings, by_cards: bool, chance: Chance
) -> tuple[Fight, Events]:
    """A fight that was under way starts over at round 1."""
    after = rounds.ended(replace(fight, settings=settings, by_cards=by_cards))
    if fight.under_way and not all(each.out for each in fight.order):
        return rounds.deal(after, chance)
    return after, ()
