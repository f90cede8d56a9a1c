"""Monsters from Open5e: both versions of its API, and the data files behind them."""

from collections.abc import Iterator

from nodice.character import DEFENCES, SKILLS, Character
from nodice.importers.dnd5e.stat_block import StatBlock
from nodice.importers.dnd5e.stat_block.entries import SECTIONS, Entry
from nodice.importers.dnd5e.stat_block.outline import SENSES, worded
from nodice.importers.imported import bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import ABILITIES

FORMAT = _("Open5e monsters")

_SCORES = ("{}", "ability_scores.{}", "ability_score_{}")
_SAVES = ("{}_save", "saving_throws.{}", "saving_throws_all.{}", "saving_throw_{}")
# The oldest files give each skill a key of its own.
_SKILLS = sorted(skill.lower().replace(" ", "_") for skill in SKILLS)
_USAGES = {"RECHARGE_ON_ROLL": "Recharge {}", "PER_DAY": "{}/Day", "RECHARGE_AFTER_REST": "1/Rest"}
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
        entries=_entries(monster),
        initiative=monster["initiative_bonus"],
        note=_NO_ACTIONS if "ability_score_dexterity" in monster else "",
        defences={defence: _listed(monster, f"damage_{defence}") for defence in DEFENCES},
        condition_immunities=_listed(monster, "condition_immunities"),
        challenge=_any_of(monster, ("{}", "{}_text", "{}_decimal"), "challenge_rating").text,
        moves=worded(monster["speed"] or _field(monster, "speed")),
        senses=monster["senses"].text or _senses(monster),
        legendary=monster["legendary_desc"].text,
    ).character()


def _listed(monster: Node, key: str) -> str:
    """Version 2 has a list of types, and beside it the stat block's words with their conditions."""
    place = monster["resistances_and_immunities"] or monster
    listed = place[key]
    return (
        place[f"{key}_display"].text
        or listed.text
        or ", ".join((each["name"] or each).text for each in listed)
    )


def _senses(monster: Node) -> str:
    ranges = {sense: monster[f"{sense}_range"].value for sense in SENSES}
    return worded(Node(ranges | {"passive_perception": monster["passive_perception"].value}))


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


def _entries(monster: Node) -> Iterator[Entry]:
    """Version 2 has all actions in one list. Its structured damage is too often wrong."""
    for key, usual in SECTIONS.items():
        for action in _field(monster, key):
            takes = SECTIONS.get(f"{action['action_type'].text.lower()}s", usual)
            limit = action["usage_limits"]
            usage = _USAGES.get(limit["type"].text, "").format(limit["param"].text)
            usage += f" Costs {action['legendary_action_cost'].text} Actions"
            to_hit = action["attack_bonus"] or action["attacks"].first["to_hit_mod"]
            yield Entry(action["name"].text, action["desc"].text, takes, usage, to_hit)
