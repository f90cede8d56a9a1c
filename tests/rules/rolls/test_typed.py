"""Dice from the box, in each game."""

import pytest

from tests.rules.rolls.tables import rolled
from tests.table.game import ADA, Game, picked

VERDICT = ("target", "outcome", "margin", "raises")
TRAIT = "{1d8!,1d6!}kh"


def typed(game, dice, faces):
    (event,) = rolled(Game(checks=None, game=game), faces, ADA, "roll_dice", dice=dice)
    return event


@pytest.mark.parametrize(
    ("game", "dice", "faces", "verdict"),
    [
        ("dnd5e", "2d6", [1, 2], (None, None, None, None)),
        ("dnd5e", "d20+5 vs 14", [9], (14, "success", 0, None)),
        ("dnd5e", "d20 vs 25", [20], (25, "failure", -5, None)),
        ("other", "d20>15", [15], (15, "failure", 0, None)),
        ("other", "d%<=40", [12], (40, "success", 28, None)),
        ("gurps", "3d6>=10", [6, 6, 6], (10, "success", 8, None)),
        ("gurps", "3d vs 14", [3, 4, 4], (14, "success", 3, None)),
        ("gurps", "3d6+2 vs 16", [1, 2, 2], (16, "success", 9, None)),
        ("savage-worlds", "d8! vs 4", [8, 4], (4, "success", 8, 2)),
        ("savage-worlds", TRAIT, [3, 6, 1], (4, "success", 3, 0)),
        ("savage-worlds", f"{TRAIT}+1 vs 6", [4, 2], (6, "failure", -1, 0)),
        ("savage-worlds", f"{TRAIT}+4", [1, 1], (4, "critical_failure", 1, 0)),
    ],
)
def test_the_game_says_what_a_test_means(game, dice, faces, verdict):
    assert picked(typed(game, dice, faces), *VERDICT) == verdict


@pytest.mark.parametrize(
    ("faces", "skill", "outcome"),
    [
        ([1, 1, 2], 3, "critical_success"),
        ([1, 2, 2], 14, "success"),
        ([1, 2, 2], 15, "critical_success"),
        ([2, 2, 2], 15, "success"),
        ([2, 2, 2], 16, "critical_success"),
        ([6, 6, 4], 16, "success"),
        ([6, 6, 5], 16, "failure"),
        ([6, 6, 5], 20, "failure"),
        ([6, 6, 5], 15, "critical_failure"),
        ([6, 6, 6], 20, "critical_failure"),
        ([5, 5, 4], 5, "failure"),
        ([5, 5, 5], 5, "critical_failure"),
    ],
)
def test_the_criticals_of_gurps(faces, skill, outcome):
    event = typed("gurps", f"3d6 vs {skill}", faces)
    assert picked(event, "outcome", "margin") == (outcome, skill - sum(faces))


def test_the_log_shows_a_roll_as_it_was_read():
    event = typed("gurps", "/r 3W vs 14-2 Stealth", [3, 4, 4])
    assert event["dice"] == "/r 3W vs 14-2 Stealth"
    assert event["text"] == "Ada rolls 3d6 vs 12 (Stealth): [3, 4, 4] = 11. Success by 1."


def test_only_gurps_takes_an_x_for_a_multiplier():
    assert typed("gurps", "1d6x6", [2])["total"] == 12
    assert Game(game="dnd5e").refused(ADA, "roll_dice", dice="1d6x6") == "bad_dice"
