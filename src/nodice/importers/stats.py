"""What people call each value, and how they write it, in a cell or on a line."""

import re

from nodice.errors import Malformed
from nodice.importers.draft import SCALES, Draft, Stat
from nodice.importers.reading import bad_entry
from nodice.text import plain_signs, quoted, read_number, read_whole_number

# In an exported roster: Basic Speed is not known, though DX and HT are.
UNKNOWN = "unknown"
NO_RESULT = "is a formula with no result stored. Open the file in a spreadsheet and save it"

DISTANCE = re.compile(
    r"\d ?(?:(?:ft|feet|foot|m|meters|metres|sq|squares)\b|['’′])|\b(?:walk|fly|swim|climb|burrow)",
    re.IGNORECASE,
)
_BLANKS = {"", "-", "--", "?", "n/a", "#n/a", "na", "none", "null", "nan", "\\n", "tbd"}
_REMARK = re.compile(r"(?<=\d) ?\([^()]*\)$")
_DICE = re.compile(r"\d*d\d+( ?[+-] ?\d+)?", re.IGNORECASE)
_EXPONENT = re.compile(r"[+-]?\d(\.\d+)?e[+-]\d{2,3}", re.IGNORECASE)
_QUARTERS = str.maketrans({"¼": " 1/4", "½": " 1/2", "¾": " 3/4"})
_FRACTION = re.compile(r"(\d{1,4}) ([13])/([24])")
_DRESSING: dict[Stat, re.Pattern[str]] = {
    "count": re.compile(r"^[x×] ?| ?[x×]$", re.IGNORECASE),
    "hp": re.compile(r"^-?\d+ ?/ ?| ?hp$", re.IGNORECASE),  # Of "9/12", the maximum.
}


def is_blank(written: str) -> bool:
    """Whether this is nothing, or a placeholder such as `-` or `n/a`."""
    return _plain(written).lower() in _BLANKS


def put_written(draft: Draft, stat: Stat, written: str) -> None:
    """Read `5,75`, `5¾`, `+2`, `x3`, `9/12` or `15 (leather armour)`."""
    if not written or is_blank(written):
        return
    text = _plain(written)
    if text.startswith("="):
        draft.leave_out(stat, f"{quoted(written)} {NO_RESULT}")
    elif text.lower() == UNKNOWN:
        if stat == "speed":
            draft.put(stat, None)
    elif stat == "speed" and DISTANCE.search(text):
        draft.leave_out(stat, f"{quoted(written)} is a walking speed")
    elif stat == "dx" and re.fullmatch(r"[+-]\d+", text):
        draft.leave_out(stat, f"{quoted(written)} is a modifier, not a score")
    elif stat == "hp" and _DICE.fullmatch(text):
        draft.leave_out(stat, f"{quoted(written)} has yet to be rolled")
    else:
        try:
            number = _number(stat, text)
        except Malformed as refusal:
            raise bad_entry(f"{SCALES[stat].label} {refusal}") from None
        draft.put(stat, number)


def _plain(written: str) -> str:
    return _REMARK.sub("", " ".join(plain_signs(written[:200]).translate(_QUARTERS).split()))


def _number(stat: Stat, text: str) -> float:
    if _EXPONENT.fullmatch(text):
        return float(text)
    if stat != "speed":
        return read_whole_number(_DRESSING[stat].sub("", text) if stat in _DRESSING else text)
    if fraction := _FRACTION.fullmatch(text):
        return int(fraction[1]) + int(fraction[2]) / int(fraction[3])
    return read_number(text)
