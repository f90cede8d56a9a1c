"""Monsters from 5e-bits: its database, and the D&D 5e API that serves it."""

from nodice.character import Character
from nodice.importers.dnd5e.stat_block import ABILITIES, Action, StatBlock
from nodice.importers.node import Node

FORMAT = "5e-bits monsters"


def matches(monster: Node) -> bool:
    return "hit_points" in monster and (
        "proficiencies" in monster or isinstance(monster["armor_class"].value, list)
    )


def read(monster: Node, default_name: str) -> Character:
    saves: dict[str, Node] = {}
    skills: dict[str, Node] = {}
    for entry in monster["proficiencies"]:
        kind, _, name = (entry["proficiency.name"] or entry["name"]).text.lower().partition(": ")
        if kind in ("skill", "saving throw"):
            (skills if kind == "skill" else saves)[name] = entry["value"]
    ac = monster["armor_class"]
    lacks_initiative = "/2024/" in monster["url"].text and not monster["initiative"].given
    return StatBlock(
        name=monster["name"].text,
        ac=ac.first["value"] if isinstance(ac.value, list) else ac,
        hp=monster["hit_points"],
        scores={key: monster[ability.lower()] for key, ability in ABILITIES.items()},
        saves=saves,
        skills=skills,
        actions=(_action(each) for key in ("actions", "bonus_actions") for each in monster[key]),
        initiative=monster["initiative"],
        note="Initiative is Dexterity alone: the 2024 stat block may add to it."
        if lacks_initiative
        else "",
    ).character()


def _action(action: Node) -> Action:
    first = action["damage"].first
    first = first["from.options"].first or first["from"].first or first
    damage = first["damage_dice"].text
    if damage and first["damage_bonus"]:
        damage = f"{damage}+{first['damage_bonus'].text}".replace("+-", "-")
    return Action(action["name"].text, action["desc"].text, action["attack_bonus"], damage)
