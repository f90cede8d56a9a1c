"""Stamps on entries, edits to rosters, hidden tables, and the way back to a seat."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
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
