"""The table of places, against brute force, icepool, reference values and the rules themselves."""

import json
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations
from math import sqrt
from pathlib import Path

import pytest

import nodice
from nodice import table
from nodice.cards.chance import Chance
from nodice.odds.deal import Deal, first_place
from nodice.odds.live import first_chances
from nodice.odds.places import exact_places, sampled_places
from nodice.rules.base import GM, SPECTATOR, Actor, perform
from nodice.rules.initiative.rounds import DealInitiative
from nodice.rules.model.fight import Combatant, Fight, Profile
from nodice.rules.model.initiative import Settings, pack
from tests.odds import second_opinion
from tests.table.game import Game

REFERENCE = Path(__file__).parents[3] / "shared" / "cases" / "odds.json"


def every_deal(cards, sizes):
    if not sizes:
        yield ()
        return
    for hand in combinations(range(len(cards)), sizes[0]):
        rest = [card for index, card in enumerate(cards) if index not in hand]
        for others in every_deal(rest, sizes[1:]):
            yield (max(cards[index] for index in hand), *others)


def brute_force(speeds, dx, ranks):
    """Every deal of a deck with so many cards of each rank, worst first, and every lot."""
    cards = [rank for rank, copies in enumerate(ranks) for _ in range(copies)]
    sizes = [sorted(set(speeds)).index(speed) + 1 for speed in speeds]
    everyone = range(len(speeds))
    counts = [Counter() for _ in everyone]
    for best, ways in Counter(every_deal(cards, sizes)).items():
        for lot in permutations(everyone):
            order = sorted(everyone, key=lambda n: (best[n], speeds[n], dx[n], lot[n]))
            for place, who in enumerate(reversed(order)):
                counts[who][place] += ways
    return tuple(tuple(Fraction(row[p], row.total()) for p in everyone) for row in counts)


def deck_of(ranks):
    return [[f"{rank}/{n}" for n in range(copies)] for rank, copies in enumerate(ranks)][::-1]


def fight_of(profiles, **settings):
    order = tuple(Combatant(profile.name, profile) for profile in profiles)
    return Fight(Settings(**settings), order=order)


@pytest.mark.parametrize(
    ("speeds", "dx", "ranks", "packs"),
    [
        ([5], [10], [1, 1], 1),
        ([5, 6, 7], [10, 10, 10], [2, 2, 2, 2], 1),
        ([7, 5, 6], [10, 10, 10], [1, 1, 1, 1, 1, 1], 1),
        ([6, 5, 5, 6], [10, 10, 10, 10], [3, 1, 2, 2], 1),
        ([6, 5, 5, 6, 5], [9, 12, 10, 11, 10], [1, 4, 3], 1),
        ([5, 5, 5], [10, 10, 10], [2, 1], 1),
        ([5, 6, 7], [10, 10, 10], [1, 2, 1], 2),
        ([1, 2, 3, 1], [10, 10, 10, 10], [1, 1, 1], 3),
    ],
)
def test_against_brute_force(speeds, dx, ranks, packs):
    odds = nodice.initiative_odds(speeds, deck_of(ranks), dx=dx)
    assert odds.packs == packs
    assert odds.positions == brute_force(speeds, dx, [copies * packs for copies in ranks])


def test_more_packs_than_are_needed():
    odds = nodice.initiative_odds([5, 6], deck_of([1, 2]), packs=3)
    assert odds.positions == brute_force([5, 6], [10, 10], [3, 6])


def test_against_icepool():
    assert nodice.initiative_odds([5.25, 5.5, 6, 6.25]).positions == second_opinion.places(4)


@pytest.mark.skipif(not REFERENCE.exists(), reason="the reference values are not here")
def test_reference_values():
    cases = json.loads(REFERENCE.read_text())
    for case in cases["initiative"]:
        positions = nodice.initiative_odds(case["speeds"], case["deck"]).positions
        assert [list(map(str, row)) for row in positions] == case["positions"]
    for case in cases["check"]:
        odds = nodice.check_odds(proficient=case.pop("proficient"), gm_deck=case.pop("gm_deck"))
        assert {outcome: str(getattr(odds, outcome)) for outcome in case} == case


@pytest.mark.parametrize(
    ("deck", "speeds", "dx"),
    [
        ("jokers", [5, 5, 6, 6, 7], [10, 10, 12, None, 10]),
        ("tarot", [5.25, 5.5, 6], [None] * 3),
        (("A", ("K", "Q"), "J"), [4, 5, 6, 6], [None] * 4),
    ],
)
def test_against_the_rules(deck, speeds, dx):
    deals, chance = 2_000, Chance("places")
    fight = fight_of(map(Profile, "01234", speeds, dx), deck=deck)
    seen = Counter()
    for _ in range(deals):
        dealt, _ = perform(DealInitiative(), fight, Actor(GM), chance)
        seen.update((int(each.id), place) for place, each in enumerate(dealt.order))
    for who, row in enumerate(nodice.initiative_odds(speeds, deck, dx=dx).positions):
        for place, p in enumerate(row):
            assert abs(seen[who, place] / deals - p) <= 4 * sqrt(p * (1 - p) / deals)


