"""One typed combatant: `Orc x9 5.75`, `Ada, 6,25`, `Goblin +2 hp 7 ac 15`."""

import re
from collections.abc import Collection
from dataclasses import dataclass, field

from nodice.character import DEFENCES, Character
from nodice.importers.draft import SCALES, Draft, Unknown
from nodice.importers.imported import bad_entry
from nodice.importers.lines import counts, savage_worlds
from nodice.importers.lines.lists import Item
from nodice.importers.lines.values import (
    COUNT_FIRST,
    NUMBER,
    SEPARATORS,
    Values,
    damage_types,
    take_values,
)
from nodice.importers.stats import put_dexterity, put_written
from nodice.limits import MAX_NAME
from nodice.messages import Message, _, sentences
from nodice.rules.model.initiative import BY_SPEED
from nodice.text import plain_signs, quoted

_MAX_WORDS = 12
_SLOWEST_USUAL_SPEED = 4
_QUOTED_NAME = re.compile(r'(?:\d+ ?[x×]? )?"([^"]+)"(?=[,;:=]|$| [^A-Z]| [A-Z]{2})')
_QUOTED_VALUE = re.compile(r'(?<=[,;])"([^"]*)"(?=[,;]|$)')
# "Ada,6,25" has a decimal comma, as speeds come in quarters. "Ada,12,11" has two values.
_TWO_VALUES = re.compile(r",\d+,(?!(?:25|50?|75|00?)\b)\d+")
# What would be a value if it were well written, and must not pass as the end of a name.
_STRAY = re.compile(
    r"(?<=\w) ?=.*|[,;:|] ?[+-]?[\d.,]++$| [+-]?\d*+[.,]\d\S*| [+x×]\d.*|\d[.,]\d++$"
    r"|(?:^| )(?:hp|ac|dx|ht|tp|rk)\b.*| \d++[,;] .*|\w++: ?[+-]?\d.*| \d++[dw]\d.*"
    r"| (?:fighting|shooting|vigor|spirit|damage):? [dw]\d.*"
    r"| (?:speed|init|dodge|parry|dr|fp|st|iq|str|con|wis|cha|cr|move|toughness) ?[:=\d].*",
    re.IGNORECASE,
)
_UNKNOWN_DEFENCE = re.compile(
    r" (?:resist(?:s|ant|ent|ances?)?|immun(?:e|ity|ities)?|vulnerable|anfällig):? (.+)", re.I
)


@dataclass(frozen=True, slots=True)
class Setting:
    """The table's `method` of initiative, and the names that the text counts up from 1."""

    method: str | None
    numbered: Collection[str]


@dataclass(slots=True)
class _Typed:
    name: str
    values: Values
    doubts: list[Message] = field(default_factory=list)


def read_entry(item: Item, setting: Setting) -> Character:
    typed = _parsed(item.text)
    if "bare" in typed.values:
        _place_bare_number(typed, item.text, setting)
    if dice := typed.values.pop("dice", None):
        if typed.values.setdefault("hp", dice) != dice:
            raise _not_understood(dice)
        typed.doubts.append(_("{text} is taken for hit points.", text=quoted(dice)))
    if "hp" in typed.values and re.search(r"\d[dwDW]\d+ [+-]\d+(?![\d.,]*[xX×])", item.text):
        typed.doubts.append(
            _("The bonus is taken for initiative. If it adds to the dice, leave out the space.")
        )
    draft = Draft(typed.name)
    _put_values(draft, typed.values)
    for doubt in filter(None, (item.doubt, *typed.doubts)):
        draft.note(doubt)
    return draft.finish()


