"""Monsters from Open5e: both versions of its API, and the data files behind them."""

from collections.abc import Iterator

from nodice.character import DEFENCES, SKILLS, Character, Defence
from nodice.importers.dnd5e.actions import ActionText
from nodice.importers.dnd5e.stat_block import StatBlock
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import ABILITIES

FORMAT = _("Open5e monsters")

_SCORES = ("{}", "ability_scores.{}", "ability_score_{}")
_SAVES = ("{}_save", "saving_throws.{}", "saving_throws_all.{}", "saving_throw_{}")
_ACTIONS = (
    "actions",
    "bonus_actions",
    "reactions",
    "legendary_actions",
    "special_abilities",
    "traits",
)
# The oldest files give each skill a key of its own.
_SKILLS = sorted(skill.lower().replace(" ", "_") for skill in SKILLS)
_NO_ACTIONS = _("Its attacks are not in this data file. The monster from Open5e's API has them.")


def matches(monster: Node) -> bool:
    return "hit_points" in monster and _any_of(monster, _SCORES, "dexterity").given


def read(monster: Node, default_name: str) -> Character:
    return StatBlock(
        name=monster["name"].text,
        ac=monster["armor_class"],
        hp=monster["hit_points"],
        scores={key: _any_of(monster, _SCORES, name) for key, name in ABILITIES.items()},
        saves=_saves(monster),
        skills=_skills(monster),
        actions=_actions(monster),
        initiative=monster["initiative_bonus"],
        note=_NO_ACTIONS if "ability_score_dexterity" in monster else "",
        defences={defence: _defence(monster, defence) for defence in DEFENCES},
    ).character()


def _defence(monster: Node, defence: Defence) -> str:
    """Version 2 has a list of types, and beside it the stat block's words with their conditions."""
    place = monster["resistances_and_immunities"] or monster
    listed = place[f"damage_{defence}"]
    return (
        place[f"damage_{defence}_display"].text
        or listed.text
        or ", ".join((each["name"] or each).text for each in listed)
    )


def _any_of(monster: Node, paths: tuple[str, ...], name: str) -> Node:
    places = (monster[path.format(name.lower())] for path in paths)
    return next((place for place in places if place.given), Node())


def _field(monster: Node, key: str) -> Node:
    return monster[key] or monster[f"{key}_json"].unpacked()


def _saves(monster: Node) -> dict[str, Node]:
    """Some entries hold six zeros in place of saves that their stat block does not list."""
    saves = {key: _any_of(monster, _SAVES, name) for key, name in ABILITIES.items()}
    return {} if all(total.value == 0 for total in saves.values()) else saves


def _skills(monster: Node) -> dict[str, Node]:
    skills = dict(bounded((monster["skill_bonuses"] or _field(monster, "skills")).items())) or {
        skill: _any_of(monster, ("{}", "skill_bonus_{}"), skill) for skill in _SKILLS
    }
    # Zeros fill up a list of every skill, and stand beside words that are none, such as "any".
    may_be_zero = () if len(skills) >= len(_SKILLS) else _SKILLS
    return {
        skill: total
        for skill, total in skills.items()
        if total.given and (total or skill.lower().replace(" ", "_") in may_be_zero)
    }


def _actions(monster: Node) -> Iterator[ActionText]:
    # The structured damage is wrong too often to be used.
    for key in _ACTIONS:
        for action in _field(monster, key):
            to_hit = action["attack_bonus"] or action["attacks"].first["to_hit_mod"]
            yield ActionText(action["name"].text, action["desc"].text, to_hit)
