"""Tables in the thick of play, which between them show nearly every control.

Each gives the GM and Ada. Whatever the GM keeps secret has SECRET in its name or its numbers.
"""

import re

from tests.browser.games import SUITS, checks, deal_a_joker, hold, lay, order, party

SECRET = re.compile(r"Assassin|Vorpal|Ambush|987|876")
PLAYERS = ("Ada", "Bartholomew Featherstonehaugh", "Cy")


def _arm(gm, ada, *shortcuts, **numbers):
    sheet = {"name": "Ada", "hp": 24, "ac": 15, "speed": 9, "shortcuts": list(shortcuts)}
    foe = {
        "name": "Assassin",
        "hp": 987,
        "shortcuts": [each | {"name": "Vorpal"} for each in shortcuts[:1]],
    }
    added = gm.act("add_characters", characters=[sheet | numbers, foe])
    hers, theirs = (each["id"] for each in added["view"]["roster"])
    gm.act("give_character", character=hers, seat=ada.id)
    gm.act("add_from_roster", character=theirs, hidden=True)
    gm.act("add_combatant", name="Goblin", count=3, hp=876, ac=13, speed=4)
    gm.act("add_party")
    gm.act("save_encounter", name="Ambush")
    gm.act("damage", targets=[ada.id], amount=5)
    gm.act("add_condition", targets=[ada.id], name="prone")


def _adas_turn(gm, ada):
    hers = next(entry["id"] for entry in order(gm) if entry["seat"] == ada.id)
    while gm.view()["initiative"]["current"] != hers:
        gm.act("next_turn")


def cards_in_a_fight(server):
    gm, ada, *_ = party(server, *PLAYERS)
    sword = {"name": "Longsword", "kind": "attack", "modifier": 5, "damage": "1d8+3"}
    _arm(gm, ada, sword, {"name": "Stealth", "kind": "check", "modifier": 3})
    gm.act("set_treasure_list", treasures=["Vorpal sword"])
    gm.act("correct_rewards", treasure=2, complications=2)
    gm.act("deal_initiative")
    _adas_turn(gm, ada)
    gm.act("gm_play", cards=checks(gm)["hand"][:1], label="Ambush", modifier=876, secret=True)
    gm.act("call_roll", players=["p2", "p3"], label="Perception", target=876, hide_target=True)
    lay(gm, "9S")
    goblins = next(entry["id"] for entry in order(gm) if entry["name"] == "Goblin")
    attack = {"kind": "attack", "shortcut": "Longsword", "mode": "advantage"}  # She is prone.
    ada.act("play", cards=["9S"], **attack, against=goblins)
    return gm, ada


def a_suit_check(server):
    gm, ada, bo, _ = party(server, *PLAYERS, checks=SUITS)
    hold(gm, ada, "JS")
    hold(gm, bo, "QC")
    gm.act("call_check", player=ada.id, skill="strength")
    return gm, ada


def gurps_with_a_joker(server):
    initiative = {"deck": "jokers", "fate_point": True}
    gm, ada, *_ = party(server, *PLAYERS, checks=None, initiative=initiative)
    sword = {"name": "Broadsword", "kind": "attack", "level": 14, "damage": "2d+1 cut"}
    _arm(gm, ada, sword, {"name": "Stealth", "kind": "check", "level": 12}, dx=12, ht=11)
    deal_a_joker(gm, "Ada")
    gm.act("call_dice", label="Stealth")
    gm.roll(label="Ambush", secret=True)
    return gm, ada


SITUATIONS = (cards_in_a_fight, a_suit_check, gurps_with_a_joker)
