"""Characters, shortcuts, encounters and the other dice."""

from nodice import Table
from nodice.character import Shortcut
from nodice.limits import MAX_COMBATANTS
from tests.table.game import ADA, BO, GM, Game, only, picked
from tests.table.random_play import plain

SWORD = {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d8+3"}


def with_roster():
    game = Game()
    characters = [{"name": "Aldith", "speed": 6, "hp": 12, "shortcuts": [SWORD]}, {"name": "Troll"}]
    added = only("characters_added", game.act(GM, "add_characters", characters=characters))
    return game, *added["characters"]


def fighting(game, *fields):
    return [picked(each, *fields) for each in game.view()["initiative"]["order"]]


def test_a_player_sees_only_the_character_that_they_were_given():
    game, aldith, troll = with_roster()
    game.act(GM, "give_character", character=aldith, seat=ADA)
    assert game.view(ADA)["character"]["shortcuts"] == [plain(Shortcut(**SWORD))]
    assert "Troll" not in str([game.view(ADA), game.log(ADA)])
    assert "Aldith" not in str([game.view(BO), game.log(BO)])
    game.act(GM, "give_character", character=troll, seat=ADA)
    assert [entry["seat"] for entry in game.view()["roster"]] == [None, ADA]


def test_the_party_joins_a_fight_as_their_characters():
    game, aldith, troll = with_roster()
    game.act(GM, "give_character", character=aldith, seat=ADA)
    game.act(GM, "add_party")
    game.act(GM, "add_from_roster", character=troll, count=2, hidden=True)
    assert fighting(game, "name", "seat", "speed", "count") == [
        ("Aldith", ADA, 6, 1),
        ("Bo", BO, 5, 1),
        ("Troll", None, 5, 2),
    ]
    assert game.refused(GM, "add_party") == "party_present"
    assert game.refused(ADA, "join_fight") == "already_fighting"


def test_a_typed_combatant_with_a_players_name_is_theirs():
    game = Game()
    game.act(GM, "add_combatants", combatants=[{"name": "ada"}, {"name": "Ada"}, {"name": "Orc"}])
    assert fighting(game, "seat") == [(ADA,), (None,)]


def test_a_fight_has_a_limit():
    game = Game(checks=None)
    game.act(GM, "add_combatants", combatants=[{"name": "Rat"}] * MAX_COMBATANTS)
    assert game.refused(GM, "add_combatant", name="Rat") == "fight_full"


def test_a_player_keeps_shortcuts_by_name():
    game = Game()
    game.act(ADA, "add_shortcut", **SWORD)
    game.act(ADA, "add_shortcut", **SWORD | {"modifier": "+6"})
    assert game.view(ADA)["character"]["shortcuts"] == [plain(Shortcut(**SWORD | {"modifier": 6}))]
    assert game.refused(ADA, "add_shortcut", name="Bow", damage="lots") == "bad_dice"
    assert game.refused(ADA, "remove_shortcut", name="Bow") == "no_such_shortcut"
    game.act(ADA, "remove_shortcut", name="Sword")
    assert game.view(ADA)["character"]["shortcuts"] == []


def test_an_encounter_brings_back_the_foes_unwounded():
    game = Game()
    game.act(ADA, "join_fight", speed="5,25")
    orc = only("combatant", game.act(GM, "add_combatant", name="Orc", hp=9))["combatant"]
    game.act(GM, "change_hp", combatant=orc, amount=-4)
    game.act(GM, "save_encounter", name="Gate")
    game.act(GM, "remove_foes")
    game.act(GM, "load_encounter", name="Gate")
    assert fighting(game, "name", "speed", "hp") == [("Ada", 5.25, None), ("Orc", 5, 9)]
    assert "Gate" not in str([game.view(ADA), game.log(ADA)])
    game.act(GM, "delete_encounter", name="Gate")
    assert game.refused(GM, "load_encounter", name="Gate") == "no_such_encounter"


def test_a_saved_foe_keeps_its_attacks_when_its_sheet_leaves_the_roster():
    game, aldith, _ = with_roster()
    game.act(GM, "add_from_roster", character=aldith)
    game.act(GM, "save_encounter", name="Duel")
    game.act(GM, "remove_foes")
    game.act(GM, "remove_character", character=aldith)
    game.act(GM, "load_encounter", name="Duel")
    [kit] = game.view()["creatures"]["kits"].values()
    assert [(each["name"], each["damage"]) for each in kit] == [("Sword", "1d8+3")]


def test_undo_restores_the_roster():
    game, aldith, _ = with_roster()
    game.act(GM, "remove_character", character=aldith)
    assert game.refused(GM, "add_from_roster", character=aldith) == "no_such_character"
    game.act(GM, "undo")
    assert [entry["name"] for entry in game.view()["roster"]] == ["Aldith", "Troll"]


def test_dice_show_their_working_and_a_secret_roll_is_shared_with_the_gm_alone():
    game = Game()
    rolled = only("dice", game.act(ADA, "roll_dice", dice="3d1kh2+4", label="luck", secret=True))
    assert rolled["text"] == "Ada rolls 3d1kh2+4 (luck): [1, 1, (1)] + 4 = 6. This roll is secret."
    assert (game.last_events(GM), game.last_events(BO)) == ([rolled], [])


def test_a_full_fight_offers_no_way_in():
    table = Table(checks=None)
    gm, ada = table.gm, table.join("Ada")
    gm.act("add_characters", characters=[{"name": "Troll"}])
    gm.act("add_combatants", combatants=[{"name": "Orc"}] * MAX_COMBATANTS)
    gm.act("save_encounter", name="Horde")
    offered = {offer["type"] for seat in (gm, ada) for offer in seat.view["offers"]}
    ways_in = {"add_combatant", "add_combatants", "add_party", "add_from_roster", "join_fight"}
    assert offered & {*ways_in, "load_encounter", "remove_foes"} == {"remove_foes"}
