"""CSV that a spreadsheet opens without running anything, and that reads back the same."""

import csv
import io
import re
from collections.abc import Collection, Iterable
from dataclasses import fields
from itertools import islice

from nodice.character import DEFENCES, Character
from nodice.importers.spreadsheets.shortcuts import escaped, other_values, shortcut_line
from nodice.importers.stats import UNKNOWN

# A format that programs read, and so English for every reader. New columns go at the end.
_HEADINGS = {
    "name": "Name",
    "count": "Count",
    "speed": "Basic Speed",
    "dx": "DX",
    "ht": "HT",
    "hp": "HP",
    "ac": "AC",
    "initiative": "Initiative",
    "shortcuts": "Shortcuts",
    "notes": "Notes",
    "dodge": "Dodge",
    "parry": "Parry",
    "block": "Block",
    "dr": "DR",
    "will": "Will",
    "per": "Per",
    "fp": "FP",
    "resistances": "Resistances",
    "immunities": "Immunities",
    "vulnerabilities": "Vulnerabilities",
    "hp_dice": "HP dice",
}
OTHER_VALUES = tuple(each.name for each in fields(Character) if each.name not in _HEADINGS)
"""These share the last column."""
_FIRST_HEADINGS = 10
"""Those that every version has written."""
SUM = re.compile(r"(grand |sub)?(totals?|sum|average|summe|gesamt):?", re.IGNORECASE)
"""A row of this name is no character. One who is called so gets an apostrophe in front."""
# Text that already has apostrophes before the sign gets one more, so that it too reads back.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|[\t\r]")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which numbers stay numbers, None is empty, and text is never a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def roster_csv(characters: Iterable[Character]) -> str:
    return csv_text([[*_HEADINGS.values(), "Other values"], *map(_row, characters)])


def is_export(meanings: Collection[str]) -> bool:
    """Whether a table has the columns of an exported roster, and not just some of them."""
    return all(name in meanings for name in islice(_HEADINGS, _FIRST_HEADINGS))


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def unguarded_name(name: str) -> str:
    return name.removeprefix("'") if SUM.fullmatch(name.lstrip("'")) else name


def _guarded(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) else text


def _row(character: Character) -> list[object]:
    values = {name: getattr(character, name) for name in _HEADINGS}
    if SUM.fullmatch(character.name.lstrip("'")):
        values["name"] = f"'{character.name}"
    if character.speed is None and None not in (character.dx, character.ht):
        values["speed"] = UNKNOWN
    for defence in DEFENCES:
        values[defence] = ", ".join(escaped(each, ",") for each in values[defence])
    values["shortcuts"] = "\n".join(map(shortcut_line, character.shortcuts))
    values["notes"] = "\n".join(character.notes)
    return [*values.values(), "\n".join(other_values(character, OTHER_VALUES))]
