"""The bytes of a file or a stream, without reading far past the limit, and their text."""

import os
from pathlib import Path
from typing import BinaryIO

from nodice.errors import Malformed
from nodice.importers.bounds import MAX_FILE_BYTES
from nodice.importers.imported import damaged
from nodice.messages import _

# What editors and spreadsheets save. With more to choose from, a short list is misread more often.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256",
    "latin-1", "cp932", "gb18030", "cp949", "big5",
)  # fmt: skip


def file_contents(path: os.PathLike[str]) -> bytes:
    try:
        with Path(path).open("rb") as file:
            return stream_contents(file)
    except (OSError, ValueError) as error:
        raise _unreadable(error) from None


def stream_contents(stream: BinaryIO) -> bytes:
    try:
        return stream.read(MAX_FILE_BYTES + 1)  # One byte too many is enough to be refused.
    except OSError as error:
        raise _unreadable(error) from None


def decode(data: bytes) -> tuple[str, bool]:
    """The text, and whether it was ASCII or Unicode. Any other encoding is only the likeliest."""
    import chardet

    found = chardet.detect(
        data, max_bytes=MAX_FILE_BYTES, include_encodings=_ENCODINGS, prefer_superset=True
    )
    encoding = found["encoding"] or "utf-8"
    try:
        return data.decode(encoding), data.isascii() or encoding.lower().startswith("utf")
    except UnicodeDecodeError:
        raise damaged(_("This file is damaged, or is not text.")) from None


def _unreadable(error: OSError | ValueError) -> Malformed:
    why = f"{error.strerror}." if isinstance(error, OSError) else _("No file can have this name.")
    return Malformed("unreadable_file", why)
