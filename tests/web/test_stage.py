"""The stage tells what matters most of an action."""

import re

import pytest

from nodice.web import regions
from tests.rules.cards_on_the_table.layout import foe, laid
from tests.rules.rolls.tables import CLUB, d20_fight, entry, rolled
from tests.support.pages import scene_after
from tests.table.game import ADA, BO, GM, Game
from tests.web.test_fight_words import shown


def html(game, seat, region="stage"):
    drawn = regions(scene_after(game.history, seat))
    return "".join(each for key, each in drawn.items() if key.partition("/")[0] == region)


def headline(game, seat):
    found = re.search(r'class="headline[^"]*">(.*?)</p>', html(game, seat), re.S)
    return re.sub("<[^>]*>", "", found[1]).strip()


def tone(game, seat):
    return re.search(r'class="result ?([^"]*)"', html(game, seat))[1]


def number_cards(game, place="table"):
    return [card for card in game.checks()[place] if card[0] not in "AJQK"]


def test_a_foes_fall_comes_before_the_damage():
    game = d20_fight(hp=5)
    rolled(game, [15], ADA, "make_roll", shortcut="Bow", against=game.foe)
    rolled(game, [8], ADA, "roll_damage")
    for seat in (ADA, BO, GM):
        assert headline(game, seat) == "Brute is defeated"
        assert "= 11 piercing" in shown(game, seat, "stage")


@pytest.mark.parametrize(
    ("amount", "told"), [(19, "19 damage"), (20, "Ada is dying"), (40, "Ada is dead")]
)
def test_a_hero_who_falls(amount, told):
    game = d20_fight()
    game.act(GM, "damage", targets=[ADA], amount=amount)
    assert headline(game, BO) == told


def test_a_group_that_falls_is_counted_by_its_members():
    game = d20_fight(count=3)
    game.act(GM, "damage", targets=[game.foe], amount=99)
    assert headline(game, BO) == "Brute 1 and 2 more are defeated"


def test_a_hidden_foes_fall_is_the_gms_secret():
    game = d20_fight(hidden=True)
    game.act(GM, "damage", targets=[game.foe], amount=99)
    assert (headline(game, GM), tone(game, GM)) == ("Brute is defeated", "grave secret")
    assert "Brute" not in html(game, BO)


def test_a_condition_immunity_a_reveal_and_a_rest():
    game = d20_fight(hidden=True, condition_immunities=["poisoned"])
    game.act(GM, "hide", combatant=game.foe, hidden=False)
    assert shown(game, BO, "stage") == "Brute Brute appears."
    game.act(GM, "add_condition", targets=[ADA], name="exhausted 2")
    assert shown(game, BO, "stage") == "exhausted 2 Ada is now exhausted 2."
    assert "exhausted 2" in shown(game, BO, "order")
    game.act(GM, "add_condition", targets=[game.foe], name="poisoned")
    assert headline(game, GM) == "Immune"
    assert "mmune" not in html(game, BO)
    game.act(GM, "rest", kind="long")
    assert headline(game, BO) == "Long rest"


def test_regeneration_is_told_with_the_turn_to_the_gm_alone():
    game = d20_fight(traits=[{"name": "Regeneration", "level": 10}])
    game.act(GM, "damage", targets=[game.foe], amount=19)
    game.act(ADA, "end_turn")
    assert re.search("Brute has the turn Brute regains 10 HP", shown(game, GM, "stage"))
    assert re.search(r'class="secret"> *(<bdi>)?Brute', html(game, GM))
    assert shown(game, BO, "stage") == "Round 1 Brute has the turn"


def test_an_override():
    game = Game()
    game.act(GM, "shuffle_unseen")
    assert headline(game, ADA) == "Override"


def test_a_group_fails_though_its_last_member_succeeds_with_dice():
    game = Game(players=3, checks=None, game="dnd5e")
    game.act(GM, "call_dice", label="Stealth", target=10)
    rolled(game, [2], "p3", "answer_dice")
    game.act(GM, "undo")
    for seat, face in ((BO, 3), ("p3", 2), (ADA, 19)):
        rolled(game, [face], seat, "answer_dice")
    assert (headline(game, BO), tone(game, BO)) == ("The group fails", "failure")
    assert "Succeeded: Ada. Failed: Bo and Cy." in shown(game, BO, "stage")


def test_a_group_fails_though_its_last_member_succeeds_with_cards():
    game = Game(players=3)
    game.act(GM, "call_roll", label="Stealth", target=30)
    for seat, modifier in ((BO, 0), ("p3", 0), (ADA, 30)):
        game.act(seat, "play", cards=number_cards(game)[:1], modifier=modifier)
    assert (headline(game, BO), tone(game, BO)) == ("The group fails", "failure")
    assert "Succeeded: Ada. Failed: Bo and Cy." in shown(game, BO, "stage")


def test_saves_go_by_name():
    game = d20_fight(count=2)
    game.act(ADA, "use_effect", shortcut="Fireball", targets=[game.foe])
    rolled(game, [18, 3], GM, "roll_owed")
    assert "Brute 1 : 18 Success by 4 Brute 2 : 3 Failure by 11" in shown(game, BO, "stage")


def test_the_effects_that_counted_are_named_beside_the_cards():
    game = Game()
    game.act(GM, "add_condition", targets=[ADA], name="poisoned")
    game.act(ADA, "play", cards=number_cards(game)[:2])
    assert "Counted: poisoned." in shown(game, BO, "stage")


def test_a_contest_shows_the_gm_their_card_and_then_whose_each_is():
    game = Game()
    game.act(GM, "contest", player=ADA, cards=game.checks()["hand"][:1])
    assert 'class="cards secret"' in html(game, GM)
    assert 'class="card' not in html(game, ADA)
    game.act(ADA, "play", cards=number_cards(game)[:1])
    assert re.findall("<figcaption><bdi>(.*?)<", html(game, BO)) == ["Ada", "GM"]


def test_a_groups_row_shows_who_has_acted():
    game = d20_fight(count=3)
    game.act(ADA, "end_turn")
    first = entry(game, "Brute")["members"][0]["id"]
    rolled(game, [1], GM, "make_roll", combatant=first, shortcut=CLUB["name"], against=ADA)
    assert "#1 ✓ 59 #2 59 #3 59" in shown(game, GM, "order")


def test_several_attacks_are_all_named_and_their_damage_has_what_an_effect_adds():
    game = laid("2H 10S KS 9H", "5S 6S 7S", method="static")
    foe(game, "Ada", seat=ADA, hp=30, ac=12)
    bite = {"name": "Bite", "kind": "attack", "modifier": 4, "damage": "1d4"}
    ogre = foe(game, hp=9, shortcuts=[bite, bite | {"name": "Claw"}])
    game.act(GM, "add_condition", targets=[ogre], name="raging")
    for name, card in (("Bite", "5S"), ("Claw", "6S")):
        game.act(GM, "gm_play", combatant=ogre, shortcut=name, against=ADA, cards=[card])
    assert "Bite, Claw → Ada" in shown(game, GM, "decision")
    assert "1d4 + 1d4 + 2 + 2" in shown(game, GM, "buttons")
