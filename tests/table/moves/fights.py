"""Random moves in a fight, and on the roster."""

from tests.table.moves import kits

_EDGES = ([], [], ["quick"], ["hesitant"], ["level_headed", "quick"], ["improved_level_headed"])


def character(c):
    return {"character": c.any(c.view["roster"])["id"]}


def encounter(c):
    return {"name": c.any(c.view["encounters"])}


def profile(c):
    seated = c.view["seats"] and c.coin(0.3)
    return {
        "name": c.any(("Orc", "Goblin", "Wolf", "Ogre", "Guest")),
        "speed": c.any((None, 4, 5, 5.25, 5.5, 6, 6.25, 7)),
        "dx": c.any((None, 9, 12)),
        "count": c.any((1, 1, 1, 3)),
        "initiative": c.between(-1, 4),
        "hp": c.any((None, 7, 30)),
        "ac": c.any((None, 13)),
        "edges": c.any(_EDGES),
        "hidden": c.coin(0.25),
        "seat": c.player() if seated else None,
        "dr": c.any((None, 2)),
        "resistances": c.any(([], ["fire"])),
        "numbered": c.coin(),
        **c.any(kits.KITS),
    } | c.any(({}, {}, {}, {"hp": "3d4"}, {"monster": "Goblin"}, {"look_up": True}))


def targets(c):
    """Whole creatures, and now and then one member of a group."""
    whole = c.offer["targets"]
    members = [m["id"] for each in c.order if each["id"] in whole for m in each["members"]]
    return {"targets": [c.any(whole), c.any(whole + members)]}


def damage(c):
    kind, critical = c.any((None, "fire", "cut", "fat")), c.coin(0.2)
    amount = c.any((1, 4, 9, 16, "2d6", "10 fire half"))
    hit = {"amount": amount, "damage_type": kind, "critical": critical}
    return targets(c) | hit | {"location": kits.location(c)}


def condition(c):
    timed = {"rounds": c.any((None, 1, 2)), "at": c.any(("start", "end"))}
    return targets(c) | timed | {"name": c.any(kits.CONDITIONS)}


def remove_condition(c):
    """Not `prone`, which stays for as long as another condition brings it."""
    return targets(c) | {"name": c.any(kits.CONDITIONS[1:])}


def effect(c):
    if kits.at_hand(c, "healing") and c.coin(0.3):
        anyone = c.view["seat"] == "gm" or c.view["creatures"]["switches"]["players_apply_damage"]
        return (targets(c) if anyone else {"targets": [c.view["seat"]]}) | kits.use(c, "healing")
    if kits.at_hand(c, "effect") and c.coin(0.8):
        return targets(c) | kits.use(c, "effect")
    save = c.any(({}, {"save": "Dexterity", "dc": 13, "half": c.coin(0.8)}))
    return targets(c) | save | {"label": "Burst", "damage": "3d6", "damage_type": "fire"}


def blow(c):
    return {"blow": c.any(c.offer["blows"])}


def roll_damage(c):
    chosen = blow(c)
    (waiting,) = (each for each in c.view["creatures"]["blows"] if each["id"] == chosen["blow"])
    if not waiting["parts"]:
        return chosen | {"amount": 5, "hold": c.coin(0.2)}
    types = {part["type"] for part in waiting["parts"]}
    typed = {"amount": 5} if len(types) == 1 else {"amounts": [4] * len(types)}
    return chosen | c.any(({}, typed, {"dice": "+1d6"}, extras(c, waiting))) | {"hold": c.coin(0.2)}


def extras(c, blow):
    """Those of a player who runs one creature, which so is the one that has hit."""
    seat, found = c.view["seat"], kits.at_hand(c, "extra")
    weapons = [each["name"] for each in kits.at_hand(c, "attack")]
    alone = seat != "gm" and not any(e["seat"] == seat and e["companion"] for e in c.order)
    if not (found and alone and blow["attacker"] and blow["label"] in weapons and not blow["save"]):
        return {}
    extra = c.any(found)
    return {"extras": [extra["name"]]} | kits.paying(c, extra)


