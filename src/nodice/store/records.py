"""What goes into the store and comes out. Documents are JSON, whose meaning it never knows."""

from dataclasses import dataclass
from typing import NamedTuple


class Entry(NamedTuple):
    """One line of a table's history: who did what, and what came of it."""

    version: int
    at: int  # seconds since 1970
    seat: str
    action: bytes
    events: bytes
    format: int  # of the events, and of the state that is stored with them
    retry_key: str | None = None
    request_digest: str | None = None
    stamp: int = 0  # random, to tell it from an entry of the same version in a restored database


class DamagedEntry(NamedTuple):
    """All that is still known of an entry that cannot be read."""

    version: int
    at: int
    stamp: int = 0
    seat: str = "gm"


class Revision(NamedTuple):
    """How far a table has come. Two equal revisions mean that nothing has changed."""

    version: int
    access: int  # counts the changes to links and tokens that no action made
    stamp: int = 0


class RosterMark(NamedTuple):
    """Which roster a state has: that stored at `version`, as so many edits to a whole one."""

    version: int
    edits: int
    format: int


@dataclass(frozen=True, slots=True)
class Snapshot:
    """A table as it stood at one version."""

    state: bytes
    format: int
    roster: RosterMark


@dataclass(frozen=True, slots=True)
class Credential:
    """The digest of a seat's token. The token itself is never stored."""

    digest: str
    seat: str


@dataclass(frozen=True, slots=True)
class Change:
    """All that one action stores. Whatever is None stays as it was."""

    table_id: str
    entry: Entry
    state: bytes | None  # None only in the distant past of an imported table
    roster: bytes | None = None  # from `pack_alone`, which no other table's commit should wait for
    roster_edits: int = 0  # unless 0, `roster` is the last of so many edits to a whole one
    landmark: bool = False  # whether a campaign's history is found by it
    after: Revision | None = None  # where the table must stand, unless it is being created
    title: tuple[str, str] | None = None  # name and summary
    credential: Credential | None = None
    unseated: tuple[str, ...] = ()  # seats whose tokens and codes end here


@dataclass(frozen=True, slots=True)
class Links:
    """The secrets in a table's two shared links. The GM can read them, so they are not hashed."""

    invite: str
    watch: str


@dataclass(frozen=True, slots=True)
class Heading:
    """A table's line in a list."""

    id: str
    name: str
    summary: str  # a code for its rules
    version: int
    played_at: int  # seconds since 1970
