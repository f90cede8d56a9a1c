"""Typed lines, one combatant each: `Orc x9 5.75`, `Ada, 6,25`, `Goblin +2 hp 7 ac 15`."""

import re
from collections.abc import Sequence
from functools import partial

from nodice.character import Character
from nodice.importers.draft import SCALES, Draft, Stat
from nodice.importers.reading import Reading, bad_entry, gather
from nodice.importers.stats import put_written
from nodice.limits import MAX_NAME
from nodice.text import plain_signs, quoted, tidy

_MAX_LINE = 300
_MAX_WORDS = 12
_SEPARATORS = " ,;:=|"
_LABELS: dict[str, Stat] = {
    "basic speed": "speed",
    "speed": "speed",
    "spd": "speed",
    "dx": "dx",
    "dex": "dx",
    "ht": "ht",
    "hit points": "hp",
    "hp": "hp",
    "ac": "ac",
    "initiative": "initiative",
    "init": "initiative",
    "count": "count",
}
_LABEL = f"(?P<label>(?a:{'|'.join(_LABELS)}))"
_NUMBER = r"(?:\d++(?:[.,]\d++)?|\.\d++)(?: [13]/[24]| ?[¼½¾])?"
_FEET = r"(?: ?(?:ft\.?|feet|'))"
# A value starts after a separator, but not in the middle of "6,25".
_START = r"(?:(?<=[ ;:=|(])|(?<=\D,)|(?<=,)(?=\D|\d+\.))"


def _at_end(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})$", re.IGNORECASE)


_LABELLED = _at_end(
    rf"{_START}{_LABEL} ?[:=]? ?(?P<value>[+-]?{_NUMBER}(?:/\d+|d\d+(?:[+-]\d+)?)?{_FEET}?)"
)
_LABEL_LAST = _at_end(rf"{_START}(?P<value>[+-]?{_NUMBER}) ?{_LABEL}")
_COUNTS = (
    # With a capital and a space, "Agent X 6" is a name and a speed.
    _at_end(rf"(?:{_START}(?:(?-i:x) ?|x|\*)|× ?)(?P<value>{_NUMBER})"),
    _at_end(rf"{_START}(?P<value>\d+)[x×]"),
)
_UNLABELLED: tuple[tuple[Stat, re.Pattern[str]], ...] = (
    *(("count", pattern) for pattern in _COUNTS),
    ("initiative", _at_end(rf"(?P<value>(?:\+ ?|{_START}-){_NUMBER})")),
    ("speed", _at_end(rf"{_START}(?P<value>{_NUMBER}{_FEET}?)")),
)
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)]) ")
_COUNT_FIRST = re.compile(r"(\d+(?: ?[x×]|X)|[x×]\d+) ")
_QUOTED = re.compile(r'(?:^|(?<=[,;]))"([^"]*)"(?=[,;]|$)')
# "Ada,6,25" has a decimal comma, as speeds come in quarters. "Ada,12,11" has two values.
_TWO_VALUES = re.compile(r",\d+,(?!(?:25|50?|75|00?)\b)\d+")
_BRACKETS = re.compile(r"\(([^()]+)\)$")
# What would be a value if it were well written, and must not pass as the end of a name.
_STRAY = re.compile(
    r"(?<=\w) ?=.*|[,;:|] ?[+-]?[\d.,]++$| [+-]?\d*+[.,]\d\S*| [+x×]\d.*|\d[.,]\d++$"
    r"| (?:hp|ac|dx|ht)\b.*| (?:speed|init) ?[:=\d].*| \d++[,;] .*",
    re.IGNORECASE,
)


def read(lines: Sequence[str]) -> Reading:
    return gather(
        "Typed lines",
        (
            (f"Line {number}", partial(_character, line))
            for number, line in enumerate(lines, 1)
            if not _is_filler(line.strip(f"{_SEPARATORS}\t\xa0"), is_first=number == 1)
        ),
    )


