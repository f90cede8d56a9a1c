"""Dealing, and passing the turn. The turn belongs to a combatant, never to a position."""

from collections.abc import Sequence

from nodice.cards import french
from nodice.cards.chance import Chance
from nodice.errors import Illegal
from nodice.messages import _
from nodice.rules.base import Events
from nodice.rules.caching import cached
from nodice.rules.frozen import replace
from nodice.rules.initiative.events import (
    DrawCalled,
    InitiativeCalled,
    RoundBegan,
    Turn,
    about,
    drew,
)
from nodice.rules.initiative.methods import METHODS, method_of, strength
from nodice.rules.model.fight import MAX_SHOE, Combatant, Draw, Fight, Shoe
from nodice.rules.model.initiative import MethodName


def deal_to(fight: Fight, drawing: Sequence[Combatant], chance: Chance) -> Fight:
    """Give these combatants new draws, or tell them how many real cards to take. Nobody moves."""
    method, shoe = method_of(fight), fight.shoe
    draws: list[Draw | None] = [None] * len(drawing)
    if fight.settings.names_cards:
        sizes = zip(drawing, method.hand_sizes(fight, drawing), strict=True)
        drawing = [replace(combatant, draws=size) for combatant, size in sizes]
    else:
        shoe, draws = method.draw(fight, drawing, chance.of("initiative"))
    dealt = {
        combatant.id: with_draw(fight, combatant, draw)
        for combatant, draw in zip(drawing, draws, strict=True)
    }
    order = tuple(dealt.get(each.id, each) for each in fight.order)
    return replace(fight, shoe=bounded(shoe), order=order)


def bounded(shoe: Shoe) -> Shoe:
    if len(shoe.draw) + len(shoe.dealt) + len(shoe.spent) > MAX_SHOE:
        raise Illegal("too_many_cards", _("This fight has used too many decks. Deal it again."))
    return shoe


def with_draw(fight: Fight, combatant: Combatant, draw: Draw | None) -> Combatant:
    joker = draw is not None and draw.best in french.JOKERS
    fate = joker and fight.settings.fate_point and fight.settings.method == "ranked-draw"
    return replace(combatant, draw=draw, choosing=joker, placed=False, fate=combatant.fate or fate)


def joker_bonus(fight: Fight, combatant: str) -> int:
    found = fight.find(combatant)
    return bonus_of(fight.settings.method, found) if found else 0


def bonus_of(method: MethodName, combatant: Combatant) -> int:
    """What a Savage Worlds joker adds to trait and damage rolls, for the whole round."""
    joker = combatant.draw is not None and combatant.draw.best in french.JOKERS
    return 2 if joker and METHODS[method].deals_each_round else 0


def in_order(fight: Fight) -> Fight:
    order = sorted(fight.order, key=lambda combatant: strength(fight, combatant), reverse=True)
    return replace(fight, order=tuple(order), choices=())


@cached
def lacking(fight: Fight) -> list[Combatant]:
    return [each for each in fight.order if each.draw is None and not each.out]


def ready(fight: Fight) -> bool:
    """To wait for a hidden combatant's card would tell the players that there is one."""
    awaited = any(not each.profile.hidden for each in lacking(fight))
    return not awaited and any(each.able for each in fight.order)


def open_or_wait(fight: Fight) -> tuple[Fight, Events]:
    """After a deal: the round begins, unless cards are still to be played or named."""
    if ready(fight):
        return open_round(fight)
    called = (
        DrawCalled(round=fight.round or 1) if fight.settings.names_cards else InitiativeCalled()
    )
    return replace(fight, gathering=True), (called,)


def open_round(fight: Fight) -> tuple[Fight, Events]:
    """Begin a round with fresh cards. A joker that was named beforehand counts from now."""
    if fight.settings.names_cards:
        order = (with_draw(fight, each, each.draw) if each.able else each for each in fight.order)
        fight = replace(fight, order=tuple(order))
    number = fight.round or 1
    fight = replace(in_order(fight), round=number, current=None, gathering=False, opening=True)
    draws = tuple(event for combatant in fight.order for event in drew(combatant))
    fight, turn = give_turn(fight)
    return fight, (*draws, RoundBegan(round=number), *turn)


def up_next(order: Sequence[Combatant]) -> Combatant | None:
    return next((each for each in order if each.able and not each.acted), None)


