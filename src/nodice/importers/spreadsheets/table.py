"""The characters in the rows below one header."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from urllib.parse import unquote

from nodice.character import DEFENCES, Character, Defence
from nodice.importers import savage_worlds
from nodice.importers.bounds import MAX_COLUMNS
from nodice.importers.dnd5e.defences import add_condition_immunities, add_defences
from nodice.importers.draft import SCALES, Draft
from nodice.importers.imported import Entry, bad_entry
from nodice.importers.lines.values import damage_types, split_count
from nodice.importers.spreadsheets.cells import Header, Row, Uncalculated
from nodice.importers.spreadsheets.export import (
    OTHER_VALUES,
    SUM,
    is_export,
    unguarded,
    unguarded_name,
)
from nodice.importers.spreadsheets.shortcuts import read_other_values, read_shortcuts
from nodice.importers.stats import DISTANCE, is_blank, no_result, put_dexterity, put_written
from nodice.messages import _
from nodice.text import plain_signs, quoted, read_number

_HIGHEST_USUAL_MODIFIER = 5
_LEADING_NUMBER = re.compile(r"\d{1,4}([.,]\d{1,3})?")
_SLOW_WALK, _USUAL_WALK = 10, 20


class CharacterRows:
    def __init__(self, header: Header, body: Sequence[Row], has_commas: bool) -> None:
        # A comma within a value shifts the cells after it. Elsewhere, spare cells are remarks.
        self._width = header.width if has_commas else MAX_COLUMNS
        self._columns = columns = dict(header.columns)
        self._body = body
        self._is_export = is_export(columns)
        if (
            "any speed" in columns
            and "speed" not in columns
            and not _are_in_feet(self._column("any speed"), columns)
        ):
            columns["speed"] = columns.pop("any speed")
        if "dex" in columns and ("ht" in columns or ("speed" in columns and "ac" not in columns)):
            columns.setdefault("dx", columns.pop("dex"))
        if "dex" in columns and _are_modifiers(self._column("dex")):
            columns.setdefault("dex modifier", columns.pop("dex"))

    def entries(self) -> Iterator[Entry]:
        return ((row.place, partial(self._character, row)) for row in self._body)

    def _column(self, meaning: str) -> list[str]:
        return [row.cell(self._columns[meaning]) for row in self._body]

    def _character(self, row: Row) -> Character:
        cells = {meaning: row.cell(index) for meaning, index in self._columns.items()}
        self._refuse_no_character(row, cells["name"])
        if not cells.get("count"):
            cells["name"], cells["count"] = split_count(cells["name"])
        notes = cells.get("notes", "")
        cells = {meaning: unguarded(cell) for meaning, cell in cells.items()}
        draft = Draft(unguarded_name(cells["name"]))
        _put_values(draft, cells)
        savage_worlds.put_cells(draft, cells)
        for defence in DEFENCES:
            self._defend(draft, defence, cells.get(defence, ""))
        add_condition_immunities(draft, cells.get("condition immunities", ""))
        read_shortcuts(draft, cells.get("shortcuts", ""))
        read_other_values(draft, cells.get("other values", ""), OTHER_VALUES)
        if isinstance(notes, Uncalculated):
            draft.note(no_result(notes))
        else:
            for note in unguarded(notes).split("\n", 100):
                draft.note(note)
        return draft.finish()

    def _refuse_no_character(self, row: Row, name: str) -> None:
        if row.fault:
            raise bad_entry(row.fault)
        if any(row.cells[self._width :]):
            raise bad_entry(
                _(
                    "This has more cells than the header. Put quotes around a name or a number "
                    "that has a comma in it."
                )
            )
        # Version 1.0 wrote no HP dice and no such apostrophe, but a count in every row.
        is_old_export = self._is_export and "hp dice" not in self._columns
        if SUM.fullmatch(name) and not (is_old_export and row.cell(self._columns["count"])):
            raise bad_entry(_("{text} is taken for a sum, not a character.", text=quoted(name)))
        if isinstance(name, Uncalculated):
            raise bad_entry(no_result(name))

    def _defend(self, draft: Draft, defence: Defence, cell: str) -> None:
        """An export may have types of a table's own. Other lists have a stat block's words."""
        if self._is_export:
            written = [unquote(each.strip()) for each in cell.split(",", 100)]
            for each in written:
                draft.defend(defence, damage_types(each[:100]) or [each])
        elif not is_blank(cell):
            add_defences(draft, defence, cell)


def _put_values(draft: Draft, cells: dict[str, str]) -> None:
    """A bad cell costs only its own value."""
    for stat, scale in SCALES.items():
        with draft.attempt(scale.label):
            put_written(draft, stat, cells.get(stat, ""))
    if is_blank(count := cells.get("count", "")) and plain_signs(count).strip("-"):
        draft.note(_("{text} is no count, so there is one.", text=quoted(count)))
    if not is_blank(dice := cells.get("hp dice", "")):
        with draft.attempt(_("HP dice")):
            draft.roll_hit_points(dice)
    for meaning in ("dex modifier", "dex"):
        with draft.attempt(_("Dexterity")):
            put_dexterity(draft, cells.get(meaning, ""), is_modifier=meaning != "dex")
    if "speed" not in cells and not is_blank(cells.get("any speed", "")):
        walking = _(
            "{text} looks like a walking speed. If it is not, head the column “Basic Speed”.",
            text=quoted(cells["any speed"]),
        )
        draft.leave_out("speed", walking)
    draft.derive_speed()


def _are_modifiers(cells: Sequence[str]) -> bool:
    """A spreadsheet drops the plus of a modifier, but no column of scores stays so low."""
    found = (re.match(r"[+-]?\d{1,3}", plain_signs(cell[:9])) for cell in cells)
    numbers = [int(number[0]) for number in found if number]
    return bool(numbers) and (max(numbers) <= _HIGHEST_USUAL_MODIFIER or min(numbers) < 0)


def _are_in_feet(cells: Sequence[str], meanings: Collection[str]) -> bool:
    """Whether "Speed" is the 25, 30 and 40 of D&D. Cells such as "varies" speak for neither."""
    if "ht" in meanings:
        return False
    bare = [plain_signs(cell[:100]) for cell in cells if not DISTANCE.search(cell[:100])]
    speeds = [read_number(match[0]) for cell in bare if (match := _LEADING_NUMBER.match(cell))]
    fastest = max(speeds, default=0)
    all_in_fives = all(speed % 5 == 0 for speed in speeds)
    if "ac" in meanings or len(bare) < len(cells):
        return fastest >= (_SLOW_WALK if all_in_fives else _USUAL_WALK)
    walkers = sum(speed >= _USUAL_WALK and speed % 5 == 0 for speed in speeds)
    return walkers > (0 if all_in_fives else len(speeds) / 2)
