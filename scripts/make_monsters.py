"""Write the built-in monsters: python scripts/make_monsters.py 5e-SRD-Monsters.json

The file is src/2014/en/5e-SRD-Monsters.json of github.com/5e-bits/5e-database, at bfd3db4.
Only names and figures are kept. Attacks and saves are read from its sentences, as its fields have
errors: four breaths that a save halves say "none", and the octopus's ink has a bonus to hit.
Nothing is written while a monster's figures disagree with its abilities, proficiency or hit dice.
At the end it counts the traits, actions and spells that are worked out.
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from nodice.character import SKILLS, Character, Shortcut
from nodice.importers.dnd5e import bits
from nodice.importers.dnd5e.abilities import modifier
from nodice.importers.dnd5e.stat_block.entries import SECTIONS
from nodice.importers.node import Node
from nodice.terms import ABILITIES

TARGET = Path(__file__).resolve().parents[1] / "src/nodice/monsters/srd.json"

VARIANT = re.compile(r"\((?:ranged|two hands|half HP|enlarged)\)")

# Where the file is wrong. The bonus is that of all the monster's attacks.
TO_HIT = {"Black Bear": 4, "Brown Bear": 6, "Gynosphinx": 8, "Kraken": 17, "Purple Worm": 14}
FIELDS = {
    "Basilisk": {"armor_class": 15},
    "Brass Dragon Wyrmling": {"xp": 200},
    "Cult Fanatic": {"hit_points": 33},
    "Deep Gnome (Svirfneblin)": {"xp": 100},
    "Dretch": {"xp": 50},
    "Riding Horse": {"xp": 50},
}
USAGE = {("Ice Devil", "Wall of Ice"): {"type": "recharge on roll", "min_value": 6}} | {
    (f"{kind} Mephit", "Innate Spellcasting"): {"type": "per day", "times": 1}
    for kind in ("Dust", "Ice", "Magma", "Steam")
}
# Figures that do not add up, but are printed so.
ODD = {
    "Bat": "Bite",
    "Bearded Devil": "Beard",
    "Chain Devil": "Chain",
    "Clay Golem": "Slam",
    "Couatl": "Bite, Constrict",
    "Crab": "Claw",
    "Ghast": "Bite",
    "Ghoul": "Bite",
    "Glabrezu": "Fist",
    "Half-Red Dragon Veteran": "Longsword, Shortsword, Heavy Crossbow",
    "Iron Golem": "Slam, Sword",
    "Lemure": "Fist",
    "Lich": "Arcana",
    "Lizard": "Bite",
    "Mule": "Hooves",
    "Night Hag": "Deception, Insight, Perception, Stealth",
    "Priest": "Religion",
    "Quasit": "Claw (Bite in Beast Form)",
    "Rat": "Bite",
}


def corrected(source: dict) -> dict:
    source = source | FIELDS.get(source["name"], {})
    if bonus := TO_HIT.get(source["name"]):
        source["actions"] = [
            each | {"desc": re.sub(r"\+\d+ to hit", f"+{bonus} to hit", each["desc"])}
            for each in source["actions"]
        ]
    for entry in (each for key in SECTIONS for each in source.get(key, ())):
        if usage := USAGE.get((source["name"], entry["name"])):
            entry["usage"] = usage
    return source


def oddities(source: dict) -> Iterator[str]:
    """The names of the figures that the monster's other figures do not give."""
    monster = bits.stat_block(Node(source)).character()
    modifiers = {name: modifier(source[name.lower()]) for name in ABILITIES.values()}
    proficiency = max(2, (int(source["challenge_rating"]) + 7) // 4)
    count, sides = map(int, source["hit_dice"].split("d"))
    if monster.hp != max(1, count * (sides + 1) // 2 + count * modifiers["Constitution"]):
        yield "HP"
    for each in monster.shortcuts:
        if each.spell is not None or each.takes == "legendary action" or VARIANT.search(each.name):
            continue
        if each.kind == "attack":
            allowed = [proficiency + bonus for bonus in attack_modifiers(each, modifiers)]
        elif each.kind not in ("check", "save"):
            continue
        else:
            plain = modifiers[SKILLS.get(each.name) or each.name.split()[0]]
            allowed = [plain, plain + proficiency, plain + 2 * proficiency]
        if each.modifier not in allowed:
            yield each.name


def attack_modifiers(attack: Shortcut, modifiers: dict[str, int]) -> list[int]:
    """The ability that adds to the damage, where that shows, or else any."""
    added = re.search(r"[+-]\d+$", attack.damage or "")
    if added and int(added[0]) in modifiers.values():
        return [int(added[0])]
    return list(modifiers.values())


def figures(monster: Character) -> dict:
    """No sentence of the source is kept."""
    own, saves, checks = monster.shortcuts[:-12], monster.shortcuts[-12:-6], monster.shortcuts[-6:]
    traits = tuple(replace(each, text="") for each in monster.traits)
    return compact(replace(monster, shortcuts=own, traits=traits, notes=())) | {
        "saves": [each.modifier for each in saves],
        "checks": [each.modifier for each in checks],
    }


def compact(value: Any) -> Any:
    """Without the fields that have their usual value."""
    if isinstance(value, tuple):
        return list(map(compact, value))
    if not is_dataclass(value):
        return int(value) if isinstance(value, float) and value.is_integer() else value
    own = ((each, getattr(value, each.name)) for each in fields(value))
    return {each.name: compact(held) for each, held in own if held not in (each.default, {})}


def coverage(source: dict, monster: Character) -> Iterator[tuple[str, str]]:
    """How far each of its traits, actions and spells is worked out."""
    shown = {each.name for each in monster.traits if not each.effect}
    doing = {
        each.name.partition(" (")[0]
        for each in monster.shortcuts
        if each.kind == "attack" or each.damage or each.save or each.gives
    } | {"Multiattack" * bool(monster.multiattack)}
    for key, takes in SECTIONS.items():
        for entry in source.get(key, ()):
            name = re.sub(r" \((?:Costs|1/Turn).*", "", entry["name"])
            if "spellcasting" in entry:
                for spell in entry["spellcasting"]["spells"]:
                    yield "spells", "worked out" if spell["name"] in doing else "only shown"
                continue
            in_part = "in part" if name.partition(" (")[0] in doing else "only shown"
            yield "actions" if takes else "traits", in_part if name in shown else "worked out"


def main(source: str) -> None:
    sources = [corrected(each) for each in json.loads(Path(source).read_bytes())]
    odd = {each["name"]: ", ".join(found) for each in sources if (found := list(oddities(each)))}
    if odd != ODD:
        sys.exit(f"Look these up, and correct or list them: {sorted(odd.items() ^ ODD.items())}")
    read = [(each, bits.stat_block(Node(each)).character()) for each in sources]
    monsters = sorted((figures(each) for _source, each in read), key=lambda each: each["name"])
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in monsters)
    TARGET.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
    print(f"{len(monsters)} monsters")
    counts = Counter(each for pair in read for each in coverage(*pair))
    for (what, how), count in sorted(counts.items()):
        print(f"{what}, {how}: {count}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
