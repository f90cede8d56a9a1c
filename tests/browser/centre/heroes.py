"""A party with all that its sheets can hold, in a fight with built-in monsters."""

import json

import orjson

from nodice import spells
from nodice.character import SKILLS
from tests.browser.games import checks, lay, order, party

_CASTER = spells.Caster(level=20, attack=11, dc=19, modifier=5)
_SKILLS = [{"name": name, "modifier": 3} for name in SKILLS]
MACE = {"name": "Mace of Disruption", "kind": "attack", "modifier": 8, "damage": "1d6+2"}


def caster(name, known, slots, *more):
    cast = json.loads(orjson.dumps([spells.find(each, _CASTER) for each in known]))
    pools = json.loads(orjson.dumps(spells.slots(slots)))
    return {"name": name, "shortcuts": [*more, *cast, *_SKILLS], "pools": pools}


CLERIC = caster(
    "Cleo",
    dict.fromkeys(["Bless", "Healing Word", "Fireball", *spells.names()[::3]]),
    [4, 3, 3, 3, 3, 2, 2, 1, 1],
    MACE,
)
ROGUE = {
    "name": "Rory",
    "shortcuts": [
        {"name": "Rapier", "kind": "attack", "modifier": 7, "damage": "1d8+4"},
        {"name": "Sneak Attack", "kind": "extra", "damage": "3d6"},
    ],
}
OTHERS = [{"name": name} for name in ("Bartholomew Featherstonehaugh", "Pia", "Wim")]


def fight(server, heroes, foes, **setup):
    """The heroes act in their order, and then the foes. Gives the GM and each player."""
    names = [each["name"] for each in heroes]
    gm, *players = party(server, *names, initiative={"method": "d20"}, **setup)
    for player, hero in zip(players, heroes, strict=True):
        player.act("edit_character", **{"hp": 60, "ac": 10} | hero)
    gm.act("add_party")
    for name, count in foes.items():
        gm.act("add_combatant", name=name, monster=name, count=count)
    for place, name in enumerate([*names, *foes]):
        gm.act("set_total", combatant=named(gm, name)["id"], total=30 - place)
    gm.act("deal_initiative")
    return gm, *players


def named(gm, name):
    return next(each for each in order(gm) if each["name"] == name)


def turn_of(gm, name):
    gm.act("next_turn")
    while gm.view()["initiative"]["current"] != named(gm, name)["id"]:
        gm.act("next_turn")


def hand(gm, *cards):
    for card in cards:
        if card not in checks(gm)["hand"]:
            lay(gm, card)
            gm.act("move_card", card=card, to="hand")
