"""The database's tables. A change here needs a migration, and a new REVISION."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    false,
    true,
)

REVISION = "0004"

metadata = MetaData()


def _table_id() -> Column[str]:
    owner = ForeignKey("tables.id", ondelete="CASCADE")
    return Column("table_id", Text, owner, primary_key=True, nullable=False)


tables = Table(
    "tables",
    metadata,
    Column("id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("summary", Text, nullable=False),
    Column("invite", Text, nullable=False, unique=True),
    Column("watch", Text, nullable=False),
    Column("access", Integer, nullable=False),
    Column("hidden_at", BigInteger),  # while it is being added or deleted, a slice at a time
)

# The primary key decides between two writers. Rows are only ever added.
entries = Table(
    "entries",
    metadata,
    _table_id(),
    Column("version", Integer, primary_key=True),
    Column("at", BigInteger, nullable=False),
    Column("seat", Text, nullable=False),
    Column("retry_key", Text),
    Column("request_digest", Text),
    Column("format", Integer, nullable=False),
    Column("action", LargeBinary, nullable=False),
    Column("events", LargeBinary, nullable=False),
    Column("state", LargeBinary),
    Column("stamp", Integer, nullable=False, server_default="0"),
    Column("landmark", Boolean, nullable=False, server_default=false()),
    # Both are null in a row from before revision 0003, whose documents are packed otherwise.
    Column("base", Integer),
    Column("checksum", BigInteger),
    Index("entries_by_retry_key", "table_id", "retry_key", unique=True),
)
IS_LANDMARK = entries.c.landmark == true()
Index(
    "entries_by_landmark",
    entries.c.table_id,
    entries.c.version,
    sqlite_where=IS_LANDMARK,
    postgresql_where=IS_LANDMARK,
)

# A state that the states of the following entries are compressed against.
bases = Table(
    "bases",
    metadata,
    _table_id(),
    Column("version", Integer, primary_key=True),
    Column("state", LargeBinary, nullable=False),
)

# A roster is large and seldom changes: each row holds from its version until the next. A row is
# the whole roster if `edits` is 0, and otherwise the last of so many edits to the latest whole one.
rosters = Table(
    "rosters",
    metadata,
    _table_id(),
    Column("version", Integer, primary_key=True),
    Column("roster", LargeBinary, nullable=False),
    Column("format", Integer, nullable=False, server_default="1"),
    Column("edits", Integer, nullable=False, server_default="0"),
)

credentials = Table(
    "credentials",
    metadata,
    _table_id(),
    Column("digest", Text, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("serial", Integer, nullable=False, server_default="0"),  # higher for a later device
)

seat_codes = Table(
    "seat_codes",
    metadata,
    _table_id(),
    Column("seat", Text, primary_key=True),
    Column("digest", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

seat_requests = Table(
    "seat_requests",
    metadata,
    _table_id(),
    Column("digest", Text, primary_key=True),
    Column("seat", Text, nullable=False),
    Column("device", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
)

# `Channel`, in channels.py, says what these mean. Neither undo nor an export touches them.
channels = Table(
    "channels",
    metadata,
    _table_id(),
    Column("webhook", Text),
    Column("language", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("backlog", Text, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("failures", Integer, nullable=False),
)
