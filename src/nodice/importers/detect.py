"""Tell the formats apart by their content."""

import os
import re
from pathlib import PureWindowsPath

from nodice.importers import lines, unread
from nodice.importers.bounds import MAX_FILE_BYTES, MAX_LINE_LENGTH, MAX_LINES, too_large
from nodice.importers.decoding import decode
from nodice.importers.files import file_contents
from nodice.importers.reading import Reading, nothing_to_read
from nodice.importers.spreadsheets import delimited
from nodice.text import tidy

# A typed line may begin with a bracket too, as in "[Boss] Ogre 4.5".
_JSON = re.compile(
    r"""\s*+(?: \{ \s*+ (?: ["'}] | \w++: | /[/*] | $ )
              | \[ \s*+ (?: ["\[\]{] | (?:-?[\d.]++|null) \s*+ [,\]] | $ ) )""",
    re.VERBOSE,
)
_FENCE = re.compile(r"\A\s*+```\w*+|```\s*+\Z")
_XML = re.compile(r"\s*+<([?!]|[\w:-]++(\s++[\w:-]++=|/>|>\s*+<))")


def read_roster(data: bytes | str | os.PathLike[str], filename: str = "") -> Reading:
    """Read a file of any format, pasted cells or typed lines.

    A `Path` is opened; a string is always the text itself. `filename` names a character whose
    sheet has no name. Raises Malformed if nothing can be read.
    """
    if isinstance(data, os.PathLike):
        data, filename = file_contents(data), filename or os.fsdecode(data)
    _refuse_too_much(data)
    if isinstance(data, bytes):
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            from nodice.importers.spreadsheets import workbook

            return workbook.read(data)
        unread.refuse_by_signature(data)
        data = decode(data)
    text = _unwrapped(data)
    if (is_json := _JSON.match(text)) or _XML.match(text):
        from nodice.importers.structured import read_json, read_xml

        default_name = tidy(PureWindowsPath(filename[-999:]).stem) or "Unnamed"
        return read_json(text, default_name) if is_json else read_xml(text, default_name)
    unread.refuse_binary(text)
    if table := delimited.read(rows := _split(text)):
        return table
    unread.refuse_other_text(text, filename)
    reading = lines.read(rows)
    if len(reading.problems) > 2 * len(reading.characters):
        raise nothing_to_read(f"This does not look like a roster. {reading.problems[0]}")
    return reading


def read_lines(text: str) -> Reading:
    """Read one combatant a line, or cells that were pasted with their header row."""
    _refuse_too_much(text)
    rows = _split(_unwrapped(text))
    return delimited.read(rows) or lines.read(rows)


def _split(text: str) -> list[str]:
    rows = text.replace("\r\n", "\n").replace("\r", "\n").split("\n", MAX_LINES)
    if len(rows) > MAX_LINES or max(map(len, rows)) > MAX_LINE_LENGTH:
        raise too_large(
            f"This has more than {MAX_LINES:,} lines, or {MAX_LINE_LENGTH:,} characters in a line."
        )
    return rows


def _unwrapped(text: str) -> str:
    """Without a byte-order mark, or the fence that comes along from a chat."""
    text = text.lstrip("\ufeff")
    return _FENCE.sub("", text) if "```" in text[:100] else text


def _refuse_too_much(data: bytes | str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise too_large(f"This is larger than {MAX_FILE_BYTES // 1_000_000} MB.")
