"""Small fights to roll dice in."""

from tests.support.dice import showing
from tests.table.game import ADA, GM, Game

SWORD = {"name": "Sword", "kind": "attack", "level": 14, "damage": "2d+1 cut"}
AXE = {"name": "Axe", "kind": "attack", "level": 13, "damage": "1d+2 cut"}
STEALTH = {"name": "Stealth", "level": 12, "based_on": "DX"}
GURPS_ADA = {"name": "Ada", "speed": 7, "dx": 12, "ht": 11, "hp": 12, "per": 13, "parry": 10}
GURPS_ADA["shortcuts"] = [SWORD, STEALTH]
ORC = {"name": "Orc", "speed": 5, "ht": 12, "hp": 14, "dr": 2, "shortcuts": [AXE]}

BOW = {"name": "Bow", "kind": "attack", "modifier": 5, "damage": "1d8+3", "damage_type": "piercing"}
FIREBALL = {"name": "Fireball", "kind": "effect", "damage": "8d6", "save": "Dexterity", "dc": 14}
SAVES = [
    {"name": "Dexterity save", "kind": "save", "modifier": 4},
    {"name": "Dexterity check", "modifier": 2},
]
D20_ADA = {"name": "Ada", "hp": 20, "ac": 15, "initiative": 100}
D20_ADA["shortcuts"] = [BOW, FIREBALL, *SAVES]
CLUB = {"name": "Club", "kind": "attack", "modifier": 6, "damage": "2d8+4"}
BRUTE = {"name": "Brute", "hp": 59, "ac": 17, "shortcuts": [CLUB]}


def fight(game, ada, foe, **initiative):
    """Ada, who goes first, and a foe. Bo looks on."""
    table = Game(checks=None, game=game, initiative=initiative)
    table.act(ADA, "edit_character", **ada)
    table.act(ADA, "join_fight")
    table.act(GM, "add_combatant", **foe)
    table.act(GM, "deal_initiative")
    table.foe = entry(table, foe["name"])["id"]
    return table


def gurps_fight(**foe):
    return fight("gurps", GURPS_ADA, ORC | foe, method="static")


def d20_fight(**foe):
    return fight("dnd5e", D20_ADA, BRUTE | foe, method="d20")


def entry(table, name, seat=GM):
    return next(each for each in table.view(seat)["initiative"]["order"] if each["name"] == name)


def rolled(table, faces, seat, action, **fields):
    """The events that the seat sees."""
    with showing(*faces):
        return table.act(seat, action, **fields)


def blows(table):
    return table.view()["creatures"]["blows"]
