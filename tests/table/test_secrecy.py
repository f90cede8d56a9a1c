"""Scramble everything that is kept from a seat, and nothing that the seat is sent may change."""

import random
from dataclasses import replace

import pytest

from nodice import Refusal, table
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.rules.initiative.state import Shoe
from nodice.table.state import Drawn
from nodice.web import regions
from tests.table.random_play import plain
from tests.table.test_random_games import each_table, games, seats, unoffered


def shuffled(cards, rng):
    return tuple(rng.sample(cards, len(cards)))


def other_hand(checks, seat, rng):
    piles = checks.piles
    if seat == table.GM:
        return replace(checks, piles=replace(piles, deck=shuffled(piles.deck, rng)))
    unseen = shuffled(piles.committed + piles.hand + piles.deck + piles.discard, rng)
    numbers = tuple(card for card in unseen if card in NATURAL)
    committed, held = len(piles.committed), len(piles.hand)
    # That there is nothing left to draw shows on the table.
    if checks.settings.secret_hand and piles.deck + piles.discard:
        held = rng.randint(0, min(held, len(numbers) - committed))
    rest = tuple(card for card in unseen if card not in numbers[: committed + held])
    cut = rng.randint(0, len(rest)) if checks.settings.secret_hand else len(piles.deck)
    hand = numbers[committed : committed + held]
    piles = replace(piles, committed=numbers[:committed], hand=hand)
    calls = [
        replace(
            call,
            target=99 if call.hide_target else call.target,
            opposition=call.opposition and replace(call.opposition, modifier=99),
        )
        for call in checks.calls
    ]
    return replace(
        checks,
        piles=replace(piles, deck=rest[:cut], discard=rest[cut:]),
        calls=tuple(calls),
        rewards=replace(checks.rewards, treasure_list=("a crown",)),
    )


def other_draw_piles(checks, seat, rng):
    peek, piles = checks.peek, {}
    looking = peek and (seat == peek.seat or (seat == table.GM and peek.shown_to_gm))
    for owner, pile in checks.piles.items():
        known = 3 if looking and owner == peek.target else 0
        piles[owner] = replace(pile, draw=pile.draw[:known] + shuffled(pile.draw[known:], rng))
    return replace(checks, piles=piles)


def other_fight(fight, seat, rng):
    """For a player, the hidden are not there at all and the GM's combatants have other scores."""
    order = [replace(c, draw=c.draw and replace(c.draw, lot=1)) for c in fight.order]
    if seat == table.GM:
        shoe = replace(fight.shoe, draw=shuffled(fight.shoe.draw, rng))
        return replace(fight, order=tuple(order), shoe=shoe)
    scores = {"speed": 9.5, "dx": 19, "ht": 19, "initiative": 9, "hp": 99, "ac": 29, "edges": ()}
    order = [
        each if each.profile.seat else replace(each, hp=1, profile=replace(each.profile, **scores))
        for each in order
        if not each.profile.hidden or each.profile.seat == seat
    ]
    current = fight.current if fight.current in [each.id for each in order] else None
    return replace(fight, order=tuple(order), current=current, shoe=Shoe(), choices=(), unchosen=())


def disguised(state, seat, system, rng):
    board = state.board
    other_checks = {"cards-on-the-table": other_hand, "suit-checks": other_draw_piles}.get(system)
    checks = other_checks and other_checks(board.checks, seat, rng)
    board = replace(board, checks=checks, fight=other_fight(board.fight, seat, rng))
    state = replace(state, board=board, secret="another", drawn=Drawn(999))
    if seat == table.GM:
        return state
    own = tuple(sheet for sheet in state.roster.sheets if sheet.seat == seat)
    rolls = replace(board.rolls, last=tuple(each for each in board.rolls.last if each.seat == seat))
    board = replace(board, rolls=rolls, roster=table.Roster(own))
    return replace(state, board=board, undo_to=None)


def lookalikes(system, method, every):
    rng = random.Random(0)
    for game in games(system, method):
        for step in game[::every]:
            for seat in seats(step.state)[:4]:
                yield game, seat, step.state, disguised(step.state, seat, system, rng)


@each_table
def test_a_seat_gets_the_same_view_and_offers(system, method):
    for _, seat, state, other in lookalikes(system, method, every=3):
        assert plain(table.Views(state).of(seat)) == plain(table.Views(other).of(seat))


@each_table
def test_a_seat_gets_the_same_page_with_the_same_live_odds(system, method):
    for game, seat, state, other in lookalikes(system, method, every=25):
        events = [event for step in game[: state.version] for event in step.events]
        log = [event.data for event in events if event.seen_by(seat)][-20:]
        views = [table.Views(each).of(seat) for each in (state, other)]
        assert regions(views[0], log) == regions(views[1], log)


def refusal(state, seat, action):
    with pytest.raises(Refusal) as raised:
        table.act(state, seat, action)
    return raised.value.args


@each_table
def test_a_seat_gets_the_same_refusals(system, method):
    for game, seat, state, other in lookalikes(system, method, every=40):
        accepted = {step.action["type"]: step.action for step in game[1:]}
        # The GM's list of combatants, so that the hidden are tried too.
        view = plain(table.Views(state).of(seat))
        view["initiative"] = plain(table.Views(state).of(table.GM).initiative)
        for action in unoffered(view, accepted):
            assert refusal(state, seat, action) == refusal(other, seat, action)


@each_table
def test_no_event_names_a_combatant_to_a_seat_that_cannot_see_them(system, method):
    for game in games(system, method):
        profiles = {}
        for step in game:
            profiles |= {c.id: c.profile for c in step.state.board.fight.order}
            for event in step.events:
                profile = profiles.get(event.data.get("combatant"))
                if profile and profile.hidden:
                    seen = {seat for seat in seats(step.state) if event.seen_by(seat)}
                    assert seen <= {table.GM, profile.seat}
