"""The simulator, where its answers are known beforehand."""

import random
from dataclasses import asdict
from itertools import product

import icepool
import pytest

import nodice
from nodice.odds.cards_on_the_table.session import Chooser
from nodice.odds.estimates import Estimate, Ratio
from nodice.odds.simulation.habits import STRATEGIES
from nodice.rules.checks.cards_on_the_table.settings import Settings

SUIT_CHECKS = {"system": "suit-checks"}


def measures(checks=None, strategy="cheapest", sessions=30, **options):
    report = nodice.simulate(
        checks or {}, strategies=[strategy], sessions=sessions, seed=1, **options
    )
    return report.runs[0].measures


def test_a_seed_gives_the_same_report_on_any_number_of_cores():
    def report(seed=1, workers=1):
        options = {"strategies": ["random"], "sessions": 100, "seed": seed, "workers": workers}
        return nodice.simulate({}, SUIT_CHECKS, **options)

    assert report() == report(workers=3)
    assert report().runs != report(seed=2).runs


def test_a_run_with_no_seed_names_one_that_repeats_it():
    report = nodice.simulate(sessions=3)
    assert report == nodice.simulate(sessions=3, seed=report.seed)


def test_progress_is_reported_to_the_end():
    told = []
    nodice.simulate(sessions=100, progress=lambda *counts: told.append(counts))
    assert told == [(83, 100), (100, 100)]


@pytest.mark.parametrize(
    ("strategy", "mode", "table", "picked"),
    [
        ("cheapest", "normal", "10S 2C 5S 9H KS JD", "2C"),
        ("best", "normal", "10S 2C 5S 9H KS JD", "10S"),
        ("rewards", "normal", "10S 2C 5S 9H KS JD", "JD"),
        ("cheapest", "normal", "9H KS JD", "KS"),
        ("cheapest", "normal", "9H JD JOKER1", "JD"),
        ("cheapest", "normal", "9H 2D JOKER1", "2D"),
        ("cheapest", "advantage", "10S 2C 9H 3D", "2C 3D"),
        ("cheapest", "advantage", "10S 2C QH", "10S 2C"),
        ("cheapest", "disadvantage", "10S 2C 9H QH", "2C QH"),
    ],
)
def test_the_strategies_when_12_is_needed(strategy, mode, table, picked):
    chooser, cards = Chooser(strategy, 12, Settings(deck=54)), tuple(picked.split())
    assert chooser.pick(table.split(), len(cards), mode, random.Random(1)) == cards


def test_taking_rewards_first_scores_every_jack_and_queen():
    found = measures(strategy="rewards", rolls_per_hour=60, advantage=0, disadvantage=0)
    assert found["experience_per_hour"] == found["treasure_per_hour"] == Estimate(1, 1, 1)
    assert found["hours_per_level"].value == pytest.approx(10)


def test_a_first_card_at_random_has_the_odds_of_the_deck():
    options = {"hours": 1, "rolls_per_hour": 1, "gm_share": 0, "advantage": 0, "disadvantage": 0}
    found = measures({"deck": 52}, "random", 3_000, targets=[15], modifier=0, **options)
    # Twelve cards roll 15 or more, and four are Kings.
    assert found["player_success"].low < 16 / 52 < found["player_success"].high
    assert found["gm_success"] is None


def test_a_first_suit_check_has_its_exact_odds():
    options = {"hours": 1, "rolls_per_hour": 1, "gm_share": 0, "proficient": 1, "difficulty": 1}
    found = measures(SUIT_CHECKS, "rewards", 2_000, **options)["player_success"]
    assert found.low < 1 - nodice.check_odds(proficient=True, difficulty=1).failure < found.high


def test_a_gm_who_makes_every_roll_runs_out_after_the_starting_hand():
    found = measures(gm_share=1, advantage=0, disadvantage=0)
    assert found["gm_hand_empty"].value == pytest.approx(115 / 120)


def test_with_experience_off_there_is_never_a_level():
    found = measures({"experience": False})
    assert (found["experience_per_hour"].value, found["hours_per_level"]) == (0, None)


