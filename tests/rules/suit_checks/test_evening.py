"""Several players in turn, those who are away, notes, and rules that change."""

from tests.rules.suit_checks.layout import call, check, flip, laid, shown
from tests.table.game import ADA, BO, CY, DI, GM, only, picked


def open_check(game):
    return picked(game.checks()["check"], "player", "then")


def journal(game):
    return [
        each.data["text"] for step in game.history for each in step.events if each.event.journal
    ]


def test_several_are_called_one_after_another_and_summed_up():
    game = laid("9H 6H KH 6D", "10S 9S", "7C", "9D")
    call(game, ADA, "charisma", difficulty=1, then=[BO, ADA, CY])
    assert flip(game)["outcome"] == "tie"
    assert open_check(game) == (ADA, [BO, CY])
    flip(game)
    assert picked(game.checks()["check"], "player", "skill", "difficulty", "ties") == (
        BO,
        "charisma",
        1,
        0,
    )
    flip(game)
    assert only("group_checked", game.act(CY, "flip"))["text"] == "Checks passed: 2 of 3."
    assert game.checks()["check"] is None


def test_one_of_several_is_skipped_or_all_are_called_off():
    game = laid()
    call(game, ADA, then=[BO, CY, DI])
    game.act(GM, "cancel_check", skip=True)
    game.act(GM, "remove_seat", seat=CY)
    assert open_check(game) == (BO, [DI])
    game.act(GM, "cancel_check")
    assert game.checks()["check"] is None


def test_the_away_are_not_called_and_not_waited_for():
    game = laid("AH AD", "6S 7S", "| | KC", "| | KD")
    game.act(GM, "set_away", seat=DI, away=True)
    assert game.refused(GM, "call_check", player=DI) == "player_away"
    call(game, DI, then=[CY, ADA, BO])
    assert open_check(game) == (CY, [ADA, BO])
    game.act(CY, "spend", card="KD")
    game.act(GM, "set_away", seat=CY, away=True)
    assert (open_check(game), game.checks()["reordering"]) == ((ADA, [BO]), None)

    only("check_paused", game.act(GM, "flip"))
    assert only("check", game.act(GM, "set_away", seat=BO, away=True))["outcome"] == "failure"
    assert check(game, ADA)["outcome"] == "failure"


def test_the_pause_ends_when_the_last_of_several_with_a_king_is_away():
    game = laid("AH", "6S", "| | KC", di="| | KH")
    call(game, ADA)
    only("check_paused", game.act(GM, "flip"))
    game.act(BO, "set_away")
    assert game.checks()["check"]["phase"] == "after"
    assert only("check", game.act(DI, "set_away"))["outcome"] == "failure"


def test_the_view_says_who_could_help():
    game = laid("AH", "6S | | QS KS", "| | JC QC", "| | KD", "| | KH JH")
    call(game, ADA)
    assert game.checks(ADA)["check"]["helpers"] == {BO: ["QC"], CY: ["KD"], DI: ["KH"]}
    game.act(GM, "flip")
    assert game.checks(ADA)["check"]["helpers"] == {DI: ["KH"]}


def test_a_straight_names_its_four_cards_until_the_next_call():
    game = laid("9H", "6S", "| 7C", "| 8D", "| 6H")
    run = [(top["seat"], top["card"]) for top in check(game, ADA)["run"]]
    assert run == [(ADA, "6S"), (BO, "7C"), (CY, "8D"), (GM, "9H")]
    assert len(game.checks(BO)["straight"]) == 4
    call(game, BO)
    assert game.checks(BO)["straight"] == []


def test_raised_stakes_are_noted_and_go_with_the_result():
    game = laid("9H 6H", "9S 10S")
    assert game.refused(GM, "note_stakes", stakes="The rope") == "no_check"
    check(game, ADA)
    game.act(GM, "note_stakes", stakes="The rope may snap")
    assert game.checks(BO)["check"]["stakes"] == "The rope may snap"
    assert flip(game)["text"].endswith("Success. At stake: “The rope may snap”")


def test_an_ace_and_its_catch_go_into_the_journal():
    game = laid("6H 7H", "AS", "10C")
    check(game, ADA, "dexterity", then=[BO])
    flip(game)
    assert game.refused(GM, "note_catch", player=BO, catch="Nothing") == "no_catch"
    game.act(GM, "note_catch", catch="The guard wakes")
    assert journal(game) == [
        "Ada turns the Ace of Spades, the GM the 6 of Hearts: 14 against 6. Success, with a catch.",
        "The catch of Ada's Ace on Dexterity: “The guard wakes”",
    ]
    assert "note_catch" not in game.offers(GM)


def test_names_and_straights_change_at_once_and_pictures_outlast_a_session():
    game = laid(ada="| 7S | KS")
    game.act(GM, "change_rules", checks={"suit_names": "swiss", "straight": "off"})
    game.act(GM, "end_session")
    assert picked(game.checks()["settings"], "suit_names", "straight") == ("swiss", "off")
    assert (shown(game, ADA), shown(game, ADA, "held")) == ("7S", "KS")
