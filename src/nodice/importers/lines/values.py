"""The values at the end of a typed entry: `x9 5.75`, `+2 hp 3d4 ac 15`, `RK 15, immun Feuer`."""

import re
from typing import TypeAlias

from nodice.character import Defence
from nodice.importers.imported import bad_entry
from nodice.importers.lines import savage_worlds
from nodice.importers.stats import plain_times
from nodice.messages import _
from nodice.terms import ALL_DAMAGE, DAMAGE_TYPES, damage_type
from nodice.text import plain_signs, quoted, tidy

Values: TypeAlias = dict[str, str]
"""By a stat, a defence, `dex`, or a key of Savage Worlds.

What a `bare` number or `dice` without a label mean depends on the table and on the other lines.
"""

MAX_LINE = 300
SEPARATORS = " ,;:=|"
NUMBER = r"(?:\d++(?:[.,]\d++)?|\.\d++)(?: [13]/[24]| ?[¼½¾])?"

_WORDINGS: dict[str, str] = {
    "speed": "basic speed, speed, spd, grundgeschwindigkeit, geschwindigkeit, gg",
    "dx": "dx, ge",
    "dex": "dex, ges",
    "ht": "ht, ko",
    "hp": "max hp, hit points, hp, trefferpunkte, lebenspunkte, tp, lp",
    "ac": "armor class, armour class, ac, rüstungsklasse, rk",
    "initiative": "initiative, init, ini",
    "count": "count, anzahl",
    "dodge": "dodge, ausweichen",
    "parry": "parry, parieren, parade",
    "block": "block, abblocken, blocken",
    "dr": "dr, schadensresistenz, sr",
    "will": "will, wille",
    "per": "per, wahrnehmung",
    "fp": "fp, erschöpfungspunkte, ep",
    "toughness": "toughness, robustheit",
}
_LABELS = {label: key for key, labels in _WORDINGS.items() for label in labels.split(", ")}
_ALSO_NAMES = ("Will", "Wille", "Per", "Block", "Dr", "Ko", "Ge")
_DEFENCES: dict[str, Defence] = {
    "res": "resistances",
    "imm": "immunities",
    "vul": "vulnerabilities",
    "anf": "vulnerabilities",
    "emp": "vulnerabilities",
}
_LABEL = f"(?P<label>(?a:{'|'.join(_LABELS)}))"
_DICE = r"\d{0,3}[dw]\d++(?:(?:[+-]| [+-] )\d++(?:[dw]\d++)?)*"
_FEET = r"(?: ?(?:ft\.?|feet|'|m\b))"
# A value starts after a separator, but not in the middle of "6,25".
_START = r"(?:(?<=[ ;:=|(])|(?<=\D,)|(?<=,)(?=\D|\d+\.))"
_AMOUNT = rf"(?P<value>{_DICE}|[+-]?{NUMBER}(?:/\d+|(?-i:[*UF]))?{_FEET}?)"


def _at_end(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})$", re.IGNORECASE)


_LABELLED = _at_end(rf"{_START}{_LABEL} ?[:=]? ?{_AMOUNT}(?: ?\((?![x×+-]|\d+[x×])[^()]*\))?")
_LABEL_LAST = _at_end(rf"{_START}{_AMOUNT} ?{_LABEL}")
_DEFENCE = re.compile(
    rf"{_START}(?P<label>(?a:res(?:ist)?|immun|vuln|anfällig|empfindlich))[a-z]*+"
    r"(?: to| gegen)?:? (?=(?P<value>\D+)$)",
    re.IGNORECASE,
)
_COUNTS = (
    # With a capital and a space, "Agent X 6" is a name and a speed.
    _at_end(rf"(?:{_START}(?:(?-i:x) ?|x|\* ?)|× ?|(?<=[^\W\d])\*)(?P<value>{NUMBER})"),
    _at_end(rf"{_START}(?P<value>\d+)(?:x| ?(?:(?-i:x)|×|mal))"),
    _at_end(rf"{_START}#?1 ?(?:-|to|bis) ?(?P<value>\d+)"),
)
_UNLABELLED: tuple[tuple[str, re.Pattern[str]], ...] = (
    *(("count", pattern) for pattern in _COUNTS),
    ("dice", _at_end(rf"{_START}(?=\d)(?P<value>{_DICE})")),
    ("initiative", _at_end(rf"(?P<value>(?:\+ ?|{_START}-){NUMBER})")),
    ("bare", _at_end(rf"{_START}(?P<value>{NUMBER}{_FEET}?)")),
)
_OF_SAVAGE_WORLDS = {key: _at_end(each) for key, each in savage_worlds.PATTERNS.items()}
COUNT_FIRST = re.compile(r"(\d+(?: ?[x×]|X)|[x×]\d+) ")
_BRACKETS = re.compile(r"\(([^()]+)\)$")