def test_house_rules_have_their_effect():
    def success(checks, key="player_success", **habits):
        return measures(checks, **habits)[key]

    hard = {"advantage": 0, "disadvantage": 1}
    assert success({"blind_disadvantage": True}, **hard).high < success({}, **hard).low
    kings = {"key": "success_at_cost", "targets": [30], "scenes_per_hour": 1}
    assert success({"kings_rest": True}, **kings).high < success({}, **kings).low
    assert success(SUIT_CHECKS, strategy="rewards").high < success(SUIT_CHECKS).low
    assert success(SUIT_CHECKS | {"straight": "off"}, "straights").value == 0


def test_a_long_game_is_played_as_its_sessions():
    (run,) = nodice.simulate(hours=12, sessions=1).runs
    assert (run.session_hours, run.checks["hours"]) == (6, 12)


def test_the_d20_is_exact():
    habits = {"targets": [5, 14, 30], "modifier": 3, "advantage": 0.25, "disadvantage": 0.5}
    die = icepool.Die([icepool.d20, icepool.d20.highest(2), *[icepool.d20.lowest(2)] * 2])
    expected = (die + 3 >= icepool.Die(habits["targets"])).probability(True)
    assert nodice.simulate(sessions=1, **habits).d20["player_success"].value == pytest.approx(
        expected
    )


@pytest.mark.parametrize("seed", range(12))
def test_any_legal_settings_can_be_played_every_way(seed):
    rng = random.Random(seed)
    deck = rng.choice([26, 50, 52, 54])
    most = 16 if deck == 26 else 36
    cards = {"deck": deck, "table_size": rng.choice([2, 12, most]), "starting_hand": 0}
    cards["hand_limit"] = rng.choice([0, 3, most])
    for switch in ("treasure", "experience", "blind_disadvantage", "kings_rest"):
        cards[switch] = rng.random() < 0.5
    suits = SUIT_CHECKS | {"gm_deck": rng.choice([36, 52]), "straight": "any"}
    report = nodice.simulate(
        cards,
        suits,
        strategies=STRATEGIES,
        sessions=3,
        seed=seed,
        advantage=0.3,
        disadvantage=0.3,
        gm_share=rng.choice([0, 0.1, 0.7]),
        gm_strategy=rng.choice(["cheapest", "best", "random"]),
        players=rng.choice([1, 2, 8]),
    )
    played = [(run.checks["system"], run.strategy) for run in report.runs]
    assert played == list(product(["cards-on-the-table", "suit-checks"], STRATEGIES))
    assert all(0 < run.measures["player_success"].value <= 1 for run in report.runs)


def test_intervals_hold_the_true_value_19_times_in_20():
    """The sessions here differ in length and in luck, as real ones do."""
    rng, covered = random.Random(1), 0
    for _ in range(600):
        ratio = Ratio()
        for _ in range(20):
            rolls, luck = rng.randint(10, 30), rng.uniform(0.3, 0.9)
            ratio.observe(sum(rng.random() < luck for _ in range(rolls)), rolls)
        estimate = ratio.estimate()
        covered += estimate.low < 0.6 < estimate.high
    assert 0.925 < covered / 600 < 0.975


def test_too_few_sessions_give_no_interval():
    assert asdict(measures(sessions=9)["player_success"])["low"] is None


@pytest.mark.parametrize(
    ("checks", "options"),
    [
        ({}, {"sessions": 0}),
        ({}, {"sessions": 10**9}),
        ({}, {"sessions": 10**6, "rolls_per_hour": 1_000}),
        ({}, {"strategies": ["cheating"]}),
        ({}, {"strategies": []}),
        ({}, {"gm_share": float("nan")}),
        ({}, {"advantage": 0.6, "disadvantage": 0.6}),
        ({}, {"targets": []}),
        ({}, {"workers": 0}),
        ({}, {"rols_per_hour": 20}),
        ({"table_size": 50}, {}),
        ({"system": "poker"}, {}),
        (SUIT_CHECKS | {"treasure": False}, {}),
        (None, {}),
    ],
)
def test_nonsense_is_refused(checks, options):
    with pytest.raises(nodice.Refusal):
        nodice.simulate(checks, **options)