def give_turn(fight: Fight) -> tuple[Fight, Events]:
    """To the first in order who has not acted, or to nobody. Whoever loses it begins anew later."""
    first = up_next(fight.order)
    if first is None:
        return replace(fight, current=None), ()
    if current := fight.find(fight.current):
        if _keeps_the_turn(fight, current):
            return fight, ()
        fight = fight.with_combatant(replace(current, begun=False, put_off=fight.round))
    # Those who are passed over have had their chance, even if they get up later in the round.
    index = fight.index(first.id)
    passed = tuple(
        each if each.acted else replace(each, acted=True) for each in fight.order[:index]
    )
    return begin_turn(replace(fight, order=passed + fight.order[index + 1 :]), index, first)


def _keeps_the_turn(fight: Fight, current: Combatant) -> bool:
    """To lose it to a hidden combatant alone would tell the players that there is one."""
    in_sight = [each for each in fight.order if current.profile.hidden or not each.profile.hidden]
    return up_next(in_sight) is current


def begin_turn(others: Fight, index: int, combatant: Combatant) -> tuple[Fight, Events]:
    """One who held their turn, or was interrupted, goes on with it and begins no other."""
    acting = replace(combatant, holding=False, begun=True)
    order = (*others.order[:index], acting, *others.order[index:])
    turns = others.turns + (not combatant.begun)
    return replace(others, order=order, current=acting.id, turns=turns), (Turn(**about(acting)),)


def pass_turn(fight: Fight, chance: Chance) -> tuple[Fight, Events]:
    """The current combatant, who may have left the fight, is done."""
    # A Savage Worlds joker stays good until it is used; the ranked draw's only until now.
    lasting = method_of(fight).deals_each_round
    order = tuple(
        replace(each, acted=True, choosing=False)
        if each.id == fight.current
        else replace(each, choosing=False)
        if each.choosing and not lasting
        else each
        for each in fight.order
    )
    fight = replace(fight, order=order, current=None, opening=False, choices=())
    if up_next(order) or not any(each.able for each in order):
        return give_turn(fight)
    if lasting:
        return _deal_next_round(fight, chance)
    order = tuple([replace(each, begun=False, acted=False) for each in order])
    fight, turn = give_turn(replace(fight, order=order, round=fight.round + 1))
    return fight, (RoundBegan(round=fight.round), *turn)


def _deal_next_round(fight: Fight, chance: Chance) -> tuple[Fight, Events]:
    """Those on Hold get no card, and no turn until they take one."""
    shoe = fight.shoe
    joker = any(card in french.JOKERS for card in shoe.dealt)
    used_up = joker or fight.settings.names_cards
    shoe = Shoe() if used_up else replace(shoe, dealt=(), spent=shoe.spent + shoe.dealt)
    order = tuple(
        replace(each, draw=Draw(0), begun=False, acted=True, choosing=False)
        if each.holding
        else replace(each, draw=None, begun=False, acted=False, choosing=False)
        for each in fight.order
    )
    drawing = [each for each in order if not each.out and not each.holding]
    fight = replace(fight, order=order, shoe=shoe, round=fight.round + 1)
    if not fight.settings.names_cards:
        return open_round(deal_to(fight, drawing, chance))
    return open_or_wait(deal_to(replace(fight, shuffle=joker), drawing, chance))


def place_for(others: Fight, newcomer: Combatant) -> int:
    """Ahead of the first whom they beat, not counting those who were placed by choice."""
    own = strength(others, newcomer)
    beaten = (
        index
        for index, other in enumerate(others.order)
        if not other.placed and strength(others, other) < own
    )
    return next(beaten, len(others.order))


def enter(fight: Fight, newcomer: Combatant) -> tuple[Fight, Events]:
    """Put a latecomer who has just drawn in their place. One ahead of the turn waits a round."""
    fight = fight.without(newcomer.id)
    if newcomer.draw is None:
        return fight.inserting(len(fight.order), newcomer), ()
    index = place_for(fight, newcomer)
    may_interrupt = newcomer.choosing and method_of(fight).deals_each_round
    ahead = fight.current is not None and index <= fight.index(fight.current)
    # The fight did not wait for a hidden combatant's card, which must not cost them a turn.
    in_time = fight.opening and fight.asks_for_cards and newcomer.profile.hidden
    late = ahead and not (may_interrupt or in_time)
    fight = fight.inserting(index, replace(newcomer, acted=late))
    fight, turn = give_turn(fight) if not fight.current or (ahead and in_time) else (fight, ())
    return fight, (*drew(newcomer), *turn)
