import json
from pathlib import Path

import orjson

from nodice import table
from tests.table.random_play import plain

EXPORT = Path(__file__).parents[2] / "fixtures/format-1/cards-on-the-table.json"


def test_a_table_of_format_1_opens_with_its_wounds_and_tallies():
    """The wounds that 1.0.0 could hold are written into one of its states."""
    state = json.loads(EXPORT.read_bytes())["state"]
    ada, bo = (seat["id"] for seat in state["seats"][:2])
    fight = state["game"]["fight"]
    state["game"]["checks"]["death_saves"] = [
        {"player": ada, "successes": 1, "failures": 2},
        {"player": bo, "successes": 2, "failures": 0},
    ]
    state["game"]["fight"] = {"settings": fight["settings"], "by_cards": fight["by_cards"]} | {
        "order": [
            {"id": "a", "profile": {"name": "Owl", "seat": ada}, "hp": -2},
            {
                "id": "b",
                "profile": {"name": "Hero", "seat": ada, "hp": 9, "character": "c"},
                "hp": -9,
            },
            {"id": "c", "profile": {"name": "Orc", "count": 2, "hp": 7}, "hp": 3},
            {"id": "d", "profile": {"name": "Orc", "count": 2}, "conditions": ["prone"]},
        ]
    }
    opened = table.load_state(orjson.dumps(state), table.Roster(), 1)
    table.audit(opened)
    view = plain(table.Views(opened).of(table.GM))
    owl, hero, orcs, more = view["initiative"]["order"]
    assert (owl["companion"], owl["damage_taken"]) == (True, 2)
    assert (hero["hp"], hero["health"], hero["failures"]) == (0, "dying", 2)
    assert [(each["name"], each["hp"]) for each in orcs["members"]] == [("Orc 1", 3), ("Orc 2", 3)]
    assert (more["members"][1]["name"], more["conditions"]) == ("Orc 4", ["prone"])
    assert view["checks"]["death_saves"] == [
        {"player": ada, "successes": 1, "failures": 2},
        {"player": bo, "successes": 2, "failures": 0},
    ]
