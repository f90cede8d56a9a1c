import pytest

from tests.rules.creatures.layout import Battle
from tests.table.game import ADA, GM


def prepare(battle, *foes):
    return battle.act(GM, "add_to_encounter", name="Ambush", combatants=list(foes))


def test_an_encounter_is_built_and_edited_unseen():
    battle = Battle()
    log = battle.log(ADA)
    prepare(battle, {"name": "Goblin", "look_up": True}, {"name": "Rat"})
    prepare(battle, {"name": "Count Orlo", "hp": 77})
    battle.act(GM, "edit_encounter", name="Ambush", position=1, count=2)
    battle.act(GM, "edit_encounter", name="Ambush", position=2, count=0)
    battle.act(GM, "edit_encounter", name="Ambush", position=2, hidden=True)
    assert battle.view()["prepared"]["Ambush"] == [
        {"name": "Goblin", "count": 2, "hidden": False},
        {"name": "Count Orlo", "count": 1, "hidden": True},
    ]
    assert (battle.log(ADA), battle.names()) == (log, [])
    battle.act(GM, "load_encounter", name="Ambush")
    assert battle.names(ADA) == [["Goblin 1", "Goblin 2"]]
    assert (battle.of("Goblin 2", "hp"), battle.of("Count Orlo", "hp")) == (7, 77)


def test_an_encounter_goes_with_its_last_foe():
    battle = Battle()
    prepare(battle, {"name": "Rat"})
    assert battle.refused(GM, "edit_encounter", name="Ambush", position=2) == "no_such_position"
    battle.act(GM, "edit_encounter", name="Ambush", position=1, count=0)
    assert battle.view()["encounters"] == []


@pytest.mark.parametrize(
    ("foe", "code"), [({"seat": ADA}, "not_a_foe"), ({"monster": "Gobbo"}, "no_such_monster")]
)
def test_what_could_not_be_loaded_is_refused_at_once(foe, code):
    foes = [{"name": "Rat", **foe}]
    assert Battle().refused(GM, "add_to_encounter", name="Ambush", combatants=foes) == code


@pytest.mark.parametrize("hidden", [False, True])
def test_an_encounter_that_is_loaded_twice_gives_no_name_twice(hidden):
    battle = Battle()
    for name in ("Goblin", "Goblin", "Ogre"):
        battle.add(name, numbered=True, hidden=hidden)
    battle.act(GM, "save_encounter", name="Ambush")
    battle.act(GM, "load_encounter", name="Ambush")
    goblins = [f"Goblin {number}" for number in range(1, 7)]
    assert sorted(battle.names()) == [*goblins[:4], "Ogre 1", "Ogre 2"]
    battle.act(GM, "remove_foes")
    for _ in range(3):
        battle.act(GM, "load_encounter", name="Ambush")
    assert sorted(battle.names()) == [*goblins, "Ogre 1", "Ogre 2", "Ogre 3"]
