"""CSV that a spreadsheet opens without running anything, and that reads back the same."""

import csv
import io
import re
from collections.abc import Iterable
from typing import cast

from nodice.character import Character, Shortcut
from nodice.importers.draft import SCALES, Draft, Kind
from nodice.importers.stats import UNKNOWN
from nodice.limits import MAX_NAME, MAX_SHORTCUTS
from nodice.text import quoted

# Text that already has apostrophes before the sign gets one more, so that it too reads back.
_FORMULA = re.compile(r"['\s]*[=+\-@＝＋－＠]|[\t\r]")
_SHORTCUT = re.compile(r"(.+) \| (check|save|attack) \| ([+-]\d{1,3})(?: \| (.+))?")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """CSV in which numbers stay numbers, None is empty, and text is never a formula."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue()


def roster_csv(characters: Iterable[Character]) -> str:
    header = ["Name", *(scale.label for scale in SCALES.values()), "Shortcuts", "Notes"]
    return csv_text([header, *map(_row, characters)])


def unguarded(cell: str) -> str:
    """A cell without the apostrophe that kept it from being a formula."""
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell, 1) else cell


def read_shortcuts(draft: Draft, cell: str) -> None:
    for line in filter(None, cell.split("\n", MAX_SHORTCUTS)):
        if match := _SHORTCUT.fullmatch(line[: 3 * MAX_NAME].strip()):
            draft.add_shortcut(match[1], cast(Kind, match[2]), int(match[3]), match[4])
        else:
            draft.note(f"Write the shortcut {quoted(line)} like “Axe | attack | +5 | 1d8+3”.")


def _guarded(cell: object) -> object:
    if cell is None or isinstance(cell, int | float):
        return cell
    text = str(cell)
    return f"'{text}" if _FORMULA.match(text) else text


def _row(character: Character) -> list[object]:
    stats = {stat: getattr(character, stat) for stat in SCALES}
    if character.speed is None and None not in (character.dx, character.ht):
        stats["speed"] = UNKNOWN
    shortcuts = "\n".join(map(_shortcut, character.shortcuts))
    return [character.name, *stats.values(), shortcuts, "\n".join(character.notes)]


def _shortcut(shortcut: Shortcut) -> str:
    parts = (shortcut.name, shortcut.kind, f"{shortcut.modifier:+}", shortcut.damage)
    return " | ".join(filter(None, parts))
