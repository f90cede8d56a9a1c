"""A game that is registered with one call is played through the library and on the pages."""

from pathlib import Path
from unittest.mock import patch

import pytest

import nodice
from nodice.rules.games.registry import GAMES, register
from nodice.web import regions
from nodice.web.campaign.start import StartPage
from tests.hard_luck.game import HardLuck
from tests.support.pages import scene_after, unfolded
from tests.table.game import ADA, GM, Game, only, picked

FIST = {"name": "Fist", "kind": "attack", "modifier": 1, "damage": "7"}
THUG = {"name": "Thug", "hp": 20, "ac": 9, "numbers": {"grit": 2}}


@pytest.fixture(autouse=True)
def _registered():
    with patch.dict(GAMES):
        register(HardLuck())
        yield


@pytest.fixture
def game():
    game = Game(game="hard-luck", checks=None)
    game.act(ADA, "edit_character", hp=10, numbers={"grit": 3, "luck": 1}, shortcuts=[FIST])
    game.act(GM, "add_combatants", combatants=[THUG])
    game.act(GM, "deal_initiative")
    return game


def html(scene):
    return "".join(regions(scene).values())


def test_nothing_in_the_source_knows_it():
    texts = [path.read_bytes().lower() for path in Path(nodice.__file__).parent.rglob("*.py")]
    assert not any(name in text for text in texts for name in (b"hard-luck", b"hard_luck"))


def test_its_dice_number_wounds_and_effect_all_count():
    table = nodice.Table(game="hard-luck", checks=None)
    gm, ada = table.gm, table.join("Ada")
    ada.act("add_shortcut", **FIST)
    gm.act("add_combatants", combatants=[THUG])
    (thug,) = (each["id"] for each in gm.view["initiative"]["order"])

    attack = only("dice", ada.act("make_roll", shortcut="Fist", against=thug, rolled=12))
    assert picked(attack, "dice", "total", "outcome") == ("2d6+1", 13, "critical_success")
    hurt = only("damage", gm.act("damage", targets=[thug], amount=7))
    assert picked(hurt, "taken", "hp") == (5, 15)
    climb = only("dice", gm.act("make_roll", combatant=thug, target=7, rolled=8))
    assert picked(climb, "total", "outcome", "effects") == (6, "failure", ["rattled"])


def test_the_start_page_offers_it():
    page = StartPage([], needs="nothing").drawn()
    assert page.index("Hard Luck") < page.index("Anything else")
    assert 'data-game="hard-luck"' in page


def test_the_pages_have_its_number_and_its_effect(game):
    assert 'name="numbers.grit" value="3"' in html(unfolded(game.history, ADA))
    gms = html(unfolded(game.history, GM))
    assert 'name="numbers.grit" value="2"' in gms
    assert "rattled" in gms
    assert "4 to 12" not in gms


def test_a_shortcut_has_a_form(game):
    scene = scene_after(game.history, ADA, {"character": "", "shortcut": "Fist"})
    assert 'id="shortcut-form"' in html(scene)


@pytest.mark.parametrize(
    ("edit", "numbers"),
    [
        ({"numbers": {"grit": "4"}}, {"grit": 4, "luck": 1}),
        ({"clear": ["numbers.grit"]}, {"luck": 1}),
        ({"clear": ["numbers"]}, {}),
    ],
)
def test_an_edit_of_one_number_leaves_the_others(game, edit, numbers):
    game.act(ADA, "edit_character", **edit)
    assert game.view(ADA)["character"]["numbers"] == numbers


def test_edits_cannot_pile_up_more_numbers_than_a_sheet_holds(game):
    more = {f"n{each}": 1 for each in range(39)}
    assert game.refusal(ADA, "edit_character", numbers=more).field == "numbers"