def test_the_largest_exact_fight_adds_up():
    odds = nodice.initiative_odds(range(31))
    assert (odds.margin, odds.packs) == (0, 10)
    assert {sum(line) for line in (*odds.positions, *zip(*odds.positions, strict=True))} == {1}


def test_the_static_order_and_the_hands():
    odds = nodice.initiative_odds([5, 6, 5, 5], dx=[10, 10, 12, None])
    assert (odds.static, odds.cards) == ((3, 1, 2, 3), (1, 2, 1, 1))


def test_a_larger_fight_is_simulated_within_its_margin():
    speeds = range(32)
    odds = nodice.initiative_odds(speeds)
    exact = exact_places(Deal.of([(speed, 10) for speed in speeds], pack("standard")))
    errors = [abs(odds.positions[who][p] - exact[who][p]) for who in speeds for p in speeds]
    assert 0 < max(errors) < 2 * odds.margin < 0.02


def test_simulated_deals_follow_ties_and_lots():
    deal = Deal.of([(5, 10), (6, 10), (5, 10), (6, 12), (7, 10)], pack(("A", ("K", "Q"), "J")))
    for sampled, exact in zip(sampled_places(deal, 20_000, "1"), exact_places(deal), strict=True):
        assert sampled == pytest.approx(exact, abs=0.012)


@pytest.mark.parametrize(
    ("arguments", "options"),
    [
        (([],), {}),
        (([-1],), {}),
        (([float("nan")],), {}),
        (([float("inf")],), {}),
        ((["fast"],), {}),
        (([True],), {}),
        ((None,), {}),
        (("5 6",), {}),
        (([5] * 201,), {}),
        ((range(10**12),), {}),
        (([5], "uno"), {}),
        (([5], ["A"]), {}),
        (([5, 6],), {"dx": [10]}),
        (([5],), {"packs": 0}),
        (([5],), {"top_trump": 19}),
    ],
)
def test_nonsense_is_refused(arguments, options):
    with pytest.raises(nodice.Refusal):
        nodice.initiative_odds(*arguments, **options)


@pytest.mark.parametrize("deck", ["standard", "jokers", "tarot", ("A", "B")])
@pytest.mark.parametrize("speeds", [[5], [6, 5, 5, 6, 7], range(12)])
def test_the_quick_chance_to_go_first_is_the_first_column(deck, speeds):
    deal = Deal.of([(speed, 10) for speed in speeds], pack(deck))
    exact = {index: row[0] for index, row in enumerate(exact_places(deal))}
    assert first_place(deal) == pytest.approx(exact, abs=1e-9)


def table_of(combatants, **initiative):
    game = Game(players=0, checks=None, initiative=initiative)
    if combatants:
        game.act(GM, "add_combatants", combatants=combatants)
    return game


def live_odds(game, seat=GM):
    """By name."""
    shown = table.Views(game.state).of(seat).initiative
    chances = first_chances(shown)
    return chances and {each.name: chances[each.id] for each in shown.order if each.id in chances}


def test_live_odds_are_for_the_gm_before_a_ranked_draw():
    standing = [
        {"name": "ada", "speed": 6},
        {"name": "orcs", "speed": 5, "dx": 12, "count": 9},
        {"name": "spy", "speed": 5, "hidden": True},
    ]
    game = table_of([*standing, {"name": "fallen", "speed": 4}], deck="tarot")
    game.act(GM, "defeat", combatant=game.view()["initiative"]["order"][-1]["id"])
    rows = nodice.initiative_odds([6, 5, 5], "tarot", dx=[10, 12, 10]).positions
    expected = {each["name"]: row[0] for each, row in zip(standing, rows, strict=True)}
    assert live_odds(game) == pytest.approx(expected)
    assert live_odds(game, SPECTATOR) is None

    game.act(GM, "deal_initiative")
    assert live_odds(game) is None
    assert live_odds(table_of(standing, method="static")) is None
    assert live_odds(table_of([])) is None


def test_live_odds_leave_out_a_player_who_is_away_as_the_deal_does():
    game = table_of([{"name": "Orc", "speed": 5}])
    ada = game.join("Ada")
    game.act(ada, "join_fight", speed=7)
    game.act(ada, "set_away")
    assert live_odds(game) == pytest.approx({"Orc": 1})


def test_live_odds_cover_the_largest_fight():
    chances = live_odds(table_of([{"name": f"#{n}", "speed": n} for n in range(200)]))
    assert sum(chances.values()) == pytest.approx(1)
    assert max(chances, key=chances.get) == "#199"