def split_count(cell: str) -> tuple[str, str]:
    """The name and the count in `Orc x9`, `Orc (x9)` or `9x Orc`. The count may be empty."""
    typed = tidy(cell[:_MAX_LINE])
    plain = plain_signs(typed).replace("[", "(").replace("]", ")")
    if count := _COUNT_FIRST.match(plain):
        return typed[count.end() :], count[1]
    if brackets := _BRACKETS.search(plain):
        plain = f"{plain[: brackets.start()]} {brackets[1]}"
    for pattern in _COUNTS:
        count = pattern.search(plain)
        if count and not (brackets and count.start() > brackets.start(1)):
            name = _trimmed(typed[: count.start()].rstrip("(["))
            return (name, count["value"]) if name else (cell, "")
    return cell, ""


def _is_filler(line: str, is_first: bool) -> bool:
    """An empty line, a rule, a comment, or the heading of a list of names."""
    is_heading = is_first and line.lower() in ("name", "names")
    return is_heading or not line.strip("-_*").strip() or line.startswith(("# ", "## "))


def _character(line: str) -> Character:
    if len(line := line.strip()) > _MAX_LINE:
        raise bad_entry("This is too long for one combatant.")
    typed = _QUOTED.sub(r"\1", _BULLET.sub("", tidy(re.sub(r"\t\s*", "; ", line))))
    values: dict[Stat, str] = {}
    if count := _COUNT_FIRST.match(typed):
        values["count"], typed = count[1], typed[count.end() :]
    plain = plain_signs(typed)  # Values are found in a copy, so that the name stays as typed.
    name = typed[: len(_take_values(plain, values))]
    if stray := _TWO_VALUES.search(plain) or _STRAY.search(plain, 0, len(name)):
        raise bad_entry(
            f"{quoted(stray[0].strip(_SEPARATORS))} is not understood. Write one combatant a "
            "line, like “Orc x3 5.75 hp 12”, or give a table a header row with “Name”."
        )
    if len(name) > MAX_NAME or name.count(" ") >= _MAX_WORDS:
        raise bad_entry(f"A name has at most {_MAX_WORDS} words and {MAX_NAME} characters.")
    draft = Draft("" if re.fullmatch(rf"[+-]?{_NUMBER}", name) and not values else name)
    if "ac" in values and re.fullmatch("[2-9][05]", values.get("speed", "")):
        values["speed"] += " ft."  # Beside an armour class, 30 is how far it walks.
    for stat, written in values.items():
        put_written(draft, stat, written)
    draft.derive_speed()
    return draft.finish()


def _take_values(text: str, values: dict[Stat, str]) -> str:
    """Move values from the end of the text into `values`, and return what is left: the name."""
    while True:
        text = _trimmed(text)
        if (brackets := _BRACKETS.search(text)) and not brackets[1].isdigit():
            inside = dict(values)
            if _take_values(f" {brackets[1]}", inside) or inside == values:
                return text
            values.update(inside)
            text = text[: brackets.start()]
            continue
        stat, match = _last_value(text)
        if not match or (stat == "speed" and stat in values and match.re is not _LABELLED):
            return text  # The 2 of "Orc 2 5.75" belongs to the name.
        if stat in values:
            raise bad_entry(f"{SCALES[stat].label} is given twice.")
        values[stat] = match["value"]
        text = text[: match.start()]


def _last_value(text: str) -> tuple[Stat, re.Match[str] | None]:
    if match := _LABELLED.search(text) or _LABEL_LAST.search(text):
        stat = _LABELS[match["label"].lower()]
        # In "Goblin 7 hp +2" the signed number is not the hit points.
        if stat in ("initiative", "speed") or not match["value"].startswith(("+", "-")):
            return stat, match
    for stat, pattern in _UNLABELLED:
        if match := pattern.search(text):
            return stat, match
    return "speed", None


def _trimmed(text: str) -> str:
    return re.sub(" [-–—]$", "", text.rstrip(_SEPARATORS)).rstrip(_SEPARATORS)