def _parsed(text: str) -> _Typed:
    values: Values = {}
    text = _QUOTED_VALUE.sub(r"\1", text)
    if count := COUNT_FIRST.match(text):
        values["count"], text = count[1], text[count.end() :]
    plain = plain_signs(text)  # Values are found in a copy, so that the name stays as typed.
    if two := _TWO_VALUES.search(plain):
        raise _not_understood(two[0])
    if (exact := _QUOTED_NAME.match(text)) and not take_values(
        f" {plain[exact.end() :]}", behind := dict(values)
    ):
        if count := re.match(r"\d+", text):
            behind["count"] = count[0]
        return _Typed(exact[1], behind)
    name = text[: len(take_values(plain, values))]
    doubt = None
    if "count" not in values:
        name, values["count"], doubt = counts.counted(name)
    if defence := _UNKNOWN_DEFENCE.search(name):
        raise bad_entry(_("{text} is not understood as types of damage.", text=quoted(defence[1])))
    if stray := _STRAY.search(plain_signs(name)):
        raise _not_understood(stray[0])
    if len(name) > MAX_NAME or name.count(" ") >= _MAX_WORDS:
        raise bad_entry(
            _(
                "A name has at most {words} words and {letters} characters.",
                words=_MAX_WORDS,
                letters=MAX_NAME,
            )
        )
    is_only_a_number = re.fullmatch(rf"[+-]?{NUMBER}", name) and not any(values.values())
    if re.search(r" \d+ (?!of |von )[^\W\d]{2}", name):
        doubt = _(
            "{text} is taken for one name. If they are two, give each a line.", text=quoted(name)
        )
    return _Typed("" if is_only_a_number else name, values, [doubt] if doubt else [])


def _place_bare_number(typed: _Typed, text: str, setting: Setting) -> None:
    """A number with no sign or label is Basic Speed, unless it numbers or counts its owner."""
    name, values = typed.name, typed.values
    number = values.pop("bare")
    uses_speed = setting.method is None or setting.method in BY_SPEED
    ends_name = f"{name} {number}".casefold() in text.casefold()
    if not number.isdecimal():
        values["speed"] = number
    elif ends_name and name.casefold() in setting.numbered:
        typed.name = f"{name} {number}"
    elif uses_speed:
        values["speed"] = number
        if (ends_name and int(number) < _SLOWEST_USUAL_SPEED) or (
            counts.is_plural(name) and not values.get("count")
        ):
            typed.doubts.append(
                _(
                    "{number} is taken for Basic Speed. Write #{number} if it belongs to the "
                    "name, or x{number} for that many.",
                    number=number,
                )
            )
    else:
        _place_without_speeds(typed, number, ends_name)


def _place_without_speeds(typed: _Typed, number: str, ends_name: bool) -> None:
    if counts.is_plural(typed.name) and not typed.values.get("count"):
        typed.name, typed.values["count"] = counts.singular(typed.name), number
    elif ends_name:
        typed.name += f" {number}"
        if "initiative" not in typed.values:
            typed.doubts.append(
                _(
                    "{number} is taken for a part of the name. Write +{number} for an initiative "
                    "bonus, or x{number} for that many.",
                    number=number,
                )
            )
    elif "initiative" in typed.values:
        typed.values["speed"] = number
    else:
        typed.values["initiative"] = number
        typed.doubts.append(_("{number} is taken for an initiative bonus.", number=number))


def _put_values(draft: Draft, values: Values) -> None:
    if "dex" in values and "ht" in values:
        values.setdefault("dx", values.pop("dex"))
    if "ac" in values and re.fullmatch("[2-9][05]", values.get("speed", "")):
        values["speed"] += " ft."  # Beside an armour class, 30 is how far it walks.
    for stat, scale in SCALES.items():
        try:
            put_written(draft, stat, values.get(stat, ""))
            if stat == "initiative" and "dex" in values:
                put_dexterity(draft, values["dex"])
        except Unknown as unknown:
            wrong = _("{value} cannot be read.", value=scale.label)
            raise bad_entry(sentences(wrong, unknown.why)) from None
    for defence in DEFENCES:
        draft.defend(defence, damage_types(values.get(defence, "")))
    savage_worlds.put_values(draft, values)
    draft.derive_speed()


def _not_understood(text: str) -> Exception:
    return bad_entry(
        _(
            "{text} is not understood. Write a name and then its values, like “Orc x3 5.75 hp 12”, "
            "or give a table a header row with “Name”.",
            text=quoted(text.strip(SEPARATORS)),
        )
    )
