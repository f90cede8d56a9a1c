"""Scramble everything that is kept from a seat, and nothing that the seat is sent may change."""

import random

import orjson
import pytest

from nodice import Refusal, table
from nodice.cards.piles import without
from nodice.character import Character, Pool, Shortcut, Trait
from nodice.rules.checks.cards_on_the_table.values import NATURAL
from nodice.rules.combat.order import as_it_should_be
from nodice.rules.frozen import replace
from nodice.rules.model.fight import Shoe
from nodice.rules.model.member import Condition
from nodice.rules.model.targets import kit_of
from nodice.table.state import Drawn
from nodice.web import regions
from tests.support.pages import unfolded
from tests.table.played import each_table, games, seats, stride, unoffered
from tests.table.random_play import plain


def shuffled(cards, rng):
    return tuple(rng.sample(cards, len(cards)))


def other_hand(checks, seat, rng):
    piles = checks.piles
    if seat == table.GM:
        return replace(checks, piles=replace(piles, deck=shuffled(piles.deck, rng)))
    unseen = piles.committed + piles.hand + piles.deck + piles.discard
    unseen = shuffled(unseen + piles.set_aside, rng)
    aside = tuple(card for card in unseen if card in NATURAL)[: len(piles.set_aside)]
    piles, unseen = replace(piles, set_aside=aside), without(unseen, aside)
    numbers = tuple(card for card in unseen if card in NATURAL)
    committed, held = len(piles.committed), len(piles.hand)
    # That there is nothing left to draw shows on the table.
    if checks.settings.secret_hand and piles.deck + piles.discard:
        held = rng.randint(0, min(held, len(numbers) - committed))
    rest = tuple(card for card in unseen if card not in numbers[: committed + held])
    cut = rng.randint(0, len(rest)) if checks.settings.secret_hand else len(piles.deck)
    hand = numbers[committed : committed + held]
    piles = replace(piles, committed=numbers[:committed], hand=hand)
    return replace(
        checks,
        piles=replace(piles, deck=rest[:cut], discard=rest[cut:]),
        opposition=checks.opposition and replace(checks.opposition, modifier=99, label="Bluff"),
        rewards=replace(checks.rewards, treasure_list=("a crown",)),
    )


def other_draw_piles(checks, seat, rng):
    peek, piles = checks.peek, {}
    looking = peek and (seat == peek.seat or (seat == table.GM and peek.shown_to_gm))
    for owner, pile in checks.piles.items():
        known = 3 if looking and owner == peek.target else 0
        piles[owner] = replace(pile, draw=pile.draw[:known] + shuffled(pile.draw[known:], rng))
    return replace(checks, piles=piles)


def other_foe(foe, board):
    """Other numbers altogether, with wounds that look the same if they are shown.

    A trait that makes damage wait for the GM stays, as the waiting shows.
    """
    switches, guards = board.switches, [e for e in kit_of(board, foe).traits if e.guards]

    def other(member):
        hp, most = member.hp and 3 * member.hp, member.max_hp and 3 * member.max_hp
        wounds = 3 if member.tally("wounds") > 1 else member.tally("wounds")
        if not switches.show_wounds:
            hp, most, wounds = 1, 99, 2
        known = tuple(each for each in member.conditions if not each.secret)
        member = replace(member, conditions=(*known, Condition("doomed", secret=True)))
        tallies = {"fatigue": 2, "shock": 3, "wounds": wounds}
        member = replace(member, tallies=tallies, spent={"Uses": 1}, owed=())
        return replace(member, hp=hp, max_hp=most, temp_hp=7, lately={"reaction": 1})

    ac = foe.stats.ac if switches.open_armour else 29
    stats = Character(foe.stats.name, speed=9.5, dx=19, ht=19, hp=99, ac=ac, initiative=9, dr=9)
    stats = replace(stats, dodge=15, immunities=("fire",), shortcuts=(Shortcut("Bite"),))
    stats = replace(stats, traits=(Trait("Magic Resistance"), *guards), pools=(Pool("Uses", 9),))
    stats = replace(stats, toughness=12, parry=11, wild_card=True)
    members = tuple(map(other, foe.members))
    return replace(foe, stats=stats, members=members, character=None, monster=None)


def with_guards(friend, board, seat):
    """Another player's sheet is taken away, but a trait that makes damage wait still shows."""
    guards = tuple(each for each in kit_of(board, friend).traits if each.guards)
    if friend.seat == seat or not guards:
        return friend
    return replace(friend, stats=replace(friend.stats, traits=guards))


