"""A shortcut as a line of a cell: `Axe | attack | +5 | 1d8+3 | type=slashing | plus=1d6:fire`.

Any field of a shortcut or a character that has no notation of its own is written as `spell=3`: its
name, and its value in JSON.
"""

import json
import re
from collections.abc import Collection, Iterator
from dataclasses import fields
from functools import cache
from typing import Any, get_args
from urllib.parse import unquote

from pydantic import TypeAdapter

from nodice.character import Character, DamagePart, Shortcut, ShortcutKind
from nodice.importers.draft import Draft
from nodice.limits import MAX_SHORTCUTS
from nodice.messages import _
from nodice.text import quoted

_MAX_LENGTH = 5_000
_TEXTS = {"type": "damage_type", "bonus": "bonus_dice", "save": "save", "based on": "based_on"}
_NUMBERS = ("dc", "level")
_WITH_NOTATION = {
    "name",
    "kind",
    "modifier",
    "damage",
    "more_damage",
    "half",
    *_TEXTS.values(),
    *_NUMBERS,
}
_OTHERS = tuple(each.name for each in fields(Shortcut) if each.name not in _WITH_NOTATION)
_DETAIL = re.compile(
    rf"({'|'.join((*_TEXTS, *_OTHERS))}|plus)=(.+)|({'|'.join(_NUMBERS)})=(\d{{1,3}})|(half)=no",
    re.ASCII,
)
_KINDS = "|".join(get_args(ShortcutKind))
_START = re.compile(rf"(.+) \| ({_KINDS})(?: \| ([+-]\d{{1,3}})(?: \| (.+))?)?")


def shortcut_line(shortcut: Shortcut) -> str:
    """A GURPS skill has no use for a modifier of 0."""
    is_plain = shortcut.level is not None and not shortcut.modifier and not shortcut.damage
    modifier = None if is_plain else f"{shortcut.modifier:+}"
    parts = (shortcut.name, shortcut.kind, modifier, shortcut.damage, *_details(shortcut))
    return " | ".join(filter(None, parts))


def read_shortcuts(draft: Draft, cell: str) -> None:
    for line in filter(None, cell.split("\n", MAX_SHORTCUTS)):
        if shortcut := _shortcut(line[:_MAX_LENGTH].strip()):
            draft.add(shortcut)
        else:
            draft.note(
                _("Write the shortcut {text} like “Axe | attack | +5 | 1d8+3”.", text=quoted(line))
            )


def other_values(source: Character | Shortcut, names: Collection[str]) -> Iterator[str]:
    """Those of these fields that are not as usual."""
    owner: type = type(source)
    values = _adapter(owner).dump_python(source, mode="json", exclude_defaults=True)
    for name, value in values.items():
        if name in names and value != {}:
            yield f"{name}={json.dumps(value, ensure_ascii=False)}".replace("|", r"\u007c")


def read_other_values(draft: Draft, cell: str, names: Collection[str]) -> None:
    for line in filter(None, cell.split("\n", len(names))):
        name, _sign, written = line.strip().partition("=")
        try:
            if name not in names:
                raise ValueError(name)
            draft.take(**{name: _value(Character, name, written)})
        except ValueError:
            draft.note(_("{text} cannot be read, and is left out.", text=quoted(line)))


def escaped(text: str, signs: str) -> str:
    """With the signs that set values apart written as in a web address."""
    return re.sub(f"[%{signs}]", lambda sign: f"%{ord(sign[0]):02X}", text)


def _details(shortcut: Shortcut) -> Iterator[str]:
    for key, name in _TEXTS.items():
        if text := getattr(shortcut, name):
            yield f"{key}={escaped(text, '|')}"
    for part in shortcut.more_damage:
        yield f"plus={':'.join(escaped(each, '|:') for each in (part.dice, part.type) if each)}"
    for key in _NUMBERS:
        if (number := getattr(shortcut, key)) is not None:
            yield f"{key}={number}"
    if not shortcut.half:
        yield "half=no"
    yield from other_values(shortcut, _OTHERS)


def _shortcut(line: str) -> Shortcut | None:
    details: dict[str, Any] = {"more_damage": ()}
    while detail := _DETAIL.fullmatch((pieces := line.rpartition(" | "))[2]):
        line = pieces[0]
        key, value = (*filter(None, detail.groups()), "")[:2]
        if key == "plus":
            dice, kind = map(unquote, value.partition(":")[::2])
            details["more_damage"] = (DamagePart(dice, kind or None), *details["more_damage"])
        elif key in _TEXTS:
            details[_TEXTS[key]] = unquote(value)
        elif key in _OTHERS:
            try:
                details[key] = _value(Shortcut, key, value)
            except ValueError:
                return None
        else:
            details[key] = int(value) if value else False
    if not (start := _START.fullmatch(line)):
        return None
    name, details["kind"], modifier, damage = start.groups()
    return Shortcut(name, modifier=int(modifier or 0), damage=damage, **details)


def _value(owner: type, name: str, written: str) -> Any:
    """Raises ValueError for what is no JSON, or is beyond the field's limits."""
    document = f'{{"name": "?", "{name}": {written}}}'
    return getattr(_adapter(owner).validate_json(document, strict=True, extra="forbid"), name)


@cache
def _adapter(owner: type) -> TypeAdapter[Any]:
    return TypeAdapter(owner)
