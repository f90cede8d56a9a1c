"""Where tables are kept: SQLite or PostgreSQL behind one interface that knows no rules."""

from nodice.store.engines import file_at
from nodice.store.packing import pack_alone
from nodice.store.records import (
    Change,
    Credential,
    DamagedEntry,
    Entry,
    Heading,
    Links,
    Revision,
    RosterMark,
    Snapshot,
)
from nodice.store.store import Store
from nodice.store.troubles import Corruption, Trouble, trouble

__all__ = [
    "Change",
    "Corruption",
    "Credential",
    "DamagedEntry",
    "Entry",
    "Heading",
    "Links",
    "Revision",
    "RosterMark",
    "Snapshot",
    "Store",
    "Trouble",
    "file_at",
    "pack_alone",
    "trouble",
]
