"""A change to a fight costs a page only what it changes."""

from unittest.mock import patch

from nodice.rules.views.roster import RosterEntry
from nodice.table import Views
from nodice.web import OpenPage, Scene
from tests.table.game import GM, Game


def test_a_turn_sends_two_rows_and_leaves_an_open_roster_alone():
    game = Game(checks=None)
    game.act(GM, "add_characters", characters=[{"name": f"Elf {n}"} for n in range(30)])
    game.act(GM, "add_combatants", combatants=[{"name": f"Orc {n}"} for n in range(30)])
    game.act(GM, "deal_initiative")
    page = OpenPage()

    def sent():
        scene = Scene("table", Views(game.state).of(GM), [], {"roster": ""})
        return [key.partition("/")[0] for key in page.changes(scene).regions]

    first = sent()
    assert (first.count("order"), first.count("characters"), first.count("combatant")) == (
        30,
        30,
        0,
    )
    game.act(GM, "next_turn")
    with patch.multiple(RosterEntry, __hash__=None, __eq__=None):
        later = sent()
    assert (later.count("order"), later.count("characters"), later.count("roster")) == (2, 0, 0)


def test_an_open_dialog_says_so_when_its_combatant_has_gone():
    game = Game(checks=None)
    game.act(GM, "add_combatant", name="Orc")
    (orc,) = game.state.board.fight.order
    game.act(GM, "remove_combatant", combatant=orc.id)
    scene = Scene("table", Views(game.state).of(GM), [], {"combatant": orc.id})
    assert "has left the fight" in OpenPage().changes(scene).regions["combatant/gone"]
