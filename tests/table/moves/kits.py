"""What the creatures of a random game can do: something of every mechanism."""

from nodice.rules.games.registry import GAMES


def _attack(name, **more):
    return {"name": name, "kind": "attack", "modifier": 5, "damage": "1d8"} | more


def _spell(name, kind="effect", **more):
    return {"name": name, "kind": kind, "spell": 1} | more


def _reaction(name, gives, **more):
    return {"name": name, "kind": "effect", "takes": "reaction", "gives": [{"name": gives}]} | more


SWORD = _attack("Sword")
BURST = {"name": "Burst", "kind": "effect", "damage": "2d6", "save": "Dexterity", "dc": 13}
POOLS = [
    {"name": "Uses", "most": 2, "back": "short rest"},
    {"name": "Breath", "most": 1, "back": "recharge"},
    {"name": "First slots", "most": 3, "slot": 1},
    {"name": "Second slots", "most": 1, "slot": 2},
]
_HELD = [{"name": "paralyzed", "rounds": 2, "repeat": True}]
_STEALTH = {"name": "Stealth", "modifier": 4, "bonus_dice": "1d4"}
_FIGHTER = {
    "shortcuts": [
        _attack("Brand", damage_type="slashing", more_damage=[{"dice": "1d6", "type": "fire"}]),
        _attack("Bow", damage_type="piercing", ranged=True, critical_on=19, pool="Uses"),
        {"name": "Sneak Attack", "kind": "extra", "damage": "2d6"},
        _spell("Smite", "extra", damage="2d8", damage_type="radiant", per_slot="1d8"),
        {"name": "Rage", "kind": "effect", "gives": [{"name": "raging"}], "pool": "Uses"},
        _reaction("Uncanny Dodge", "uncanny dodge"),
        _STEALTH,
    ],
    "traits": [{"name": "Evasion"}, {"name": "Danger Sense"}, {"name": "Reckless Attack"}],
    "pools": POOLS,
}
_CASTER = {
    "shortcuts": [
        _spell("Ray", "attack", modifier=6, damage="2d6", damage_type="fire", times=2),
        _spell("Bless", gives=[{"name": "blessed", "rounds": 10}], concentration=True),
        _spell("Hold", save="Wisdom", dc=14, gives=_HELD, concentration=True),
        _spell("Cure", "healing", damage="1d8+3", per_slot="1d8"),
        _reaction("Shield", "shielded", spell=1),
        BURST | {"spell": 1, "per_slot": "1d6"},
    ],
    "traits": [{"name": "War Caster"}, {"name": "Magic Resistance"}],
    "pools": POOLS,
}
_BEAST = {
    "shortcuts": [
        _attack("Bite", save="Strength", dc=11, gives=[{"name": "prone"}]),
        _attack("Sting", save="Constitution", dc=13, save_damage=[{"dice": "2d6"}]),
        BURST | {"name": "Breath", "pool": "Breath"},
        _reaction("Legendary Resistance", "legendary resistance", pool="Uses"),
    ],
    "traits": [{"name": "Pack Tactics"}, {"name": "Troll Regeneration", "stopped_by": ["fire"]}],
    "pools": POOLS,
    "multiattack": [["Bite", "Sting"]],
}
_UNDEAD = {
    "shortcuts": [SWORD],
    "traits": [{"name": "Undead Fortitude"}, {"name": "Cursed Hide", "guards": True}],
    "condition_immunities": ["poisoned"],
}
_DUELLIST = {
    "shortcuts": [_attack("Sabre", level=12), _attack("Bow", level=10, ranged=True, accuracy=2)],
    "parry": 9,
    "block": 8,
    "fp": 10,
    "numbers": {"dr arm": 1},
    "toughness": 5,
}
FOR_A_D20 = ({}, {"shortcuts": [SWORD, BURST]}, _FIGHTER, _CASTER, _BEAST, _UNDEAD)
KITS = (*FOR_A_D20, _DUELLIST, _DUELLIST | {"wild_card": True})

CONDITIONS = (
    "prone", "concentrating", "poisoned", "stunned", "restrained", "exhaustion", "blessed",
    "helped", "dodging", "half cover", "hexed", "burning", "kneeling", "aim", "all-out defense",
    "shaken",
)  # fmt: skip
OWN_EFFECTS = (
    {"name": "hexed", "secret": True, "changes": [{"to": ["check", "attack"], "add": -2}]},
    {"name": "burning", "hurts": {"dice": "1d4", "type": "fire"}, "rounds": 2},
)
_GIVEN_OTHERWISE = (
    "paralyzed", "unconscious", "raging", "reckless", "reckless attack", "pack tactics",
    "danger sense", "war caster", "magic resistance",
)  # fmt: skip


def known(c, names):
    """Those that the table's game has an effect for."""
    return [name for name in names if GAMES[c.view["game"]].effects.find(name)]


def location(c):
    return c.any((None, *GAMES[c.view["game"]].locations))


def all_effects(c):
    """All that could change how many cards a roll takes."""
    return known(c, (*CONDITIONS, *_GIVEN_OTHERWISE))


def at_hand(c, *kinds):
    shortcuts = c.view["creatures"]["at_hand"]
    return [each for each in shortcuts if each["kind"] in kinds and each["takes"] != "reaction"]


def paying(c, shortcut):
    """A seat may overdraw a pool, and may cast from a higher slot."""
    return {"anyway": True, "slot": c.any((None, 2)) if shortcut["spell"] else None}


def use(c, *kinds):
    """One of the shortcuts at hand, if there is any of those kinds."""
    if not (found := at_hand(c, *kinds)):
        return {}
    shortcut = c.any(found)
    return {"shortcut": shortcut["name"]} | paying(c, shortcut)


def attack(c, routines):
    """By the creature at hand, on anyone else. Few at a time wait for a defence."""
    seat, current = c.view["seat"], c.view["initiative"]["current"]
    others = [e["id"] for e in c.order if e["id"] != current and e["seat"] != seat]
    if not others or len(c.view["rolls"]["threats"]) >= 3:
        return {}
    weapons = [each["name"] for each in at_hand(c, "attack")]
    if routines and weapons and c.coin(0.25):
        how = {"shortcuts": [c.any(weapons), c.any(weapons)], "anyway": True}
    else:
        how = use(c, "attack") if c.coin(0.85) else {}
    return {"against": c.any(others)} | how
