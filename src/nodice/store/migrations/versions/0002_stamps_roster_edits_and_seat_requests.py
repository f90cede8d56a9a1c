"""Stamps and landmarks in the log, edits to rosters, hidden tables, and the way back to a seat."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_LANDMARKS = (
    b'"type":"treasure_given"',
    b'"type":"level_gained"',
    b'"type":"complication_added"',
    b'"type":"session_ended"',
    b'"type":"undone"',
    b':"success_with_catch"',
)

_METHODS = {
    "Ranked draw": "ranked-draw",
    "Static order": "static",
    "d20 initiative": "d20",
    "Savage Worlds": "savage",
}
_SYSTEMS = {"Cards on the Table · ": "cards-on-the-table", "Suit checks · ": "suit-checks", "": ""}


def _turn_summaries_into_codes() -> None:
    tables = sa.table("tables", sa.column("summary", sa.Text))
    codes = {
        system_title + method_title: f"{method}/{system}"
        for system_title, system in _SYSTEMS.items()
        for method_title, method in _METHODS.items()
    }
    summary = tables.c.summary
    op.execute(tables.update().values(summary=sa.case(codes, value=summary, else_=summary)))


def _add_landmarks() -> None:
    landmark = sa.Column("landmark", sa.Boolean, nullable=False, server_default=sa.false())
    op.add_column("entries", landmark)
    entries = sa.table("entries", sa.column("events"), sa.column("landmark", sa.Boolean))
    find = sa.func.instr if op.get_bind().engine.name == "sqlite" else sa.func.pg_catalog.position
    found = [find(entries.c.events, sa.literal(each, sa.LargeBinary)) > 0 for each in _LANDMARKS]
    op.execute(entries.update().where(sa.or_(*found)).values(landmark=True))
    only = sa.column("landmark", sa.Boolean) == sa.true()
    columns = ["table_id", "version"]
    op.create_index(
        "entries_by_landmark", "entries", columns, sqlite_where=only, postgresql_where=only
    )


def upgrade() -> None:
    _add_landmarks()
    _turn_summaries_into_codes()
    op.add_column("tables", sa.Column("hidden_at", sa.BigInteger))
    op.add_column("entries", sa.Column("stamp", sa.Integer, nullable=False, server_default="0"))
    op.add_column("rosters", sa.Column("format", sa.Integer, nullable=False, server_default="1"))
    op.add_column("rosters", sa.Column("edits", sa.Integer, nullable=False, server_default="0"))
    op.add_column(
        "credentials", sa.Column("serial", sa.Integer, nullable=False, server_default="0")
    )
    op.create_table(
        "seat_requests",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
