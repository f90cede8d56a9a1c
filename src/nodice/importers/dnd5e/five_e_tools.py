"""Monsters in the bestiary JSON of 5etools, whose sentences have tags such as `{@hit 5}`."""

import re
from collections.abc import Iterator

from nodice.character import Character, Defence, Takes
from nodice.importers.dnd5e.abilities import proficiency_bonus
from nodice.importers.dnd5e.stat_block import StatBlock
from nodice.importers.dnd5e.stat_block.entries import Entry
from nodice.importers.dnd5e.stat_block.outline import leading, worded
from nodice.importers.imported import bad_entry, bounded
from nodice.importers.node import Node
from nodice.messages import _
from nodice.terms import ABILITIES
from nodice.text import quoted

FORMAT = _("5etools bestiary")

_SECTIONS: dict[str, Takes | None] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
    "mythic": "legendary action",
    "trait": None,
}
_DEFENCES: dict[Defence, str] = {
    "resistances": "resist",
    "immunities": "immune",
    "vulnerabilities": "vulnerable",
}
_TAG = re.compile(r"\{@(\w+) ?([^{}|]*)(?:\|[^{}]*)?\}")
# Any other tag is a link or a style, and stands for its text.
_WORDINGS = {
    "h": "Hit: ",
    "m": "Miss: ",
    "hom": "Hit or Miss: ",
    "dc": "DC {}",
    "recharge": "(Recharge {})",
    "actSave": "{} Saving Throw:",
    "actSaveFail": "Failure:",
    "actSaveFailBy": "Failure by {} or More:",
    "actSaveSuccess": "Success:",
    "actSaveSuccessOrFail": "Failure or Success:",
}
_ORDINALS = {"1": "1st", "2": "2nd", "3": "3rd"}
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
    senses = _untagged(worded(monster["senses"]))
    return StatBlock(
        name=name,
        ac=_figure(armour, "ac"),
        hp=_figure(monster["hp"], "average"),
        scores={key: monster[key] for key in ABILITIES},
        saves=dict(monster["save"].items()),
        skills={skill: total for skill, total in bounded(monster["skill"].items()) if total.text},
        entries=_entries(monster),
        initiative=initiative if initiative.text else initiative["initiative"],
        added_to_initiative=_proficiency_in_initiative(monster),
        defences={defence: _defence(monster[key], key) for defence, key in _DEFENCES.items()},
        condition_immunities=", ".join(each.text for each in monster["conditionImmune"]),
        challenge=(monster["cr.cr"] or monster["cr"]).text,
        moves=worded(monster["speed"]),
        senses=senses + f" passive Perception {monster['passive'].text}",
        legendary=f"can take {monster['legendaryActions'].text} legendary actions",
    ).character()


def _figure(place: Node, key: str) -> Node:
    return leading(place.text or place[key].text or place["special"].text)


def _proficiency_in_initiative(monster: Node) -> Node:
    times = monster["initiative.proficiency"].code
    if not times or monster["initiative.initiative"].given:
        return Node()
    rating = (monster["cr.cr"] or monster["cr"]).code or 1
    return Node(times * proficiency_bonus(rating))


def _defence(listed: Node, key: str) -> str:
    """As a stat block words it. Types that have a condition are grouped, with a note."""

    def clause(entry: Node) -> str:
        types = ", ".join(each.text for each in entry[key] if each.text)
        words = (entry["special"].text, entry["preNote"].text, types, entry["note"].text)
        return entry.text or " ".join(filter(None, words))

    groups = (group for entry in listed for group in (entry, *(e for e in entry[key] if key in e)))
    return _untagged("; ".join(map(clause, groups)))


def _entries(monster: Node) -> Iterator[Entry]:
    for key, takes in _SECTIONS.items():
        for entry in monster[key]:
            yield from _with_options(entry, takes)
    for casting in monster["spellcasting"]:
        prose = " ".join(
            (*(each.text for each in casting["headerEntries"]), *_spell_lists(casting))
        )
        takes = _SECTIONS.get(casting["displayAs"].text)
        yield Entry(_untagged(casting["name"].text), _untagged(prose), takes)


def _spell_lists(casting: Node) -> Iterator[str]:
    """As a stat block words them. A hidden list only repeats what the sentence before it says."""
    hidden = {each.text for each in casting["hidden"]}
    lists = [] if "will" in hidden else [("At will", casting["will"])]
    for key, per in (("daily", "day"), ("rest", "rest"), ("restLong", "long rest")):
        for uses, names in () if key in hidden else bounded(casting[key].items()):
            lists.append((f"{uses[:1]}/{per}{' each' if uses.endswith('e') else ''}", names))
    for level, known in bounded(casting["spells"].items()):
        slots, ordinal = known["slots"].text, _ORDINALS.get(level, f"{level}th")
        lists.append((f"{ordinal} level ({slots} slots)" if slots else "At will", known["spells"]))
    for label, names in lists:
        if names:
            yield f"{label}: {', '.join((each['entry'] or each).text for each in names)}"


def _with_options(entry: Node, takes: Takes | None, depth: int = _MAX_NESTING) -> Iterator[Entry]:
    """An entry, and then the named options within it, such as a dragon's breaths."""
    parts = [entry["entry"], *entry["entries"]]
    parts += [item for part in parts for item in part["items"]]
    prose = "\n".join(part.text[:_MAX_TEXT] for part in bounded(parts) if part.text)
    name = re.sub(r"^\d+[.:] |[.:]$|; (?=\))", "", _untagged(entry["name"].text))
    options = [part for part in parts if depth and "name" in part]
    yield Entry(name, _untagged(prose), takes, has_options=bool(options))
    for option in options:
        yield from _with_options(option, takes, depth - 1)


def _untagged(text: str) -> str:
    def worded(tag: re.Match[str]) -> str:
        kind, value = tag.groups()
        if kind == "hit":
            return value if value.startswith(("+", "-")) else f"+{value}"
        if kind in ("atk", "atkr"):  # Such as `mw,rw`, for a melee or ranged weapon.
            ways = " or ".join(way for way in ("Melee", "Ranged") if way[0].lower() in value)
            return f"{ways}{' Spell' * ('s' in value)} Attack{' Roll' * (kind == 'atkr')}:"
        return _WORDINGS.get(kind, "{}").format(value or ("6" if kind == "recharge" else ""))

    text = text[:_MAX_TEXT]
    for _level in range(_MAX_NESTING):
        text = _TAG.sub(worded, text)
    return text.strip()
