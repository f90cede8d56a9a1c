"""Cards that are played against creatures, or that creatures owe."""

import pytest

from tests.rules.cards_on_the_table.layout import entry, foe, gm_play, laid, play
from tests.table.game import ADA, BO, GM, only, picked

SWORD = {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d8+3"}
DEXTERITY = {"name": "Dexterity save", "kind": "save", "modifier": 3}
FIREBALL = {"label": "Fireball", "damage": "20", "save": "Dexterity", "dc": 13}


def blows(game):
    return game.view()["creatures"]["blows"]


@pytest.mark.parametrize(
    ("card", "outcome", "hits"),
    [
        ("10H", "success", True),
        ("9H", "failure", False),
        ("10S", "critical_success", True),
        ("KS", "success_at_cost", True),
        ("QS", "failure", False),
    ],
)
def test_an_attack_goes_against_an_ac_that_no_player_is_told(card, outcome, hits):
    game = laid(f"{card} 2H")
    game.act(ADA, "add_shortcut", **SWORD)
    roll = play(game, card, shortcut="Sword", against=foe(game, ac=15), target=1)
    assert picked(roll, "kind", "victim", "target", "outcome") == ("attack", "Orc", None, outcome)
    critical = outcome == "critical_success"
    assert [blow["critical"] for blow in blows(game)] == [critical] * hits


def test_only_plain_numbers_teach_the_party_an_ac():
    game = laid("7S 2S AH 10S KS QS")
    orc = foe(game, ac=15)
    for card in ("AH", "10S", "KS", "QS"):
        play(game, card, against=orc, modifier=-9 if card == "10S" else 30)
    assert entry(game, orc, BO)["armour"] == {"hits": None, "misses": None}
    play(game, "7S", against=orc)
    play(game, "2S", against=orc)
    assert entry(game, orc, BO)["armour"] == {"hits": 17, "misses": 12}


def test_a_monsters_attack_shows_the_players_its_card_but_not_its_bonus():
    game = laid(hand="9D")
    game.act(ADA, "join_fight", ac=14)
    orc = foe(game, shortcuts=[SWORD])
    whole = gm_play(game, "9D", combatant=orc, shortcut="Sword", against=ADA)
    assert picked(whole, "total", "target", "outcome") == (14, 14, "success")
    public = only("roll", game.last_events(ADA))
    assert picked(public, "modifier", "total", "outcome") == (0, None, "success")
    assert public["text"] == "Orc plays the 9 of Diamonds for Sword on Ada: 9. Hit."


def test_a_hidden_foe_cannot_be_attacked_and_only_an_attack_has_a_victim():
    game = laid()
    lurker, orc = foe(game, "Lurker", hidden=True), foe(game)
    assert game.refused(ADA, "play", cards=["2H"], against=lurker) == "no_such_combatant"
    assert game.refused(ADA, "play", cards=["2H"], against=orc, kind="save") == "not_an_attack"
    assert game.refused(ADA, "play", cards=["2H"], combatant=orc, against=orc) == "not_yours"


def test_a_roll_for_a_combatant_that_is_gone_or_anothers_is_refused():
    game = laid(hand="5D 6D")
    orc, gone = foe(game), foe(game, "Gone")
    game.act(GM, "remove_combatant", combatant=gone)
    assert game.refused(GM, "gm_play", cards=["5D"], combatant=gone) == "no_such_combatant"
    assert game.refused(ADA, "play", cards=["2H"], combatant=orc) == "not_yours"
    for fields in ({"combatants": [gone]}, {"combatant": gone, "against": orc}):
        assert game.refused(GM, "gm_play", cards=["6D"], **fields) == "no_such_combatant"


def test_bonus_dice_are_rolled_and_shown():
    game = laid("2H KS")
    game.act(ADA, "add_shortcut", name="Arcana", modifier=5, bonus_dice="1d4")
    roll = play(game, "2H", shortcut="Arcana")
    assert roll["total"] == 7 + roll["bonus"] and 1 <= roll["bonus"] <= 4
    assert f"2 + 5 + {roll['bonus']} (1d4) = {roll['total']}" in roll["text"]
    assert game.refusal(ADA, "play", cards=["KS"], bonus_dice="luck").field == "bonus_dice"


def test_each_foe_saves_by_name_and_a_player_is_called():
    game = laid("10H 2H", hand="10D 9D")
    orcs = foe(game, count=3, hp=15, shortcuts=[DEXTERITY])
    game.act(ADA, "add_shortcut", **DEXTERITY)
    game.act(GM, "use_effect", targets=[orcs, ADA], **FIREBALL)
    first, second, third = (member["id"] for member in entry(game, orcs)["members"])

    fields = {"owed": "save", "cards": ["10D", "9D"]}
    assert game.refused(GM, "gm_play", combatants=[first, first], **fields) == "same_creature_twice"
    events = game.act(GM, "gm_play", combatants=[third, first, second], **fields)
    rolls = [picked(each, "name", "total", "outcome") for each in events if each["type"] == "roll"]
    assert rolls[:2] == [("Orc 3", 13, "success"), ("Orc 1", 12, "failure")]
    assert only("drew_blind", events)
    assert {each["total"] for each in game.last_events(BO)} == {None}

    roll = play(game, "10H")
    assert picked(roll, "kind", "total", "target", "outcome") == ("save", 13, None, "success")
    assert "for Dexterity save" in roll["text"]
    assert game.refused(ADA, "play", cards=["2H"], owed="save") == "not_owed"
    game.act(GM, "roll_damage")
    hit_points = [member["hp"] for member in entry(game, orcs)["members"]]
    assert (hit_points[0], hit_points[2]) == (0, 5)


@pytest.mark.parametrize(("card", "conditions"), [("10H", ["concentrating"]), ("9H", [])])
def test_a_card_keeps_or_loses_concentration(card, conditions):
    game = laid(f"{card} 2H")
    game.act(ADA, "join_fight", hp=30)
    game.act(GM, "add_condition", targets=[ADA], name="concentrating")
    game.act(GM, "damage", targets=[ADA], amount=5)
    assert picked(play(game, card, owed="concentration"), "label", "target") == ("Constitution", 10)
    assert game.view()["initiative"]["order"][0]["conditions"] == conditions


def test_death_saves_are_the_creatures_and_end_with_healing():
    game = laid("2H 10S")
    game.act(ADA, "join_fight", hp=10)
    game.act(GM, "damage", targets=[ADA], amount=12)
    play(game, "2H", kind="death_save")
    assert game.checks()["death_saves"] == [{"player": ADA, "successes": 0, "failures": 1}]
    play(game, "10S", kind="death_save")
    assert picked(game.view()["initiative"]["order"][0], "hp", "health") == (1, "up")
    assert game.checks()["death_saves"] == []


def test_without_initiative_cards_the_die_is_rolled_and_no_jack_can_be_spent():
    game = laid(table="JS 2H", hand="5S", method="d20", initiative_cards=False)
    foe(game)
    game.act(GM, "deal_initiative")
    assert picked(game.view()["initiative"], "round", "by_cards") == (1, False)
    for seat, action, fields in (
        (ADA, "play", {"cards": ["JS"]}),
        (GM, "gm_play", {"cards": ["5S"]}),
        (GM, "call_roll", {}),
    ):
        assert game.refused(seat, action, kind="initiative", **fields) == "no_initiative_cards"


def test_switching_initiative_cards_off_in_mid_fight_rolls_for_those_who_lack_one():
    game = laid(hand="5S", method="d20")
    orc = foe(game)
    game.act(GM, "deal_initiative")
    gm_play(game, "5S", kind="initiative")
    game.act(GM, "next_turn")
    late = foe(game, "Wolf")
    game.act(GM, "change_rules", checks={"initiative_cards": False})
    assert picked(game.view()["initiative"], "round", "current") == (2, orc)
    assert entry(game, orc)["total"] == 15
    assert 1 <= entry(game, late)["total"] <= 20