def take_values(text: str, values: Values) -> str:
    """Move values from the end of the text into `values`, and return what is left: the name."""
    while True:
        text = _trimmed(text)
        if (brackets := _BRACKETS.search(text)) and not brackets[1].isdigit():
            inside = dict(values)
            rest = take_values(f" {brackets[1]}", inside)
            if not rest and inside.keys() - values.keys() - {"dice"}:
                values.update(inside)
                text = text[: brackets.start()]
                continue
        key, match = _last_value(text)
        if not match or (key == "bare" and not values.keys().isdisjoint(("bare", "speed"))):
            return text  # The 2 of "Orc 2 5.75" belongs to the name.
        if key in values or (key == "speed" and "bare" in values):
            raise bad_entry(_("{text} gives a value for the second time.", text=quoted(match[0])))
        values[key] = match["value"]
        text = text[: match.start()]


def damage_types(written: str) -> list[str]:
    """Those of `fire, cold and poison`, or none if there is any other word."""
    words = re.findall(r"[^\s,;/&+]+", written.lower())
    types = [damage_type(word) for word in words if word not in ("and", "und", "damage", "schaden")]
    return types if set(types) <= {*DAMAGE_TYPES, ALL_DAMAGE} else []


def ends_with_defence(text: str) -> bool:
    return _DEFENCE.search(text) is not None


def split_count(cell: str) -> tuple[str, str]:
    """The name and the count in `Orc x9`, `Orc (x9)` or `9x Orc`. The count may be empty."""
    typed = tidy(plain_times(cell[:MAX_LINE]))
    plain = plain_signs(typed).replace("[", "(").replace("]", ")")
    if count := COUNT_FIRST.match(plain):
        return typed[count.end() :], count[1]
    if brackets := _BRACKETS.search(plain):
        plain = f"{plain[: brackets.start()]} {brackets[1]}"
    for pattern in _COUNTS:
        count = pattern.search(plain)
        if count and not (brackets and count.start() > brackets.start(1)):
            name = _trimmed(typed[: count.start()].rstrip("(["))
            return (name, count["value"]) if name else (cell, "")
    return cell, ""


def _trimmed(text: str) -> str:
    return re.sub(" [-–—]$", "", text.rstrip(SEPARATORS)).rstrip(SEPARATORS)


def _last_value(text: str) -> tuple[str, re.Match[str] | None]:
    for match in _DEFENCE.finditer(text):
        if damage_types(match["value"]):
            return _DEFENCES[match["label"][:3].lower()], match
    for key, pattern in _OF_SAVAGE_WORLDS.items():
        if own := pattern.search(text):
            return key, own
    labelled = _LABELLED.search(text) or _LABEL_LAST.search(text)
    if labelled and _is_label(labelled):
        return _LABELS[labelled["label"].lower()], labelled
    for key, pattern in _UNLABELLED:
        if unlabelled := pattern.search(text):
            return key, unlabelled
    return "bare", None


def _is_label(match: re.Match[str]) -> bool:
    """In `Goblin 7 hp +2` the signed number is not the hit points, and `Big Will 6` is a name."""
    label, value = match["label"], match["value"]
    if value.startswith(("+", "-")):
        return _LABELS[label.lower()] in ("initiative", "speed", "dex")
    if label in _ALSO_NAMES and not re.search(r"\d\W*$", match.string[: match.start()]):
        return value.isdecimal() and len(value) > 1
    return True
