"""Tell the formats apart by their content."""

import os
import re
from dataclasses import replace
from pathlib import PureWindowsPath

from nodice.character import Character
from nodice.errors import Malformed
from nodice.importers import lines, unread, unread_text
from nodice.importers.bounds import (
    MAX_FILE_BYTES,
    MAX_LINE_LENGTH,
    MAX_LINES,
    MAX_MEGABYTES,
    too_large,
)
from nodice.importers.files import decode, file_contents
from nodice.importers.imported import Imported, nothing_to_read
from nodice.importers.spreadsheets import delimited
from nodice.messages import _, sentences
from nodice.text import tidy

# A typed line may begin with a bracket too, as in "[Boss] Ogre 4.5".
_JSON = re.compile(
    r"""\s*+(?: \{ \s*+ (?: ["'}] | \w++: | /[/*] | $ )
              | \[ \s*+ (?: ["\[\]{] | (?:-?[\d.]++|null) \s*+ [,\]] | $ ) )""",
    re.VERBOSE,
)
_FENCE = re.compile(r"\A(\s*+)```\w*+|```\s*+\Z")
_IN_EVERY_STAT_BLOCK = re.compile(r"Hit ?Points|HP|\bIQ\b|statblock", re.IGNORECASE)
_XML = re.compile(r"\s*+<([?!]|[\w:-]++(\s++[\w:-]++=|/>|>\s*+<))")


def read_roster(
    data: bytes | str | os.PathLike[str], filename: str = "", *, method: str | None = None
) -> Imported:
    """Read a file of any format, a pasted stat block or table, or typed lines.

    A `Path` is opened; a string is always the text itself. `filename` names a character whose
    sheet has no name. Where the table's `method` of initiative has no use for Basic Speed,
    `Guard 1` is a name. Raises Malformed if nothing can be read.
    """
    if isinstance(data, os.PathLike):
        data, filename = file_contents(data), filename or os.fsdecode(data)
    if len(data) > MAX_FILE_BYTES:
        raise too_large(_("This is larger than {most} MB.", most=MAX_MEGABYTES))
    default_name = tidy(PureWindowsPath(filename[-999:]).stem) or str(_("Unnamed"))
    if isinstance(data, bytes):
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            from nodice.importers.spreadsheets import workbook

            return workbook.read(data)
        if re.match(rb"(?:\xef\xbb\xbf)?\s{0,999}%PDF-", data):
            from nodice.importers.dnd5e import pdf

            return pdf.read(data, default_name)
        unread.refuse_by_signature(data)
        text, is_sure = decode(data)
        found = _read_text(text, filename, default_name, method)
        doubts = () if is_sure else _about_accents(found)
        return replace(found, problems=(*found.problems, *doubts))
    return _read_text(data, filename, default_name, method)


def read_whole(
    data: bytes | str | os.PathLike[str], method: str | None = None
) -> tuple[Character, ...]:
    """For a question about just these combatants, which would be another one without any of them.

    Raises Malformed if an entry cannot be read.
    """
    found = read_roster(data, method=method)
    doubts = _about_accents(found)
    if lost := [each for each in found.problems if each not in doubts]:
        raise Malformed("bad_line", lost[0])
    return found.characters


def _about_accents(found: Imported) -> tuple[str, ...]:
    """The same bytes are Hélène in Paris and Hélčne in Prague, and the file does not say which."""
    name = next((each.name for each in found.characters if not each.name.isascii()), None)
    if name is None:
        return ()
    doubt = _(
        "This file does not say which alphabet it is in. If “{name}” is misspelt, "
        "save the file as UTF-8 or as a workbook, and load it again.",
        name=name,
    )
    return (str(doubt),)


def _read_text(data: str, filename: str, default_name: str, method: str | None) -> Imported:
    text = _unwrapped(data)
    if (is_json := _JSON.match(text)) or _XML.match(text):
        from nodice.importers.structured import read_json, read_xml

        return read_json(text, default_name) if is_json else read_xml(text, default_name)
    unread_text.refuse_binary(text)
    rows = _split(text)
    if reading := (
        delimited.read(rows, guess=False)
        or _stat_blocks(data, default_name, method)
        or delimited.read(rows, guess=True)
    ):
        return reading
    unread_text.refuse_other_files(text, filename)
    return _typed(rows, method)


def _stat_blocks(text: str, default_name: str, method: str | None) -> Imported | None:
    if not _IN_EVERY_STAT_BLOCK.search(text):
        return None
    from nodice.importers import pasted

    return pasted.read(_split(text.lstrip("\ufeff")), default_name, method)


def _typed(rows: list[str], method: str | None) -> Imported:
    unread_text.refuse_other_text(rows)
    reading = lines.read(rows, method)
    if len(reading.problems) > max(len(reading.characters), 2):
        raise nothing_to_read(
            sentences(_("This does not look like a roster."), reading.problems[0])
        )
    return reading


def _split(text: str) -> list[str]:
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    if len(rows) > MAX_LINES or max(map(len, rows)) > MAX_LINE_LENGTH:
        raise too_large(
            _(
                "This has more than {lines} lines, or {letters} characters in a line.",
                lines=MAX_LINES,
                letters=MAX_LINE_LENGTH,
            )
        )
    return rows


def _unwrapped(text: str) -> str:
    """Without a byte-order mark, or the fence that comes along from a chat."""
    text = text.lstrip("\ufeff")
    return _FENCE.sub(r"\1", text) if "```" in text[:100] else text
