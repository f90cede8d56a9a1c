"""Write the built-in monsters: python scripts/make_monsters.py 5e-SRD-Monsters.json

The file is src/2014/en/5e-SRD-Monsters.json of github.com/5e-bits/5e-database, at bfd3db4.
Only names and figures are kept. Attacks and saves are read from its sentences, as its fields have
errors: four breaths that a save halves say "none", and the octopus's ink has a bonus to hit.
"""

import json
import sys
from dataclasses import asdict
from pathlib import Path

from nodice.character import DEFENCES, Shortcut
from nodice.importers.dnd5e import bits
from nodice.importers.dnd5e.defences import read_defences
from nodice.importers.node import Node

TARGET = Path(__file__).resolve().parents[1] / "src/nodice/monsters/srd.json"
DEFAULTS = asdict(Shortcut(""))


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
    monsters = sorted(map(figures, json.loads(Path(source).read_bytes())), key=lambda m: m["name"])
    lines = ",\n".join(json.dumps(each, separators=(",", ":")) for each in monsters)
    TARGET.write_text(f"[\n{lines}\n]\n", encoding="utf-8", newline="\n")
    print(f"{len(monsters)} monsters")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
