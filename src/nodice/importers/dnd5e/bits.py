"""Monsters from 5e-bits: its database, and the D&D 5e API that serves it."""

from nodice.character import DEFENCES, Character, Takes
from nodice.importers.dnd5e.stat_block import StatBlock
from nodice.importers.dnd5e.stat_block.entries import SECTIONS, Entry
from nodice.importers.dnd5e.stat_block.outline import worded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import ABILITIES

FORMAT = _("5e-bits monsters")


def matches(monster: Node) -> bool:
    return "hit_points" in monster and (
        "proficiencies" in monster or isinstance(monster["armor_class"].value, list)
    )


def read(monster: Node, default_name: str) -> Character:
    return stat_block(monster).character()


def stat_block(monster: Node) -> StatBlock:
    saves: dict[str, Node] = {}
    skills: dict[str, Node] = {}
    for entry in monster["proficiencies"]:
        label = (entry["proficiency.name"] or entry["name"]).text.lower()
        kind, name = label.partition(": ")[::2]
        if kind in ("skill", "saving throw"):
            (skills if kind == "skill" else saves)[name] = entry["value"]
    lacks_initiative = "/2024/" in monster["url"].text and not monster["initiative"].given
    return StatBlock(
        name=monster["name"].text,
        ac=_armour_class(monster["armor_class"]),
        hp=monster["hit_points"],
        scores={key: monster[ability.lower()] for key, ability in ABILITIES.items()},
        saves=saves,
        skills=skills,
        entries=(_entry(each, takes) for key, takes in SECTIONS.items() for each in monster[key]),
        initiative=monster["initiative"],
        note=_("Initiative is Dexterity alone: the 2024 stat block may add to it.")
        if lacks_initiative
        else "",
        defences={
            defence: "; ".join((each["name"] or each).text for each in monster[f"damage_{defence}"])
            for defence in DEFENCES
        },
        condition_immunities=", ".join(
            (each["name"] or each).text for each in monster["condition_immunities"]
        ),
        challenge=f"{monster['challenge_rating'].text} ({monster['xp'].text} XP)",
        moves=worded(monster["speed"]),
        senses=worded(monster["senses"]),
    )


def _armour_class(listed: Node) -> Node:
    """The first, unless a later one adds a shield. The others need a spell or a posture."""
    if not isinstance(listed.value, list):
        return listed
    worn = [each for each in listed if each["type"].text == "armor"]
    is_natural = listed.first["type"].text == "natural"
    return (worn[0] if worn and is_natural else listed.first)["value"]


def _entry(action: Node, takes: Takes | None) -> Entry:
    first = action["damage"].first
    first = first["from.options"].first or first["from"].first or first
    damage = first["damage_dice"].text
    if damage and first["damage_bonus"]:
        damage = f"{damage}+{first['damage_bonus'].text}".replace("+-", "-")
    name, prose = action["name"].text, action["desc"].text
    prose += _spell_lists(action["spellcasting"]) if prose.endswith(":") else ""
    return Entry(name, prose, takes, _usage(action["usage"]), action["attack_bonus"], damage)


def _usage(usage: Node) -> str:
    return {
        "recharge on roll": f"Recharge {usage['min_value'].text}",
        "per day": f"{usage['times'].text}/Day",
        "recharge after rest": " or ".join(f"{each.text} rest" for each in usage["rest_types"]),
    }.get(usage["type"].text, "")


def _spell_lists(spellcasting: Node) -> str:
    """The files of 2024 have them only as fields, each spell with the level that it is cast at."""
    lists: dict[str, list[str]] = {}
    for spell in spellcasting["spells"]:
        label = f"{uses} each" if (uses := _usage(spell["usage"])) else "At will"
        named = f"{spell['name'].text} (level {spell['level'].text} version)"
        lists.setdefault(label, []).append(named)
    return "".join(f" {label}: {', '.join(names)}" for label, names in lists.items())
