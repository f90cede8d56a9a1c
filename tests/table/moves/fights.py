"""Random moves in a fight, and on the roster."""

_EDGES = ([], [], ["quick"], ["hesitant"], ["level_headed", "quick"], ["improved_level_headed"])


def character(c):
    return {"character": c.any(c.view["roster"])["id"]}


def encounter(c):
    return {"name": c.any(c.view["encounters"])}


def profile(c):
    seated = c.view["seats"] and c.coin(0.3)
    return {
        "name": c.any(("Orc", "Goblin", "Wolf", "Ogre")),
        "speed": c.any((None, 4, 5, 5.25, 5.5, 6, 6.25, 7)),
        "dx": c.any((None, 9, 12)),
        "count": c.any((1, 1, 1, 3)),
        "initiative": c.between(-1, 4),
        "hp": c.any((None, 7, 30)),
        "ac": c.any((None, 13)),
        "edges": c.any(_EDGES),
        "hidden": c.coin(0.25),
        "seat": c.player() if seated else None,
    }


FIELDS = {
    "add_combatant": profile,
    "add_combatants": lambda c: {"combatants": [profile(c), profile(c)]},
    "split_group": lambda c: {"count": c.any((None, 1))},
    "set_speed": lambda c: {"speed": c.between(4, 8)},
    "set_total": lambda c: {"total": c.between(1, 25)},
    "place": lambda c: {"position": c.between(1, len(c.order))},
    "keep_card": lambda c: {"card": c.any(c.combatant["cards"])},
    "change_hp": lambda c: {"amount": c.between(-9, 5)},
    "set_conditions": lambda c: {"conditions": c.any(([], ["prone"]))},
    "hide": lambda c: {"hidden": not c.combatant["hidden"]},
    "defeat": lambda c: {"defeated": not c.combatant["defeated"]},
    "edit_combatant": lambda c: {"speed": c.any((4, 6.5)), "hp": c.any((None, 12))},
    "add_characters": lambda c: {"characters": [{"name": "Troll", "speed": 5.75, "hp": 84}]},
    "remove_character": character,
    "give_character": lambda c: character(c) | {"seat": c.player() if c.view["seats"] else None},
    "add_shortcut": lambda c: {"name": "Sword", "kind": "attack", "modifier": 5, "damage": "1d8"},
    "remove_shortcut": lambda c: {"name": c.any(c.view["character"]["shortcuts"])["name"]},
    "add_from_roster": character,
    "save_encounter": lambda c: {"name": "Ambush"},
    "load_encounter": encounter,
    "delete_encounter": encounter,
}
WEIGHTS = {
    60: "next_turn",
    20: "end_turn keep_card",
    8: "add_combatant place hold act_now defeat remove_combatant",
    4: "deal_initiative add_combatants hide split_group",
    2: "load_encounter",
}
