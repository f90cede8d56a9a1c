"""How people write a value, in a cell or on a line."""

import re

from nodice.errors import Malformed
from nodice.importers.dnd5e.abilities import modifier
from nodice.importers.draft import Draft, Stat, Unknown
from nodice.messages import Message, _
from nodice.text import plain_signs, quoted, read_number, read_whole_number

# In an exported roster: Basic Speed is not known, though DX and HT are.
UNKNOWN = "unknown"
# Stands for a cell that a spreadsheet has turned into a date, as it does with "9/12".
DATE = "a date"

DISTANCE = re.compile(
    r"\d ?(?:(?:ft|feet|foot|fuß|m|meters?|metres|sq|squares)\b|['’′])"
    r"|\b(?:walk|fly|swim|climb|burrow)",
    re.IGNORECASE,
)
_BLANKS = {"", "-", "--", "?", "n/a", "#n/a", "na", "none", "null", "nan", "\\n", "tbd"}
_REMARK = re.compile(r"(?<=\d) ?\([^()]*\)$")
_DICE = re.compile(r"\d*[dw]\d+( ?[+-] ?\d+([dw]\d+)?)*", re.IGNORECASE)
_TIMES = re.compile(r"(?<![^\W\d])[хХχΧ](?= ?\d)|(?:(?<=\d)|(?<=\d ))[хХχΧ]\b|[✕✖⨯]\ufe0f?")
_EXPONENT = re.compile(r"[+-]?\d(\.\d+)?e[+-]\d{2,3}", re.IGNORECASE)
_QUARTERS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})
_FRACTION = re.compile(r"(\d{1,4}) ([13])/([24])")
_MAXIMUM = re.compile(r"^-?\d+ ?/ ?| ?[hft]p$", re.IGNORECASE)  # Of "9/12", the 12.
_DRESSING: dict[Stat, re.Pattern[str]] = {
    "count": re.compile(r"^[x×] ?| ?[x×]$", re.IGNORECASE),
    "hp": _MAXIMUM,
    "fp": _MAXIMUM,
    "dr": re.compile(r"\*$"),  # Flexible armour.
    "parry": re.compile(r"[uf]$", re.IGNORECASE),  # An unbalanced or a fencing weapon.
}


def plain_times(text: str) -> str:
    """In `Гоблин х3`, what a keyboard has in place of an x."""
    return _TIMES.sub("x", text)


def no_result(formula: str) -> Message:
    return _(
        "{text} is a formula with no result stored. Open the file in a spreadsheet and save it.",
        text=quoted(formula),
    )


def is_blank(written: str) -> bool:
    """Whether this is nothing, or a placeholder such as `-` or `n/a`."""
    return _plain(written).lower() in _BLANKS


def put_written(draft: Draft, stat: Stat, written: str) -> None:
    """Read `5,75`, `5¾`, `+2`, `x3`, `9/12`, `3W4` or `15 (leather armour)`. Raises Unknown."""
    text = _plain(written)
    if is_blank(written) or (stat in ("parry", "block") and text.lower() == "no"):
        return
    if text.startswith("="):
        draft.leave_out(stat, no_result(written))
    elif text.lower() == UNKNOWN:
        if stat == "speed":
            draft.put(stat, None)
    elif text == DATE:
        raise Unknown(_("The spreadsheet has turned it into a date."))
    elif stat == "speed" and DISTANCE.search(text):
        draft.leave_out(stat, _("{text} is a walking speed.", text=quoted(written)))
    elif stat in ("dx", "will", "per") and re.fullmatch(r"[+-]\d+", text):
        draft.leave_out(stat, _("{text} is a modifier, not a score.", text=quoted(written)))
    elif stat == "hp" and _DICE.fullmatch(text):
        draft.roll_hit_points(text.lower().replace("w", "d").replace(" ", ""))
    else:
        draft.put(stat, _number(stat, text))


def put_dexterity(draft: Draft, written: str, *, is_modifier: bool = False) -> None:
    """The Dexterity of 5e, as a score or as its modifier, is initiative unless that is given."""
    if is_blank(written):
        return
    bonus: float | None
    if is_modifier or _plain(written).startswith(("+", "-")):
        bonus = _number("initiative", _plain(written))
    else:
        put_written(draft, "dx", written)
        bonus = None if (score := draft.get("dx")) is None else modifier(score)
    if draft.get("initiative") is None:
        draft.put("initiative", bonus)


def _plain(written: str) -> str:
    return _REMARK.sub(
        "", " ".join(plain_signs(plain_times(written[:200])).translate(_QUARTERS).split())
    )


def _number(stat: Stat, text: str) -> float:
    if _EXPONENT.fullmatch(text):
        return float(text)
    if stat == "speed" and (fraction := _FRACTION.fullmatch(text)):
        return int(fraction[1]) + int(fraction[2]) / int(fraction[3])
    try:
        if stat == "speed":
            return read_number(text)
        return read_whole_number(_DRESSING[stat].sub("", text) if stat in _DRESSING else text)
    except Malformed as refusal:
        raise Unknown(refusal.message) from None
