import pytest

from tests.rules.cards_on_the_table.layout import foe, laid
from tests.rules.creatures.layout import Battle
from tests.support.dice import showing
from tests.table.game import ADA, BO, GM, only, picked

SWORD = {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d6+3"}
SNEAK = {"name": "Sneak Attack", "kind": "extra", "damage": "3d6"}
MARK = {"name": "Hunter's Mark", "kind": "extra", "damage": "1d6", "gives": [{"name": "marked"}]}
BLESS = {
    "name": "Bless",
    "kind": "effect",
    "spell": 1,
    "reach": 3,
    "gives": [{"name": "blessed"}],
    "concentration": True,
}
SLOTS = [{"name": "1st", "most": 1, "slot": 1}, {"name": "2nd", "most": 2, "slot": 2}]
BITE = {"name": "Bite", "kind": "attack", "modifier": 4, "damage": "1d4"}
CLAW = BITE | {"name": "Claw"}


def prompt(game, seat):
    return game.view(seat)["prompts"][0]


def choice(turn, name):
    return next(each for each in turn["choices"] if each["name"] == name)


def take(game, seat, action, **more):
    fields = action | more
    return game.act(seat, fields.pop("type"), **fields)


def with_cards(table="2H 10S KS 9H", hand="2D 3D 4D", **ada):
    game = laid(table, hand, method="static")
    foe(game, "Ada", seat=ADA, speed=9, hp=30, ac=12, **ada)
    return game


def test_a_turn_starts_from_the_last_weapon_and_foe_and_an_extra_stays_on():
    game = with_cards(shortcuts=[BITE, SWORD, SNEAK])
    orc = foe(game, hp=99, ac=10, speed=1)
    game.act(GM, "deal_initiative")
    sword = choice(prompt(game, ADA)["turn"], "Sword")
    assert (sword["aims"]["field"], sword["cards"]) == ("against", True)
    take(game, ADA, sword["action"], against=orc, cards=["9H"])
    assert [picked(each, "on", "left") for each in prompt(game, ADA)["extras"]] == [(False, None)]
    game.act(ADA, "roll_damage", extras=["Sneak Attack"])
    game.act(GM, "next_turn"), game.act(GM, "next_turn")

    turn = prompt(game, ADA)["turn"]
    assert (turn["choices"][turn["usual"]]["name"], turn["victim"]) == ("Sword", orc)
    take(game, ADA, sword["action"], against=orc, cards=["10S"])
    rolled = take(game, ADA, prompt(game, ADA)["choices"][0]["action"])
    assert only("damage_rolled", rolled)["effects"] == ["Sneak Attack"]


def test_a_spell_shows_the_slots_that_are_left():
    game = with_cards(shortcuts=[BLESS], pools=SLOTS)
    bless = choice(game.turn(ADA), "Bless")
    assert picked(bless, "left", "slots") == (3, [1, 2])
    assert bless["aims"] == {"field": "targets", "side": "friends", "most": 3}
    take(game, ADA, bless["action"], targets=[ADA])
    assert picked(choice(game.turn(ADA), "Bless"), "left", "slots") == (2, [2])


def test_a_group_acts_member_by_member_and_a_routine_is_finished_first():
    battle = Battle()
    kit = {"shortcuts": [BITE, CLAW], "multiattack": [["Bite", "Claw", "Claw"]]}
    battle.add("Troll", count=2, speed=9, **kit)
    battle.add("Ada", speed=1, ac=40)
    battle.act(GM, "deal_initiative")

    def usual():
        turn = prompt(battle, GM)["turn"]
        return turn["name"], turn["choices"][turn["usual"]], turn["attacks_left"]

    with showing(2, 2, 2, 2):
        name, routine, left = usual()
        assert (name, routine["routine"], left) == ("Troll 1", ["Bite", "Claw", "Claw"], 3)
        take(battle, GM, routine["action"], against=ADA)
        battle.on("Troll 2", "make_roll", shortcut="Bite", against=ADA)
    name, claw, left = usual()
    assert (name, claw["name"], left) == ("Troll 2", "Claw", 2)
    assert [each["acted"] for each in prompt(battle, GM)["turn"]["fellows"]] == [True, False]


def test_the_gms_creatures_save_together_and_the_gm_can_answer_for_a_player():
    game = with_cards()
    orcs = foe(game, count=2, hp=9)
    game.act(GM, "use_effect", targets=[orcs, ADA], save="Dexterity", dc=12, damage="2")
    saves, adas = (each for each in game.view()["prompts"] if each["kind"] == "owed")
    assert (saves["names"], adas["seat"]) == (["Orc 1", "Orc 2"], ADA)
    assert game.preview(GM, saves["choices"][0]["action"])["picks"] == 2
    take(game, GM, saves["choices"][0]["action"], cards=["2D", "3D"])
    take(game, GM, adas["choices"][0]["action"], cards=["2H"])
    assert (prompt(game, GM)["kind"], game.view(BO)["prompts"]) == ("damage", [])


def test_a_preview_names_each_reason_and_how_to_drop_it():
    game = with_cards(shortcuts=[SWORD])
    orc = foe(game, ac=13)
    game.act(GM, "add_condition", targets=[orc], name="prone")
    action = choice(game.turn(ADA), "Sword")["action"] | {"against": orc}
    (roll,) = game.preview(ADA, action)["rolls"]
    assert picked(roll, "mode", "picks", "modifier", "target") == ("advantage", 2, 5, None)
    (prone,) = roll["reasons"]
    assert picked(prone, "name", "on", "counts") == ("prone", "Orc", True)

    (roll,) = game.preview(ADA, action | prone["flip"])["rolls"]
    assert (roll["picks"], roll["reasons"][0]["counts"]) == (1, False)
    assert roll["reasons"][0]["flip"] == {"effects": [], "ignore": []}


def test_a_forecast_tells_a_player_only_what_the_party_has_learnt():
    game = with_cards("2H 10S KS 9H 8H 10H", shortcuts=[SWORD])
    action = {"type": "play", "shortcut": "Sword", "against": foe(game, ac=13)}

    def outcomes():
        (roll,) = game.preview(ADA, action)["rolls"]
        return [
            {e["card"]: e["outcome"] for e in roll["forecast"]}[c] for c in ("2H", "10H", "10S")
        ]

    assert outcomes() == [None, None, "critical_success"]
    take(game, ADA, action, cards=["9H"])
    assert outcomes() == [None, "success", "critical_success"]


def test_bonus_dice_show_as_a_range():
    game = with_cards()
    game.act(GM, "add_condition", targets=[ADA], name="blessed")
    (roll,) = game.preview(ADA, {"type": "play", "kind": "save", "target": 10})["rolls"]
    ahead = {each["card"]: picked(each, "least", "most", "outcome") for each in roll["forecast"]}
    assert (ahead["2H"], ahead["9H"]) == ((3, 6, "failure"), (10, 13, "success"))


@pytest.mark.parametrize("hidden", ["hide_target", "hide_outcome"])
def test_a_hidden_target_is_in_no_preview(hidden):
    seen = []
    for target in (3, 19):
        game = with_cards()
        game.act(GM, "call_roll", players=[ADA], target=target, **{hidden: True})
        seen.append(game.preview(ADA, prompt(game, ADA)["choices"][0]["action"]))
    assert seen[0] == seen[1]


def test_a_spell_reaches_a_friend_whose_sheet_is_still_their_own_business():
    game = with_cards(shortcuts=[BLESS])
    game.act(BO, "load_character", character={"name": "Borin", "hp": 9})
    assert [each["name"] for each in game.turn(ADA)["marks"]] == ["Ada", "Bo"]
    game.act(ADA, "use_effect", shortcut="Bless", targets=[BO])
    assert game.view(BO)["creatures"]["party"][1]["conditions"] == ["blessed"]


def test_a_friend_who_is_hidden_is_aimed_at_as_one_who_is_not_in_play_yet():
    game = with_cards(shortcuts=[BLESS])
    game.act(BO, "load_character", character={"name": "Borin", "hp": 9})
    before = game.turn(ADA)["marks"], game.offers(ADA)["use_effect"]
    game.act(BO, "join_fight")
    game.act(GM, "hide", combatant=BO)
    assert (game.turn(ADA)["marks"], game.offers(ADA)["use_effect"]) == before
    told = game.act(ADA, "use_effect", shortcut="Bless", targets=[BO])
    assert "Borin" not in str([told, game.view(ADA)])
    assert game.view(BO)["creatures"]["party"][1]["conditions"] == ["blessed"]


@pytest.mark.parametrize(("ranged", "failures"), [(False, 2), (True, 1)])
def test_a_hit_on_one_whom_the_hit_before_has_felled(ranged, failures):
    game = with_cards(hand="5S 6S 7S")
    game.act(GM, "damage", targets=[ADA], amount=29)
    ogre = foe(game, hp=9, shortcuts=[BITE, CLAW | {"ranged": ranged}])
    for name, card in (("Bite", "5S"), ("Claw", "6S")):
        game.act(GM, "gm_play", combatant=ogre, shortcut=name, against=ADA, cards=[card])
    told = game.act(GM, "roll_damage")
    assert [e["critical"] for e in told if e["type"] == "damage_rolled"] == [False, not ranged]
    assert told[-1]["text"].endswith(f"Failed death saves: {failures}.")


def test_what_is_only_for_oneself_names_no_target():
    rage = {"name": "Rage", "kind": "effect", "reach": "self", "gives": [{"name": "raging"}]}
    game = with_cards(shortcuts=[rage])
    told = game.act(ADA, "use_effect", shortcut="Rage", targets=[ADA])
    assert told[0]["text"] == "Ada uses Rage."


def test_a_mark_adds_to_each_of_several_hits():
    game = with_cards("9H 10H 10S 9S", shortcuts=[SWORD, MARK, SNEAK])
    orc = foe(game, hp=99, ac=5)
    game.act(ADA, "use_effect", shortcut=MARK["name"], targets=[orc])
    for card in ("9H", "10H"):
        game.act(ADA, "play", shortcut="Sword", against=orc, cards=[card])
    told = game.act(ADA, "roll_damage", extras=[MARK["name"], SNEAK["name"]])
    assert [each["effects"] for each in told if each["type"] == "damage_rolled"] == [
        ["Hunter's Mark"],
        ["Hunter's Mark", "Sneak Attack"],
    ]


def test_a_mark_adds_to_hits_on_the_marked_alone():
    game = with_cards("9H 10H 10S 9S", shortcuts=[SWORD, MARK])
    orc, wolf = foe(game, hp=99, ac=5), foe(game, "Wolf", hp=99, ac=5)
    take(game, ADA, choice(game.turn(ADA), MARK["name"])["action"], targets=[orc])
    added = []
    for victim, card in ((orc, "9H"), (wolf, "10H")):
        game.act(ADA, "play", shortcut="Sword", against=victim, cards=[card])
        rolled = take(game, ADA, prompt(game, ADA)["choices"][0]["action"])
        added.append(only("damage_rolled", rolled)["effects"])
    assert added == [["Hunter's Mark"], []]


def test_legendary_actions_are_offered_on_others_turns_and_come_back_with_its_own():
    tail = BITE | {"name": "Tail", "takes": "legendary action", "pool": "Legendary", "cost": 2}
    battle = Battle()
    battle.add("Ada", speed=9, ac=99)
    pools = [{"name": "Legendary", "most": 3, "back": "turn"}]
    battle.add("Dragon", speed=1, shortcuts=[tail], pools=pools)
    battle.act(GM, "deal_initiative")
    take(battle, GM, prompt(battle, GM)["choices"][0]["action"], against=ADA, rolled=2)
    assert battle.view()["prompts"] == []
    battle.turns(2)
    assert prompt(battle, GM)["kind"] == "legendary"


def test_declining_a_defence_takes_no_dice():
    battle = Battle("gurps")
    battle.start("Orc", "Ada")
    battle.on("Orc", "make_roll", against=ADA, level=12, rolled=9)
    assert battle.refusal(ADA, "defend", defence="none", rolled=8).field == "rolled"
