import pytest

from nodice import i18n
from nodice.messages import reading_in
from tests.rules.rolls.tables import d20_fight, gurps_fight, rolled
from tests.table.game import ADA, BO, CY, GM, only, picked

NINE, ELEVEN, FIFTEEN = [3, 3, 3], [3, 4, 4], [5, 5, 5]


def test_a_call_to_all_ends_in_a_group_result():
    table = gurps_fight()
    table.act(GM, "call_dice", label="stealth", modifier=-2)
    assert table.view(ADA)["rolls"]["call"]["shortcut"]["level"] == 12
    assert rolled(table, NINE, ADA, "answer_dice")[0]["target"] == 10
    assert table.refused(ADA, "answer_dice") == "no_call"
    assert table.refusal(BO, "answer_dice").field == "level"
    group = only("dice_group", rolled(table, FIFTEEN, BO, "answer_dice", level=10))
    assert group["text"] == "1 of 2 succeeds. The group succeeds."
    assert table.view()["rolls"]["call"] is None


@pytest.mark.parametrize("call", [{"kind": "save", "label": "Dex"}, {"label": "Dexterity save"}])
def test_the_saves_of_several_are_only_counted(call):
    table = d20_fight()
    table.act(GM, "call_dice", target=12, **call)
    rolled(table, [15], ADA, "answer_dice")
    group = only("dice_group", rolled(table, [3], BO, "answer_dice"))
    assert picked(group, "success", "text") == (None, "1 of 2 succeeds.")


def test_a_call_to_a_table_whose_players_are_all_away_says_so():
    table = d20_fight()
    for seat in (ADA, BO):
        table.act(seat, "set_away")
    assert table.refusal(GM, "call_dice").detail == "Every player is away tonight."


def test_a_save_is_answered_with_the_save_and_named_as_one():
    table = d20_fight()
    (called,) = table.act(GM, "call_dice", label="Dex", kind="save", target=12, players=[ADA])
    assert called["text"] == "The GM asks Ada to roll Dexterity save. The target is 12."
    assert rolled(table, [8], ADA, "answer_dice")[0]["outcome"] == "success"


def test_the_terms_of_a_call_are_in_each_readers_language():
    table = d20_fight()
    assert "The target is 12." in table.act(GM, "call_dice", target=12)[0]["text"]
    with reading_in(i18n.find("de")):
        assert "Der Zielwert ist 12." in table.last_events(ADA)[0]["text"]


def test_a_hidden_outcome_reaches_only_the_gm():
    def told(target):
        table = d20_fight()
        table.act(GM, "call_dice", label="Stealth", target=target, hide_outcome=True)
        rolled(table, [10], ADA, "answer_dice")
        waiting = table.view(BO)["rolls"]
        rolled(table, [10], BO, "answer_dice")
        return only("dice_group", table.last_events(GM))["success"], table.log(ADA), waiting

    (easy, *seen), (hard, *also_seen) = told(5), told(25)
    assert (easy, hard, seen) == (True, False, also_seen)


def test_a_secret_call_is_rolled_at_once_and_no_player_hears_of_it():
    table = gurps_fight()
    before = table.view(ADA)["rolls"]
    assert "Bo" in table.refusal(GM, "call_dice", label="Per", secret=True).detail
    events = rolled(table, ELEVEN * 2, GM, "call_dice", label="Per", secret=True, level=10)
    assert [picked(each, "name", "margin") for each in events[:2]] == [("Ada", 2), ("Bo", -1)]
    assert (table.last_events(ADA), table.view(ADA)["rolls"]) == ([], before)


@pytest.mark.parametrize(
    ("guard", "guards_dice", "adas_dice", "winner"),
    [
        (10, NINE, NINE, ADA),
        (14, ELEVEN, NINE, None),
        (16, ELEVEN, NINE, GM),
        (6, FIFTEEN, FIFTEEN, ADA),
        # The guard fails with a better margin than Ada's success.
        (20, [6, 6, 5], ELEVEN, ADA),
    ],
)
def test_a_quick_contest(guard, guards_dice, adas_dice, winner):
    table = gurps_fight()
    rolled(table, guards_dice, GM, "call_dice", label="Stealth", players=[ADA], opponent=guard)
    assert [each["type"] for each in table.last_events(ADA)] == ["dice_called"]
    assert only("dice_contest", rolled(table, adas_dice, ADA, "answer_dice"))["winner"] == winner


def test_a_contest_between_two_players():
    table = d20_fight()
    assert table.refused(GM, "call_dice", contest=True, players=[ADA]) == "bad_contest"
    table.act(GM, "call_dice", contest=True, label="Dexterity")
    rolled(table, [10], ADA, "answer_dice")
    assert only("dice_contest", rolled(table, [11], BO, "answer_dice"))["winner"] == ADA


def test_those_who_are_away_are_neither_called_nor_waited_for():
    table = d20_fight()
    table.join("Cy")
    table.join("Di")
    table.act(GM, "set_away", seat=CY, away=True)
    assert CY not in table.act(GM, "call_dice", target=10)[0]["players"]
    for seat in (ADA, BO):
        rolled(table, [3], seat, "answer_dice")
    assert not only("dice_group", table.act(GM, "set_away", seat="p4", away=True))["success"]


def test_an_answer_never_lands_on_a_later_call():
    table = d20_fight()
    table.act(GM, "call_dice", label="Stealth")
    seen = table.state.version
    rolled(table, [3], BO, "answer_dice", seen=seen)
    rolled(table, [3], GM, "roll_dice", dice="d6")
    table.act(GM, "call_dice", label="Stealth")
    assert table.refused(ADA, "answer_dice", seen=seen) == "too_late"
    assert table.refused(GM, "end_dice_call", seen=seen) == "too_late"