def other_creatures(board, seat):
    """The hidden are not there at all, unless the seat aimed at them while it could see them."""
    creatures = board.creatures
    own = [blow for blow in creatures.blows if blow.seat == seat]
    aimed_at = {each.id.partition(".")[0] for blow in own for each in blow.targets}
    aimed_at |= {each.victim.partition(".")[0] for each in board.rolls.threats if each.seat == seat}
    known = tuple(
        with_guards(each, board, seat) if each.seat else other_foe(each, board)
        for each in creatures.all
        if each.in_play and (each.seen_by(seat) or each.id in aimed_at)
    )
    blows = tuple(
        blow if blow in own else replace(blow, parts=(), rolled=None, critical=True)
        for blow in creatures.blows
    )
    blows = tuple(replace(blow, dc=29) if blow.seat == table.GM else blow for blow in blows)
    struck = {table.GM: 99, seat: creatures.blows_struck.get(seat, 0)}
    return replace(creatures, all=known, blows=blows, blows_struck=struck, numbers={})


def other_fight(board, seat, rng):
    fight = board.fight
    lots = (replace(c, draw=c.draw and replace(c.draw, lot=1)) for c in fight.order)
    fight = replace(fight, order=tuple(lots))
    if seat == table.GM:
        shoe = replace(fight.shoe, draw=shuffled(fight.shoe.draw, rng))
        return replace(board, fight=replace(fight, shoe=shoe))
    creatures = other_creatures(board, seat)
    order = as_it_should_be(fight, creatures)
    ids = [each.id for each in order]
    fight = replace(
        fight,
        order=order,
        current=fight.current if fight.current in ids else None,
        shoe=Shoe(),
        choices=tuple(each for each in fight.choices if each.combatant in ids),
        turns=999,
    )
    return replace(board, creatures=creatures, fight=fight)


def other_rolls(rolls, seat):
    def other(call):
        rival = call.rival and replace(call.rival, standing=(True, 99))
        return replace(call, target=99 if call.withheld else call.target, rival=rival)

    last = tuple(each for each in rolls.last if each.seat == seat)
    return replace(rolls, calls=tuple(map(other, rolls.calls)), last=last)


def other_checks(checks, seat, rng):
    others = {"cards-on-the-table": other_hand, "suit-checks": other_draw_piles}
    return checks and others[checks.settings.system](checks, seat, rng)


def disguised(state, seat, rng):
    board = other_fight(state.board, seat, rng)
    board = replace(board, checks=other_checks(board.checks, seat, rng))
    aside = {name: other_checks(each, seat, rng) for name, each in state.campaign.set_aside.items()}
    state = replace(state, board=board, secret="another", drawn=Drawn(999))
    state = state.with_campaign(set_aside=aside)
    if seat == table.GM:
        return state
    run = {each.character for each in board.creatures.all if each.seat == seat}
    own = tuple(sheet for sheet in state.roster.sheets if sheet.seat == seat or sheet.id in run)
    board = replace(board, rolls=other_rolls(board.rolls, seat), roster=table.Roster(own))
    return replace(state, board=board, undo_to=None)


def lookalikes(system, method, every):
    rng = random.Random(0)
    for game in games(system, method):
        for step in game[::every]:
            for seat in seats(step.state)[:4]:
                yield game, seat, step.state, disguised(step.state, seat, rng)


@each_table
def test_a_seat_gets_the_same_view_and_offers(system, method):
    for _, seat, state, other in lookalikes(system, method, every=stride(quick=5, long=3)):
        mine, theirs = (orjson.dumps(table.Views(each).of(seat)) for each in (state, other))
        assert mine == theirs or orjson.loads(mine) == orjson.loads(theirs)


@each_table
def test_a_seat_gets_the_same_page_with_the_same_live_odds(system, method):
    for game, seat, state, other in lookalikes(system, method, every=50):
        *before, last = game[: state.version]
        scenes = [unfolded([*before, replace(last, state=each)], seat) for each in (state, other)]
        assert regions(scenes[0]) == regions(scenes[1])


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
                profile = profiles.get(event.data.get("combatant", "").partition(".")[0])
                if profile and profile.hidden:
                    seen = {seat for seat in seats(step.state) if event.seen_by(seat)}
                    assert seen <= {table.GM, profile.seat}
