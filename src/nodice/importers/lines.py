"""Typed lines, one combatant each: `Orc x9 5.75`, `Ada, 6,25`, `Goblin +2 hp 7 ac 15`."""

import re
from functools import partial

from nodice.character import Character
from nodice.importers.bounds import MAX_ROWS, too_large
from nodice.importers.draft import SCALES, Draft, Stat
from nodice.importers.reading import Reading, bad_entry, gather
from nodice.importers.stats import put_written
from nodice.limits import MAX_NAME
from nodice.text import plain_signs, quoted, tidy

FORMAT = "Typed lines"

_MAX_LINE = 300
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
_LABEL = f"(?P<label>{'|'.join(_LABELS)})"
_NUMBER = r"(?:\d+(?:[.,]\d+)?|\.\d+)(?: ?[13][/⁄][24])?"
_FEET = r"(?: ?(?:ft\.?|feet|'))"
# A value starts after a separator, but not in the middle of "6,25".
_START = r"(?:(?<=[ ;:=|(])|(?<=\D,)|(?<=,)(?=\D|\d+\.))"


def _at_end(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"(?:{pattern})$", re.IGNORECASE)


_LABELLED = _at_end(
    rf"{_START}{_LABEL} ?[:=]? ?(?P<value>[+-]?{_NUMBER}(?:/\d+|d\d+(?:[+-]\d+)?)?{_FEET}?)"
)
_LABEL_LAST = _at_end(rf"{_START}(?P<value>[+-]?{_NUMBER}) ?{_LABEL}")
_UNLABELLED: tuple[tuple[Stat, re.Pattern[str]], ...] = (
    # With a capital and a space, "Agent X 6" is a name and a speed.
    ("count", _at_end(rf"(?:{_START}(?:(?-i:x) ?|x|\*)|× ?)(?P<value>{_NUMBER})")),
    ("count", _at_end(rf"{_START}(?P<value>\d+)[x×]")),
    ("initiative", _at_end(rf"(?P<value>(?:\+ ?|{_START}-){_NUMBER})")),
    ("speed", _at_end(rf"{_START}(?P<value>{_NUMBER}{_FEET}?)")),
)
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)]) ")
_COUNT_FIRST = re.compile(r"(\d+)(?: ?[x×]|X) ")
_BRACKETS = re.compile(r"(.*)\(([^()]*)\)")
# What would be a value if it were well written, and must not pass as the end of a name.
_STRAY = re.compile(
    r"(?<=\w) ?=.*|[,;:|] ?[+-]?[\d.,]+$| [+-]?\d*[.,]\d\S*| [+x×]\d.*|(?<=\w)\d[.,]\d+$"
    r"| (?:hp|ac|dx|ht)\b.*| (?:speed|init) ?[:=\d].*",
    re.IGNORECASE,
)


def read(text: str) -> Reading:
    lines = text.split("\n", MAX_ROWS)
    if len(lines) > MAX_ROWS:
        raise too_large(f"There are more than {MAX_ROWS:,} lines in this.")
    return gather(
        FORMAT,
        (
            (f"Line {number}", partial(_character, line))
            for number, line in enumerate(lines, 1)
            if line.strip(f"{_SEPARATORS}\t\xa0") and not line.lstrip().startswith("# ")
        ),
    )


def _character(line: str) -> Character:
    if len(line.strip()) > _MAX_LINE:
        raise bad_entry("This is too long for one combatant.")
    typed = _BULLET.sub("", tidy(re.sub(r"\s*\t\s*", "; ", line.strip()[:_MAX_LINE])))
    values: dict[Stat, str] = {}
    if count := _COUNT_FIRST.match(typed):
        values["count"], typed = count[1], typed[count.end() :]
    # Values are found in a plain copy of the same length, so that the name stays as typed.
    plain = "".join(sign if len(sign := plain_signs(char)) == 1 else char for char in typed)
    name = _trimmed(typed[: len(_take_values(plain, values))])
    if stray := _STRAY.search(name):
        raise bad_entry(
            f"{quoted(stray[0].strip(_SEPARATORS))} is not understood. Write one combatant a "
            "line, like “Orc x3 5.75 hp 12”, or give a table a header row."
        )
    if len(name) > MAX_NAME:
        raise bad_entry(f"A name has at most {MAX_NAME} characters.")
    draft = Draft("" if re.fullmatch(rf"[+-]?{_NUMBER}", name) and not values else name.strip('"'))
    for stat, written in values.items():
        put_written(draft, stat, written)
    draft.derive_speed()
    return draft.finish()


def _take_values(text: str, values: dict[Stat, str]) -> str:
    """Move values from the end of the text into `values`, and return what is left: the name."""
    while True:
        text = _trimmed(text)
        if (brackets := _BRACKETS.fullmatch(text)) and not brackets[2].isdigit():
            inside = dict(values)
            if _take_values(f" {brackets[2]}", inside):
                return text
            values.update(inside)
            text = brackets[1]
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
        return _LABELS.get(match["label"].lower(), "speed"), match
    for stat, pattern in _UNLABELLED:
        if match := pattern.search(text):
            return stat, match
    return "speed", None


def _trimmed(text: str) -> str:
    return re.sub(" [-–—]$", "", text.rstrip(_SEPARATORS)).rstrip(_SEPARATORS)
