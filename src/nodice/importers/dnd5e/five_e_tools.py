"""Monsters in the bestiary JSON of 5etools, whose sentences have tags such as `{@hit 5}`."""

import re
from collections.abc import Iterator

from nodice.character import Character, Defence
from nodice.importers.dnd5e.actions import ActionText
from nodice.importers.dnd5e.pasted import leading
from nodice.importers.dnd5e.stat_block import StatBlock
from nodice.importers.imported import bad_entry, bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import ABILITIES
from nodice.text import quoted

FORMAT = _("5etools bestiary")

_ACTIONS = ("action", "bonus", "reaction", "legendary", "mythic", "trait")
_DEFENCES: dict[Defence, str] = {
    "resistances": "resist",
    "immunities": "immune",
    "vulnerabilities": "vulnerable",
}
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*)(?:\|[^{}]*)?\}")
# Any other tag is a link or a style, and stands for its text.
_WORDINGS = {
    "atk": "Melee or Ranged Attack:",
    "atkr": "Melee or Ranged Attack Roll:",
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "recharge": "",
    "actSave": "{} Saving Throw:",
    "actSaveFail": "Failure:",
    "actSaveFailBy": "Failure by {} or More:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
}
_MAX_TEXT = 5_000
_MAX_NESTING = 5


def matches(monster: Node) -> bool:
    is_whole = "hp" in monster and "dex" in monster and isinstance(monster["hp"].value, dict)
    return is_whole or ("_copy" in monster and "name" in monster)


def read(monster: Node, default_name: str) -> Character:
    name = monster["name"].text or default_name
    if original := monster["_copy"]:
        raise bad_entry(
            _(
                "{name} holds only its changes to {other}. Copy its stat block and paste that.",
                name=quoted(name),
                other=quoted(original["name"].text),
            )
        )
    armour, initiative = monster["ac"].first or monster["ac"], monster["initiative"]
    return StatBlock(
        name=name,
        ac=_figure(armour, "ac"),
        hp=_figure(monster["hp"], "average"),
        scores={key: monster[key] for key in ABILITIES},
        saves=dict(monster["save"].items()),
        skills={skill: total for skill, total in bounded(monster["skill"].items()) if total.text},
        actions=(each for key in _ACTIONS for entry in monster[key] for each in _actions(entry)),
        initiative=initiative if initiative.text else initiative["initiative"],
        added_to_initiative=_proficiency_in_initiative(monster),
        defences={defence: _defence(monster[key], key) for defence, key in _DEFENCES.items()},
    ).character()


def _figure(place: Node, key: str) -> Node:
    return leading(place.text or place[key].text or place["special"].text)


def _proficiency_in_initiative(monster: Node) -> Node:
    times = monster["initiative.proficiency"].code
    if not times or monster["initiative.initiative"].given:
        return Node()
    rating = (monster["cr.cr"] or monster["cr"]).code or 1  # A fraction counts as 1.
    return Node(times * ((rating + 7) // 4))


def _defence(listed: Node, key: str) -> str:
    """As a stat block words it. Types that have a condition are grouped, with a note."""

    def clause(entry: Node) -> str:
        types = ", ".join(each.text for each in entry[key] if each.text)
        words = (entry["special"].text, entry["preNote"].text, types, entry["note"].text)
        return entry.text or " ".join(filter(None, words))

    groups = (group for entry in listed for group in (entry, *(e for e in entry[key] if key in e)))
    return _untagged("; ".join(map(clause, groups)))


def _actions(entry: Node, depth: int = _MAX_NESTING) -> Iterator[ActionText]:
    """An entry, and then the named options within it, such as a dragon's breaths."""
    parts = [entry["entry"], *entry["entries"]]
    parts += [item for part in parts for item in part["items"]]
    prose = "\n".join(part.text[:_MAX_TEXT] for part in bounded(parts) if part.text)
    name = re.sub(r"^\d+[.:] |[.:]$|; (?=\))", "", _untagged(entry["name"].text))
    yield ActionText(name, _untagged(prose))
    for option in (part for part in parts if depth and "name" in part):
        yield from _actions(option, depth - 1)


def _untagged(text: str) -> str:
    def worded(tag: re.Match[str]) -> str:
        kind, value = tag.groups()
        if kind == "hit":
            return value if value.startswith(("+", "-")) else f"+{value}"
        return _WORDINGS.get(kind, "{}").format(value)

    text = text[:_MAX_TEXT]
    for _level in range(_MAX_NESTING):
        text = _TAG.sub(worded, text)
    return text.strip()
