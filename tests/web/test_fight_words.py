"""A page says who is meant: the victim of a blow, one of two groups, a player's character."""

import re
from html import unescape

import pytest

from nodice import i18n
from nodice.messages import reading_in
from nodice.table import SPECTATOR
from nodice.web import regions
from tests.rules.rolls.tables import BOW, BRUTE, D20_ADA, GURPS_ADA, ORC, fight
from tests.support.dice import showing
from tests.support.pages import scene_after
from tests.table.game import ADA, BO, GM, Game


def shown(game, seat, region):
    """The words in a region of a seat's page."""
    drawn = regions(scene_after(game.history, seat))
    html = " ".join(each for key, each in drawn.items() if key.partition("/")[0] == region)
    return " ".join(unescape(re.sub("<[^>]*>", " ", html)).split())


def texts(events):
    return [event["text"] for event in events]


def test_waiting_damage_names_its_victim_beside_another_roll_and_once_it_is_rolled():
    game = fight("dnd5e", D20_ADA, BRUTE, method="d20")
    with showing(15):
        game.act(ADA, "make_roll", shortcut="Bow", against=game.foe)
    game.act(BO, "roll_dice", dice="1d20")
    assert shown(game, ADA, "decision").startswith("Bow → Brute")
    assert shown(game, ADA, "buttons").endswith("Roll damage 1d8+3")
    assert shown(game, GM, "waiting") == "Bow → Brute Roll for Ada"

    game.act(ADA, "roll_damage")
    assert "Ada rolls damage for Bow on Brute" in shown(game, BO, "stage")


def test_healing_that_is_rolled_names_whom_it_is_for():
    game = Game()
    game.act(BO, "edit_character", hp=10)
    game.act(GM, "damage", targets=[BO], amount=5)
    game.act(ADA, "heal", targets=[BO], amount="2d4")
    assert "Ada rolls 2d4 to heal Bo" in shown(game, GM, "stage")


def test_two_groups_of_a_kind_are_told_apart():
    game = Game(players=0, initiative={"method": "d20"})
    for count in (6, 3):
        game.act(GM, "add_combatant", name="Goblin", count=count)
    assert re.findall("Goblin ..[–9]*", shown(game, GM, "order")) == ["Goblin ×6", "Goblin 7–9"]

    later = game.view()["initiative"]["order"][1]
    game.act(GM, "split_group", combatant=later["id"], count=1)
    assert "Goblin 7–8" in shown(game, GM, "order")


def test_beside_cards_a_character_fights_and_dies_under_one_name():
    game = Game()
    game.act(ADA, "edit_character", name="Thorin", hp=10, shortcuts=[BOW])

    def play(**fields):
        card = next(each for each in game.checks()["table"] if each[0] not in "AJQK")
        return texts(game.act(ADA, "play", cards=[card], **fields))

    assert play()[0].startswith("Ada plays")
    told = play(shortcut="Bow") + texts(game.act(ADA, "roll_damage"))
    game.act(GM, "damage", targets=[ADA], amount=10)
    told += play(kind="death_save")
    assert [text.split()[0] for text in told] == ["Thorin"] * 4


def test_with_dice_a_character_attacks_and_defends_under_one_name():
    game = fight("gurps", GURPS_ADA | {"name": "Thorin"}, ORC, method="static")
    assert texts(game.act(ADA, "make_roll", shortcut="Stealth"))[0].startswith("Ada rolls")
    with showing(6, 6, 4):
        told = texts(game.act(ADA, "make_roll", shortcut="Sword", against=game.foe))
    game.act(ADA, "end_turn")
    with showing(3, 3, 3):
        game.act(GM, "make_roll", shortcut="Axe", against=ADA)
    told += texts(game.act(ADA, "defend", defence="parry"))
    assert [text.split()[0] for text in told] == ["Thorin"] * 2


@pytest.mark.parametrize(("language", "limit"), [("en", "1,000,000"), ("de", "1.000.000")])
def test_a_limit_is_written_as_its_reader_writes_it(language, limit):
    refusal = Game().refusal(GM, "add_combatant", name="Tarrasque", hp=2_000_000)
    with reading_in(i18n.find(language)):
        assert limit in str(refusal)


def savage_fight():
    axe = {"name": "Axe", "kind": "attack", "level": 12, "modifier": 1, "damage": "2d6"}
    ada = {"name": "Ada", "speed": 9, "shortcuts": [axe]}
    return fight("savage-worlds", ada, {"name": "Orc"}, method="static")


def test_a_raise_is_not_called_a_critical_hit():
    game = savage_fight()
    with showing(9, 1):
        game.act(ADA, "make_roll", shortcut="Axe", against=game.foe)
    assert shown(game, ADA, "buttons").endswith("Roll damage 2d6 · With a raise")

    game.act(ADA, "roll_damage")
    assert shown(game, BO, "stage").endswith("It is a hit with a raise. Orc is hurt.")


def test_a_traits_die_is_named_in_its_readers_language():
    with reading_in(i18n.find("de")):
        assert "Axe W12+1" in shown(savage_fight(), ADA, "decision")


@pytest.mark.parametrize(
    ("setup", "backs"),
    [({}, 1), ({"checks": None}, 0)],
    ids=["beside Cards on the Table", "with a real d20"],
)
def test_only_one_who_will_get_a_card_shows_its_back(setup, backs):
    game = Game(players=0, initiative={"method": "d20"}, **setup)
    game.act(GM, "add_combatant", name="Orc")
    assert "".join(regions(scene_after(game.history, GM)).values()).count('key="back"') == backs


def test_a_tv_has_no_panel_for_a_fight_with_nobody_in_it():
    game = Game()
    assert shown(game, SPECTATOR, "fight-head") == ""
    game.act(GM, "add_combatant", name="Orc")
    assert shown(game, SPECTATOR, "fight-head") == "Fight"


def test_what_was_typed_is_quoted_as_its_reader_quotes():
    refusal = Game().refusal(GM, "add_combatant", name="Orc", ac="Wolf")
    with reading_in(i18n.find("de")):
        assert "„Wolf“ ist keine Zahl" in str(refusal)


def test_savage_worlds_has_a_parry_and_no_ac():
    game = savage_fight()
    game.act(GM, "edit_combatant", combatant=game.foe, parry=5)
    game.act(ADA, "make_roll", shortcut="Axe", against=game.foe, rolled=5)
    game.act(ADA, "roll_damage")
    assert "Orc d12+1 · Parry ≤ 6" in shown(game, ADA, "decision")


def test_the_stage_tells_what_a_soak_has_done():
    game = savage_fight()
    game.act(ADA, "edit_character", toughness=5)
    game.act(GM, "damage", targets=[ADA], amount=14)
    assert "Die – d4" in shown(game, ADA, "decision")
    game.act(ADA, "roll_owed", rolled=5)
    assert "Ada is spared 1 wound, which leaves 1." in shown(game, ADA, "stage")


def test_an_effect_on_an_attack_and_its_damage_shows_each_bonus_once():
    game = savage_fight()
    rage = {"name": "rage", "changes": [{"to": ["attack", "damage"], "add": 2}]}
    game.act(GM, "define_effect", **rage)
    game.act(GM, "add_condition", targets=[ADA], name="rage")
    assert "rage +2, +2 damage" in shown(game, ADA, "decision")
