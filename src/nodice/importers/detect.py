"""Tell the formats apart by their content."""

from nodice.importers import lines
from nodice.importers.bounds import MAX_FILE_BYTES, too_large
from nodice.importers.decoding import decode
from nodice.importers.reading import Reading
from nodice.importers.tables import delimited


def read_roster(data: bytes | str, filename: str = "") -> Reading:
    """Read a file of any format, pasted cells or typed lines."""
    if len(data) > MAX_FILE_BYTES:
        raise too_large(f"This is larger than {MAX_FILE_BYTES // 1_000_000} MB.")
    return read_lines(data if isinstance(data, str) else decode(data))


def read_lines(text: str) -> Reading:
    """Read one combatant a line, or cells that were pasted with their header row."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return delimited.read(text) or lines.read(text)
