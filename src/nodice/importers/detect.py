"""Tell the formats apart by their content."""

import re
from pathlib import PureWindowsPath

from nodice.importers import lines, unread
from nodice.importers.bounds import MAX_FILE_BYTES, too_large
from nodice.importers.decoding import decode
from nodice.importers.reading import Reading, nothing_to_read
from nodice.importers.tables import delimited
from nodice.text import tidy

# A typed line may begin with a bracket too, as in "[Boss] Ogre 4.5".
_JSON = re.compile(r'\s*+(\{\s*+["}]|\[\s*+(["\[\]{]|(-?[\d.]++|null)\s*+[,\]])|[\[{]\s*+$)')
_XML = re.compile(r"\s*+<([?!]|[\w:-]++(\s++[\w:-]++=|/>|>\s*+<))")


def read_roster(data: bytes | str, filename: str = "") -> Reading:
    """Read a file of any format, pasted cells or typed lines.

    `filename` names a character whose sheet has no name. Raises Malformed if nothing can be read.
    """
    _refuse_too_much(data)
    if isinstance(data, bytes):
        if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
            from nodice.importers.tables import workbook

            return workbook.read(data)
        unread.refuse_by_signature(data)
        data = decode(data)
    text = data.lstrip("\ufeff")
    if (is_json := _JSON.match(text)) or _XML.match(text):
        from nodice.importers.documents import read_json, read_xml

        default_name = tidy(PureWindowsPath(filename[-999:]).stem) or "Unnamed"
        return read_json(text, default_name) if is_json else read_xml(text, default_name)
    unread.refuse_other_text(text, filename)
    reading = read_lines(text)
    if reading.format == lines.FORMAT and len(reading.problems) > 2 * len(reading.characters):
        raise nothing_to_read(f"This does not look like a roster. {reading.problems[0]}")
    return reading


def read_lines(text: str) -> Reading:
    """Read one combatant a line, or cells that were pasted with their header row."""
    _refuse_too_much(text)
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return delimited.read(text) or lines.read(text)


def _refuse_too_much(data: bytes | str) -> None:
    if len(data) > MAX_FILE_BYTES:
        raise too_large(f"This is larger than {MAX_FILE_BYTES // 1_000_000} MB.")
