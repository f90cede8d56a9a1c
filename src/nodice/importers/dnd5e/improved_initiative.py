"""Stat blocks from Improved Initiative: alone, in a list, in an encounter or in a backup."""

import re
from contextlib import suppress

from nodice.character import DEFENCES, Character, Takes
from nodice.errors import Malformed
from nodice.importers.dnd5e.abilities import modifier, short_name
from nodice.importers.dnd5e.stat_block import StatBlock
from nodice.importers.dnd5e.stat_block.entries import Entry
from nodice.importers.dnd5e.stat_block.outline import worded
from nodice.importers.draft import Unknown
from nodice.importers.node import Node
from nodice.terms import ABILITIES

FORMAT = "Improved Initiative"

_BACKUP_KEY = re.compile(
    r"(ImprovedInitiative\.)?(Creatures|PersistentCharacters|PlayerCharacters)\."
)
_SECTIONS: dict[str, Takes | None] = {
    "Actions": "action",
    "BonusActions": "bonus action",
    "Reactions": "reaction",
    "LegendaryActions": "legendary action",
    "MythicActions": "legendary action",
    "Traits": None,
}
# This program exports the Dexterity modifier where only a bonus on top of it belongs.
_MONSTER_MAKER = "Falindrith's Monster Maker"


def in_backup(backup: Node) -> list[Node]:
    """The creatures and characters among a backup's spells, encounters and settings."""
    return [_unpacked(entry) for key, entry in backup.items() if _BACKUP_KEY.match(key)]


def _unpacked(entry: Node) -> Node:
    """A damaged entry stays as it is, to be reported without the loss of the others."""
    try:
        return entry.unpacked()
    except Malformed:
        return entry


def matches(entry: Node) -> bool:
    block = entry["StatBlock"] or entry
    return "Name" in block and ("Value" in block["HP"] or "Dex" in block["Abilities"])


def read(entry: Node, default_name: str) -> Character:
    block = entry["StatBlock"] or entry
    return StatBlock(
        name=entry["Alias"].text or entry["Name"].text or block["Name"].text,
        ac=block["AC.Value"],
        hp=block["HP.Value"],
        scores={key: block["Abilities"][key.capitalize()] for key in ABILITIES},
        saves={short_name(save["Name"].text): save["Modifier"] for save in block["Saves"]},
        skills={skill["Name"].text: skill["Modifier"] for skill in block["Skills"]},
        entries=(
            Entry(action["Name"].text, action["Content"].text, takes, action["Usage"].text)
            for key, takes in _SECTIONS.items()
            for action in block[key]
        ),
        added_to_initiative=_added_to_initiative(block),
        defences={
            defence: ", ".join(each.text for each in block[f"Damage{defence.capitalize()}"])
            for defence in DEFENCES
        },
        condition_immunities=worded(block["ConditionImmunities"]),
        challenge=block["Challenge"].text,
        moves=worded(block["Speed"]),
        senses=worded(block["Senses"]),
    ).character()


def _added_to_initiative(block: Node) -> Node:
    added = block["InitiativeModifier"]
    if _MONSTER_MAKER in block["Source"].text:
        with suppress(Unknown):
            if added.number() == modifier(block["Abilities.Dex"].number()):
                return Node()
    return added
