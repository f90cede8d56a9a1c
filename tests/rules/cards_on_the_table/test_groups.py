"""Several who make the same roll."""

import pytest

from tests.rules.cards_on_the_table.layout import foe, laid, play
from tests.table.game import ADA, BO, CY, GM, only


@pytest.mark.parametrize(
    ("cards", "kind", "succeeded", "outcome"),
    [
        ("9H 2H", "check", 1, "success"),
        ("9H 2H 3H", "check", 1, "failure"),
        ("KS QS 9H", "check", 2, "success"),
        ("9H 2H", "save", 1, None),
    ],
)
def test_a_call_to_several_ends_in_a_group_result(cards, kind, succeeded, outcome):
    game = laid(cards)
    seats = [ADA, BO, game.join("Cy")][: len(cards.split())]
    game.act(GM, "call_roll", players=seats, kind=kind, target=9)
    *earlier, last = (play(game, *each) for each in zip(cards.split(), seats, strict=True))
    assert [roll["group"] for roll in earlier] == [None] * len(earlier)
    assert last["group"] == {"rolled": len(seats), "succeeded": succeeded, "outcome": outcome}


def test_a_save_is_only_counted_though_its_kind_was_left_at_check():
    game = laid("9H 2H")
    game.act(GM, "call_roll", label="Dex save", target=9)
    play(game, "9H")
    assert play(game, "2H", BO)["group"] == {"rolled": 2, "succeeded": 1, "outcome": None}


def test_a_group_that_is_called_off_is_judged_by_those_who_rolled():
    game = laid("9H 2H")
    game.join("Cy")
    game.act(GM, "call_roll", target=9)
    play(game, "9H")
    play(game, "2H", BO)
    assert only("call_cancelled", game.act(GM, "cancel_call"))["text"].endswith(
        "1 of 2 succeeds. The group succeeds."
    )


def test_a_player_who_is_away_is_neither_called_nor_waited_for():
    game = laid()
    game.join("Cy")
    game.act(GM, "set_away", seat=BO, away=True)
    game.act(GM, "call_roll")
    assert [call["player"] for call in game.checks()["calls"]] == [ADA, CY]
    game.act(GM, "set_away", seat=ADA, away=True)
    assert [call["player"] for call in game.checks()["calls"]] == [CY]
    game.act(GM, "set_away", seat=CY, away=True)
    assert game.refused(GM, "call_roll") == "no_players"


def test_the_last_of_the_gms_rolls_counts_them_all_for_every_seat():
    game = laid(hand="5D")
    events = game.act(GM, "gm_play", cards=["5D"], kind="save", target=11, count=20)
    passed = sum(event.get("outcome") == "success" for event in events)
    for seat in (GM, ADA):
        assert game.last_events(seat)[-1]["group"] == {
            "rolled": 20,
            "succeeded": passed,
            "outcome": None,
        }


def test_attacks_with_no_target_are_not_counted():
    game = laid(hand="10S 5D 6D")
    rolls = game.act(GM, "gm_play", cards=["10S", "5D", "6D"], kind="attack", count=3)
    assert [roll["group"] for roll in rolls] == [None] * 3


def test_a_hidden_foe_among_those_who_save_is_not_counted_for_the_players():
    game = laid(hand="10D 2D 3D")
    foes = [foe(game, "Orc"), foe(game, "Wolf"), foe(game, "Lurker", hidden=True)]
    game.act(GM, "use_effect", targets=foes, save="Wisdom", dc=10)
    game.act(GM, "gm_play", cards=["10D", "2D", "3D"], owed="save", combatants=foes)
    assert [game.last_events(seat)[-1]["group"]["rolled"] for seat in (GM, ADA)] == [3, 2]


def test_a_groups_card_for_initiative_goes_under_its_name():
    game = laid(hand="5D", method="d20")
    orcs = foe(game, count=4)
    game.act(GM, "deal_initiative")
    events = game.act(GM, "gm_play", cards=["5D"], combatant=orcs, kind="initiative")
    assert only("roll", events)["name"] == "Orc"


def test_several_rolls_for_a_group_go_under_its_name():
    game = laid(hand="5D 6D")
    rolls = game.act(GM, "gm_play", cards=["5D", "6D"], combatant=foe(game, count=4), count=2)
    assert [roll["name"] for roll in rolls] == ["Orc", "Orc"]
