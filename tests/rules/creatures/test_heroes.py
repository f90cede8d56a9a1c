"""A player's character is one creature, in a fight or out of it."""

from itertools import permutations

import pytest

from tests.rules.creatures.layout import Battle
from tests.table.game import ADA, BO, CY, GM, only

SWORD = {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d8+3"}


def entries(battle, *fields):
    order = battle.view()["initiative"]["order"]
    return [tuple(entry[field] for field in fields) for entry in order]


def shortcuts(battle, seat=ADA):
    return [each["name"] for each in battle.view(seat)["creatures"]["at_hand"]]


@pytest.mark.parametrize(
    "steps", list(permutations(["typed", "given", "party", "roster"])), ids=" ".join
)
def test_every_way_in_reaches_the_same_creature_whichever_comes_first(steps):
    battle = Battle(players=1)
    sheet = battle.sheet("Ada", hp=11, ac=15, shortcuts=[SWORD])
    for step in steps:
        if step == "typed":
            battle.act(GM, "add_combatants", combatants=[{"name": "ada", "speed": 6}])
        elif step == "given":
            battle.act(GM, "give_character", character=sheet, seat=ADA)
        elif step == "roster":
            battle.act(GM, "add_from_roster", character=sheet)
        elif "add_party" in battle.offers(GM):
            battle.act(GM, "add_party")
    assert entries(battle, "name", "seat", "speed", "hp", "ac") == [("Ada", ADA, 6, 11, 15)]
    assert shortcuts(battle) == ["Sword"]


def test_a_player_who_joins_afterwards_finds_their_combatant():
    battle = Battle()
    battle.start("Cy", hp=9)
    battle.hit("Cy", 2)
    battle.join("cy")
    battle.on("Cy", "answer_claim")
    assert entries(battle, "seat", "hp") == [(CY, 7)]
    assert "end_turn" in battle.offers(CY)


@pytest.mark.parametrize("foe", [{"seat": GM}, {"monster": "Ogre"}, {"hidden": True}, {"count": 2}])
def test_nobody_gets_a_monster_by_taking_its_name(foe):
    battle = Battle()
    battle.add("Ogre", **foe)
    battle.join("Ogre")
    assert entries(battle, "seat") == [(None,)]


@pytest.mark.parametrize("how", ["joins", "renames"])
def test_a_name_alone_gets_a_player_nothing_and_the_gm_is_asked_once(how):
    battle = Battle()
    battle.start("Count Orlo", hp=77)
    if how == "joins":
        battle.join("Count Orlo")
    else:
        battle.act(BO, "rename_seat", name="count orlo")
    seat = CY if how == "joins" else BO
    (foe,) = battle.view(seat)["initiative"]["order"]
    assert (foe["seat"], "hp" in foe, "answer_claim" in battle.offers(seat)) == (None, False, False)
    assert battle.offers(GM)["answer_claim"]["claims"] == [{"combatant": foe["id"], "seat": seat}]
    battle.on("Count Orlo", "answer_claim", give=False)
    assert entries(battle, "seat") == [(None,)]
    assert battle.refused(GM, "answer_claim", combatant=foe["id"]) == "no_claim"


def test_a_claimed_combatant_replaces_the_players_stand_in():
    battle = Battle()
    battle.start("Cy", hp=9)
    cy = battle.of("Cy", "id")
    battle.join("Cy")
    battle.act(CY, "join_fight")
    battle.act(GM, "answer_claim", combatant=cy)
    assert entries(battle, "seat", "hp") == [(CY, 9)]


def test_a_combatant_that_the_gm_has_taken_back_stays_the_gms():
    battle = Battle()
    battle.add("Ada")
    battle.on("Ada", "edit_combatant", seat=GM)
    battle.join("Cy")
    assert entries(battle, "seat") == [(None,)]


def test_wounds_and_conditions_last_through_all_but_healing():
    battle = Battle()
    battle.start("Ada", hp=20)
    battle.hit("Ada", 8)
    battle.to("Ada", "add_condition", name="poisoned")
    battle.on("Ada", "remove_combatant")
    assert battle.of("Ada", "id", "hp", seat=ADA) == (ADA, 12)
    battle.act(GM, "end_combat")
    battle.act(GM, "end_session")
    battle.act(ADA, "join_fight")
    battle.add("Ada", speed=6)
    assert entries(battle, "hp", "conditions", "speed") == [(12, ["poisoned"], 6)]


def test_a_trap_wounds_one_who_has_never_fought():
    battle = Battle()
    battle.act(GM, "give_character", character=battle.sheet("Aldith", hp=9), seat=ADA)
    battle.act(GM, "damage", targets=[ADA], amount=4)
    battle.act(GM, "add_party")
    assert entries(battle, "name", "hp") == [("Aldith", 5), ("Bo", None)]


def test_a_second_combatant_has_to_be_asked_for():
    battle = Battle()
    battle.add("Owl", seat=ADA, companion=True)
    battle.act(GM, "add_party")
    battle.add("Wolf", seat=BO)
    assert entries(battle, "name", "seat", "companion") == [
        ("Owl", ADA, True),
        ("Ada", ADA, False),
        ("Bo", BO, False),
        ("Wolf", BO, True),
    ]


def test_a_sheet_of_a_players_name_leaves_the_character_that_they_play_alone():
    battle = Battle(players=1)
    battle.act(GM, "give_character", character=battle.sheet("Aldith", hp=9), seat=ADA)
    battle.act(GM, "add_party")
    battle.act(GM, "add_from_roster", character=battle.sheet("Ada", hp=3))
    assert entries(battle, "name", "seat", "hp") == [("Aldith", ADA, 9), ("Ada", None, 3)]


def test_wounds_stay_with_a_character_that_changes_hands():
    battle = Battle()
    first, second = battle.sheet("Aldith", hp=9), battle.sheet("Brand", hp=20)
    battle.act(GM, "give_character", character=first, seat=ADA)
    battle.act(ADA, "join_fight")
    battle.hit("Aldith", 4)
    battle.act(GM, "give_character", character=second, seat=ADA)
    assert entries(battle, "name", "hp") == [("Brand", 20)]
    battle.act(GM, "give_character", character=first, seat=BO)
    battle.act(BO, "leave")
    battle.act(GM, "add_from_roster", character=first)
    assert entries(battle, "name", "seat", "hp") == [("Brand", ADA, 20), ("Aldith", None, 5)]


@pytest.mark.parametrize(("keep", "kept"), [(None, ["Sword", "Bow"]), (False, ["Bow"])])
def test_a_player_who_is_given_a_character_keeps_their_own_shortcuts(keep, kept):
    battle = Battle()
    battle.act(ADA, "add_shortcut", **SWORD)
    sheet = battle.sheet("Aldith", shortcuts=[SWORD | {"name": "Bow"}])
    battle.act(GM, "give_character", character=sheet, seat=ADA, keep_shortcuts=keep)
    assert shortcuts(battle) == kept


def test_characters_go_to_the_players_of_their_names_in_one_step():
    battle = Battle(players=3)
    sheets = [battle.sheet(name, hp=9) for name in ("ada", "Bo", "Troll")]
    assert battle.offers(GM)["give_matching"]["matches"] == [
        {"character": sheets[0], "seat": ADA},
        {"character": sheets[1], "seat": BO},
    ]
    battle.act(GM, "give_matching")
    assert [each["seat"] for each in battle.view()["roster"]] == [ADA, BO, None]
    assert "give_matching" not in battle.offers(GM)


def test_a_sheet_that_is_loaded_again_reaches_the_fight_and_keeps_wounds_and_player():
    battle = Battle()
    sheet = battle.sheet("Aldith", hp=9, ac=15)
    battle.act(GM, "give_character", character=sheet, seat=ADA)
    battle.act(ADA, "join_fight", speed=7)
    battle.hit("Aldith", 4)
    again = [{"name": "Aldith", "hp": 16, "shortcuts": [SWORD]}, {"name": "Troll"}]
    (event,) = battle.act(GM, "add_characters", characters=again, update=True)
    assert (event["updated"], len(event["characters"])) == ([sheet], 1)
    assert entries(battle, "seat", "hp", "max_hp", "ac", "speed") == [(ADA, 12, 16, None, 7)]
    assert shortcuts(battle) == ["Sword"]


def test_a_player_edits_their_own_character_and_no_other():
    battle = Battle()
    troll = battle.sheet("Troll", hp=84)
    battle.add("Ada", hp=10, speed=6)
    battle.hit("Ada", 3)
    spell = {"name": "Burst", "kind": "effect", "damage": "8d6", "save": "Dexterity", "dc": 15}
    blessed = SWORD | {"bonus_dice": "1d4"}
    edited = battle.act(ADA, "edit_character", name="Aldith", hp=12, shortcuts=[spell, blessed])
    assert only("sheet", edited)["change"] == "edited"
    assert entries(battle, "name", "hp", "max_hp", "speed") == [("Aldith", 9, 12, 6)]
    assert shortcuts(battle) == ["Burst", "Sword"]
    for other in (troll, "nothing"):
        assert battle.refused(ADA, "edit_character", character=other, hp=1) == "not_yours"
    refusal = battle.refusal(ADA, "edit_character", shortcuts=[SWORD | {"bonus_dice": "a few"}])
    assert (refusal.code, refusal.field) == ("bad_dice", "bonus_dice")


def test_foes_follow_their_sheet_and_keep_its_shortcuts_when_it_goes():
    battle = Battle()
    sheet = battle.sheet("Goblin", hp=7, shortcuts=[SWORD])
    battle.act(GM, "add_from_roster", character=sheet, count=2)
    battle.hit("Goblin 1", 2)
    battle.act(GM, "edit_character", character=sheet, hp=10)
    assert [battle.of(f"Goblin {n}", "hp") for n in (1, 2)] == [8, 10]
    battle.act(GM, "remove_character", character=sheet)
    battle.act(GM, "deal_initiative")
    assert shortcuts(battle, GM) == ["Sword"]


def test_a_player_can_enter_all_that_decides_their_place():
    battle = Battle(method="savage")
    battle.act(ADA, "join_fight", dx=12, ht=14, edges=["quick"])
    battle.on("Ada", "set_pace", ADA, initiative=2, edges=["level_headed"])
    assert entries(battle, "speed", "initiative", "edges") == [(6.5, 2, ["level_headed"])]
    assert battle.view(ADA)["creatures"]["pace"]["edges"] == ["level_headed"]


def test_one_who_is_away_is_left_out_and_comes_back_with_their_wounds():
    battle = Battle(players=3)
    battle.act(GM, "set_away", seat=CY, away=True)
    battle.act(GM, "add_party")
    battle.start("Ada", "Bo", hp=9)
    battle.hit("Ada", 4)
    battle.act(ADA, "set_away", away=True)
    assert (battle.names(), battle.current()) == (["Ada", "Bo"], "Bo")
    battle.act(GM, "deal_initiative")
    assert battle.of("Ada", "away", "dealt") == (True, False)
    battle.act(ADA, "set_away", away=False)
    assert (battle.of("Ada", "dealt", "hp"), battle.current()) == ((True, 5), "Bo")


@pytest.mark.parametrize(("on_a_sheet", "new"), [(False, None), (True, None), (True, True)])
def test_a_new_character_does_not_inherit_a_death(on_a_sheet, new):
    battle = Battle()
    if on_a_sheet:
        battle.act(GM, "give_character", character=battle.sheet("Ada", hp=9), seat=ADA)
    battle.start("Ada", hp=9)
    battle.hit("Ada", 50)
    battle.act(GM, "give_character", character=battle.sheet("Ada", hp=20), seat=ADA, new=new)
    assert entries(battle, "seat", "hp", "defeated") == [(ADA, 20, False)]


def test_a_new_character_joins_the_fight_in_which_the_old_one_died():
    battle = Battle()
    battle.start("Ada", hp=9)
    battle.hit("Ada", 50)
    told = battle.act(ADA, "load_character", character={"name": "Akra", "hp": 9}, new=True)
    assert [e["text"] for e in told if "change" in e][1:] == ["Akra joins the fight."]


@pytest.mark.parametrize("name", ["Aldith", "Aldith the Bold"])
def test_the_next_level_keeps_wounds_and_the_shortcuts_that_were_made_by_hand(name):
    battle = Battle()
    old = battle.sheet("Aldith", hp=9, shortcuts=[{"name": "Club"}])
    battle.act(GM, "give_character", character=old, seat=ADA)
    battle.act(ADA, "add_shortcut", name="Trick")
    battle.act(ADA, "join_fight")
    battle.hit("Aldith", 4)
    level = {"name": name, "hp": 16, "shortcuts": [SWORD]}
    (event,) = battle.act(GM, "add_characters", characters=[level], update=True)
    for sheet in event["characters"]:
        battle.act(GM, "give_character", character=sheet, seat=ADA, new=False)
    assert entries(battle, "name", "hp", "max_hp") == [(name, 12, 16)]
    assert shortcuts(battle) == ["Trick", "Sword"]


@pytest.mark.parametrize("by", [GM, ADA])
@pytest.mark.parametrize(
    ("new", "hp", "kept"), [(True, 16, ["Sword"]), (False, 12, ["Trick", "Sword"])]
)
def test_a_loaded_sheet_is_a_new_character_or_the_next_level_as_asked(by, new, hp, kept):
    battle = Battle()
    first = {"name": "Aldith", "hp": 9, "shortcuts": [{"name": "Club"}]}
    battle.act(ADA, "load_character", character=first)
    battle.act(ADA, "add_shortcut", name="Trick")
    battle.act(ADA, "join_fight")
    battle.hit("Aldith", 4)
    second = {"name": "Aldith", "hp": 16, "shortcuts": [SWORD]}
    if by == GM:
        battle.act(GM, "add_characters", characters=[second], update=not new, succeed=new)
    else:
        battle.act(ADA, "load_character", character=second, new=new)
    assert (entries(battle, "seat", "hp"), shortcuts(battle)) == ([(ADA, hp)], kept)
    assert len(battle.view()["roster"]) == 1 + new
