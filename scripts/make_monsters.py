"""Write the built-in monsters: python scripts/make_monsters.py 5e-SRD-Monsters.json

The file is src/2014/en/5e-SRD-Monsters.json of github.com/5e-bits/5e-database, at bfd3db4.
Only names and figures are kept. Attacks and saves are read from its sentences, as its fields have
errors: four breaths that a save halves say "none", and the octopus's ink has a bonus to hit.
Nothing is written while a monster's figures disagree with its abilities, proficiency or hit dice.
"""

import json
import re
import sys
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from nodice.character import DEFENCES, SKILLS, Shortcut
from nodice.importers.dnd5e import bits
from nodice.importers.dnd5e.defences import read_defences
from nodice.importers.node import Node
from nodice.importers.stats import modifier
from nodice.terms import ABILITIES

TARGET = Path(__file__).resolve().parents[1] / "src/nodice/monsters/srd.json"
DEFAULTS = asdict(Shortcut(""))

# Where the file is wrong. The bonus is that of all the monster's attacks.
TO_HIT = {"Black Bear": 4, "Brown Bear": 6, "Gynosphinx": 8, "Kraken": 17, "Purple Worm": 14}
FIELDS = {"Basilisk": {"armor_class": 15}, "Cult Fanatic": {"hit_points": 33}}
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
        if each.kind == "attack":
            allowed = [proficiency + bonus for bonus in attack_modifiers(each, modifiers)]
        elif each.kind == "effect":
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


def figures(source: dict) -> dict:
    block = bits.stat_block(Node(source))
    monster = block.character()
    own, saves, checks = monster.shortcuts[:-12], monster.shortcuts[-12:-6], monster.shortcuts[-6:]
    defences = {defence: read_defences(block.defences[defence]) for defence in DEFENCES}
    optional = {defence: getattr(monster, defence) for defence in DEFENCES} | {
        "sometimes": [
            (defence, found.sometimes, found.unless)
            for defence, found in defences.items()
            if found.sometimes
        ]
    }
    return {
        "name": monster.name,
        "hp": monster.hp,
        "ac": monster.ac,
        "initiative": monster.initiative,
        "saves": [each.modifier for each in saves],
        "checks": [each.modifier for each in checks],
        "shortcuts": [
            {key: value for key, value in asdict(each).items() if value != DEFAULTS[key]}
            for each in own
        ],
    } | {key: value for key, value in optional.items() if value}


def main(source: str) -> None:
    sources = [corrected(each) for each in json.loads(Path(source).read_bytes())]
    odd = {each["name"]: ", ".join(found) for each in sources if (found := list(oddities(each)))}
    if odd != ODD:
        sys.exit(f"Look these up, and correct or list them: {sorted(odd.items() ^ ODD.items())}")
    monsters = sorted(map(figures, sources), key=lambda monster: monster["name"])
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in monsters)
    TARGET.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
    print(f"{len(monsters)} monsters")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
