import pytest

from tests.rules.creatures.layout import Battle, texts
from tests.table.game import ADA, GM, only


def victim(hp=12, **fields):
    battle = Battle("gurps")
    battle.start("Orc", "Ada", hp=hp, **fields)
    return battle


@pytest.mark.parametrize(
    ("amount", "kind", "dr", "hit", "injury"),
    [
        (7, "cut", 2, {}, 7),
        (3, "pi-", 2, {}, 1),
        (9, "imp", 5, {"divisor": 2}, 14),
        ("9(2) imp", None, 5, {}, 14),
        (2, "pi-", 2, {}, 0),
        ("1d-6", "imp", 0, {}, 2),
        ("1d-6x3", "burning", 0, {}, 3),
        ("1d-6 [imp]", None, 0, {}, 2),
        ("1d-6", "cr", 0, {}, 0),
        (0, "imp", 0, {}, 0),
        (5, "pi+", 0, {}, 7),
        (5, "pi++", 0, {}, 10),
        (5, "cr", 0, {"divisor": 0.5}, 4),
        (10, "cr", 0, {"divisor": 0.2}, 9),
        (35, "cr", 3, {"divisor": 0.1}, 5),
        (7, "cut", 2, {"dr": 4, "multiplier": 4}, 12),
    ],
)
def test_dr_comes_off_and_the_rest_is_multiplied(amount, kind, dr, hit, injury):
    assert only("damage", victim(dr=dr).hit("Ada", amount, kind, **hit))["taken"] == injury


def test_the_log_shows_the_working_the_shock_and_what_is_due():
    assert texts(victim(dr=2).hit("Ada", 7, "cut")) == [
        "Ada takes 7 damage (7 cut, 5 after DR 2, 7 at ×1.5). Now at 5 of 12 HP. Shock: −4."
        " Now due: HT roll for a major wound."
    ]


def test_fatigue_is_a_pool_of_its_own():
    battle = victim(fp=10)
    battle.hit("Ada", 7, "fat")
    assert battle.of("Ada", "hp", "fp", "shock") == (12, 3, 0)
    battle.heal("Ada", 9, fatigue=True)
    assert battle.of("Ada", "fp") == 10


@pytest.mark.parametrize(
    ("hp", "injury", "shock"), [(12, 3, 3), (19, 9, 4), (20, 5, 2), (39, 2, 0)]
)
def test_shock_goes_by_the_injury(hp, injury, shock):
    battle = victim(hp)
    battle.hit("Ada", injury)
    assert battle.of("Ada", "shock") == shock


def test_shock_lasts_to_the_end_of_the_victims_next_turn():
    battle = victim()
    battle.hit("Ada", 2)
    battle.turns()
    battle.hit("Ada", 1)
    seen = []
    for _ in range(4):
        seen.append(battle.of("Ada", "shock"))
        battle.turns()
    assert seen == [3, 1, 1, 0]


@pytest.mark.parametrize(
    ("injury", "health", "owed"),
    [
        (6, "up", []),
        (8, "up", ["major_wound"]),
        (9, "reeling", ["major_wound"]),
        (12, "collapsing", ["major_wound"]),
        (24, "collapsing", ["major_wound", "death"]),
        (71, "collapsing", ["major_wound", *["death"] * 4]),
        (72, "dead", []),
    ],
)
def test_health_and_the_rolls_that_an_injury_calls_for(injury, health, owed):
    battle = victim(ht=11)
    battle.hit("Ada", injury)
    assert battle.of("Ada", "hp", "health") == (12 - injury, health)
    assert battle.owed("reason", "level", seat=ADA) == [(reason, 11) for reason in owed]


def test_one_who_is_collapsing_rolls_each_turn_until_it_is_healed():
    battle = victim()
    battle.on("Ada", "change_hp", amount=-37)
    battle.turns()
    assert battle.owed("reason", "modifier") == [("consciousness", -2)]
    battle.settle("Ada", "consciousness", True)
    assert battle.of("Ada", "health", "defeated", "conditions") == ("collapsing", False, [])
    battle.turns(2)
    assert len(battle.owed("reason")) == 1
    battle.heal("Ada", 26)
    assert battle.owed("reason") == []


def test_players_are_told_nothing_of_a_foes_shock_or_rolls():
    battle = victim(dr=1)
    battle.hit("Orc", 11)
    assert texts(battle.last_events(ADA)) == ["Orc is bloodied."]
    assert (battle.of("Orc", "health", seat=ADA), battle.owed("reason", seat=ADA)) == ("up", [])
    battle.settle("Orc", "major_wound", True)
    assert battle.last_events(ADA) == []


@pytest.mark.parametrize("game", ["other", "savage-worlds"])
def test_elsewhere_hit_points_are_a_plain_counter(game):
    battle = Battle(game)
    battle.start("Orc", hp=5, dr=3, resistances=["fire"])
    battle.hit("Orc", 40, "fire")
    assert battle.of("Orc", "hp", "health", "defeated", "shock") == (-35, "up", False, 0)


def test_another_game_reads_the_same_wounds_by_its_own_rules():
    battle = victim()
    battle.hit("Ada", 20)
    battle.act(GM, "change_rules", game="dnd5e")
    assert (battle.of("Ada", "hp", "health"), battle.owed("reason")) == ((0, "dying"), [])
    battle.act(GM, "change_rules", game="gurps")
    assert battle.of("Ada", "hp", "health") == (-8, "collapsing")
