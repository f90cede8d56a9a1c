"""Documents as they lie in the database: compressed, and with a checksum that shows any damage.

Most of a state is as it was a few actions ago. So one state in many is kept whole as a base, and
each entry's state is compressed with the latest base as its dictionary. No entry needs another.
"""

import sys
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple, Self

import orjson

from nodice.store.records import Entry
from nodice.store.troubles import trouble

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

MOST_ON_A_BASE = 100
"""That many states are lost with one damaged base."""

_CHECKED: dict[int, int] = {zstd.CompressionParameter.checksum_flag: 1}
_THOROUGH = _CHECKED | {zstd.CompressionParameter.compression_level: 6}


class Base(NamedTuple):
    version: int
    state: bytes
    packed: bytes

    @classmethod
    def of(cls, version: int, state: bytes) -> Self:
        return cls(version, state, zstd.compress(state, options=_THOROUGH))

    @classmethod
    def unpacked(cls, version: int, packed: bytes) -> Self:
        with _noticing_damage():
            return cls(version, zstd.decompress(packed), packed)

    @property
    def dictionary(self) -> tuple[zstd.ZstdDict, int]:
        return zstd.ZstdDict(self.state.ljust(8), is_raw=True).as_prefix  # zstd takes no shorter


def pack_state(state: bytes, version: int, base: Base | None) -> tuple[bytes, Base]:
    """Gives the base too, which is a new one if it has this `version`."""
    if base and (age := version - base.version) < MOST_ON_A_BASE:
        packed = zstd.compress(state, options=_CHECKED, zstd_dict=base.dictionary)
        # States drift from their base. A new one pays once that has cost more than it would.
        if len(packed) * age < 3 * len(base.packed):
            return packed, base
    base = Base.of(version, state)
    return zstd.compress(state, options=_CHECKED, zstd_dict=base.dictionary), base


def unpack_state(packed: bytes, base: Base | None) -> bytes:
    """Before there were bases, each state was packed alone."""
    if base is None:
        return unpack_alone(packed)
    with _noticing_damage():
        return zstd.decompress(packed, base.dictionary)


def pack_alone(document: bytes) -> bytes:
    return zlib.compress(document, 1)


def unpack_alone(packed: bytes) -> bytes:
    with _noticing_damage():
        return zlib.decompress(packed)


def pack_entry(entry: Entry) -> dict[str, Any]:
    """Its columns, apart from the table's id."""
    row = entry._asdict() | {"events": zstd.compress(entry.events, 1)}
    return row | {"checksum": _checksum(row)}


def unpack_entry(row: Mapping[Any, Any]) -> Entry:
    entry = Entry(**{name: row[name] for name in Entry._fields if name in row})
    with _noticing_damage():
        if row.get("checksum") is None:
            # From before there were checksums, so damage shows only where it leaves nonsense.
            if not (entry.seat.isprintable() and 0 <= entry.at <= 2**34):
                raise trouble("database_damaged")
            orjson.loads(b"[%b,%b]" % (entry.action, entry.events))
            return entry
        if row["checksum"] != _checksum(row):
            raise trouble("database_damaged")
        return entry._replace(events=zstd.decompress(entry.events))


def _checksum(row: Mapping[Any, Any]) -> int:
    head = f"{row['version']} {row['at']} {row['seat']} {row['format']}".encode()
    return zlib.crc32(head + row["action"] + row["events"])


@contextmanager
def _noticing_damage() -> Iterator[None]:
    try:
        yield
    except (zlib.error, zstd.ZstdError, AttributeError, TypeError, ValueError):
        raise trouble("database_damaged") from None