def settle_roll(c):
    due = c.any(c.view["creatures"]["owed"])
    success = c.any((True, False, None)) if due["optional"] else c.coin()
    return {"creature": due["creature"], "reason": due["reason"], "success": success}


def edit_character(c):
    whose = character(c) if "roster" in c.view else {}
    return whose | c.any(({"hp": 20, "ac": 14}, {"clear": ["ac"]}, c.any(kits.KITS)))


def give_character(c):
    seat = c.player() if c.view["seats"] else None
    return character(c) | {"seat": seat, "new": c.any((None, True, False))}


def load_character(c):
    hero = {"name": "Hero", "hp": 20, "ac": 13} | c.any(kits.KITS)
    return {"character": hero, "new": c.coin()}


def add_characters(c):
    name, kit = c.any(("Troll", "Troll", "Player 1", "Player 2", "Guest")), c.any(kits.KITS)
    return {
        "characters": [{"name": name, "speed": 5.75, "hp": c.any((12, 84))} | kit],
        c.any(("update", "succeed")): c.coin(),
    }


FIELDS = {
    "add_combatant": profile,
    "add_combatants": lambda c: {"combatants": [profile(c), profile(c)]},
    "split_group": lambda c: {"count": c.any((None, 1))},
    "set_total": lambda c: {"total": c.between(1, 25)},
    "place": lambda c: {"position": c.between(1, len(c.order))},
    "name_card": lambda c: {"card": c.any(c.offer["cards"][:3] * 4 + c.offer["cards"])},
    "keep_card": lambda c: {"card": c.any(c.combatant["cards"])},
    "change_hp": lambda c: {"amount": c.between(-9, 5)},
    "hide": lambda c: {"hidden": not c.combatant["hidden"]},
    "defeat": lambda c: {"defeated": not c.combatant["defeated"]},
    "edit_combatant": lambda c: {
        "speed": c.any((4, 6.5)),
        "hp": c.any((None, 12)),
        "count": c.any((None, None, 1, 4)),
        "seat": c.any((None, None, "gm", c.view["seats"] and c.player())) or None,
        "clear": c.any(([], ["ac"], ["hp"])),
    },
    "add_characters": add_characters,
    "edit_character": edit_character,
    "damage": damage,
    "heal": lambda c: (
        targets(c) | {"amount": c.any((3, "1d8", "+5 temp")), "temporary": c.coin(0.2)}
    ),
    "add_condition": condition,
    "remove_condition": remove_condition,
    "define_effect": lambda c: c.any(kits.OWN_EFFECTS),
    "forget_effect": lambda c: {"name": c.any(c.view["creatures"]["effects"])["name"]},
    "stabilise": lambda c: {"targets": [c.any(c.offer["targets"])]},
    "set_pool": lambda c: {"pool": "Uses", "left": c.between(0, 2)},
    "rest": lambda c: {"kind": c.any(("short", "long"))},
    "use_effect": effect,
    "roll_damage": roll_damage,
    "dismiss_damage": blow,
    "settle_roll": settle_roll,
    "set_pace": lambda c: {"speed": c.between(4, 8), "edges": c.any(_EDGES)},
    "remove_character": character,
    "give_character": give_character,
    "load_character": load_character,
    "add_shortcut": lambda c: kits.SWORD,
    "remove_shortcut": lambda c: {"name": c.any(c.view["character"]["shortcuts"])["name"]},
    "add_from_roster": character,
    "save_encounter": lambda c: {"name": "Ambush"},
    "add_to_encounter": lambda c: {"name": "Ambush", "combatants": [profile(c) | {"seat": None}]},
    "edit_encounter": lambda c: encounter(c) | {"position": 1, "count": c.between(0, 2)},
    "answer_claim": lambda c: {"combatant": c.offer["claims"][0]["combatant"], "give": c.coin()},
    "load_encounter": encounter,
    "delete_encounter": encounter,
}
WEIGHTS = {
    60: "next_turn",
    20: "end_turn name_card keep_card redraw roll_damage give_matching answer_claim",
    8: "add_combatant place hold act_now defeat remove_combatant settle_roll stabilise",
    4: "deal_initiative add_combatants hide split_group damage use_effect add_condition end_rest",
    2: "load_encounter add_characters load_character",
}
