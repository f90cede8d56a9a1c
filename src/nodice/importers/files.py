"""The bytes of a file or a stream, without reading far past the limit."""

import os
from pathlib import Path
from typing import BinaryIO

from nodice.errors import Malformed
from nodice.importers.bounds import MAX_FILE_BYTES
from nodice.messages import _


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


def _unreadable(error: OSError | ValueError) -> Malformed:
    why = f"{error.strerror}." if isinstance(error, OSError) else _("No file can have this name.")
    return Malformed("unreadable_file", why)
