"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _create_part_of_table(name: str, *columns: sa.schema.SchemaItem) -> None:
    owner = sa.ForeignKey("tables.id", ondelete="CASCADE")
    op.create_table(name, sa.Column("table_id", sa.Text, owner, primary_key=True), *columns)


def upgrade() -> None:
    op.create_table(
        "tables",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("summary", sa.Text, nullable=False),
        sa.Column("invite", sa.Text, nullable=False, unique=True),
        sa.Column("watch", sa.Text, nullable=False),
        sa.Column("access", sa.Integer, nullable=False),
    )
    _create_part_of_table(
        "entries",
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("at", sa.BigInteger, nullable=False),
        sa.Column("seat", sa.Text, nullable=False),
        sa.Column("retry_key", sa.Text),
        sa.Column("request_digest", sa.Text),
        sa.Column("format", sa.Integer, nullable=False),
        sa.Column("action", sa.LargeBinary, nullable=False),
        sa.Column("events", sa.LargeBinary, nullable=False),
        sa.Column("state", sa.LargeBinary),
    )
    op.create_index("entries_by_retry_key", "entries", ["table_id", "retry_key"], unique=True)
    _create_part_of_table(
        "rosters",
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("roster", sa.LargeBinary, nullable=False),
    )
    _create_part_of_table(
        "credentials",
        sa.Column("digest", sa.Text, primary_key=True),
        sa.Column("seat", sa.Text, nullable=False),
    )
    _create_part_of_table(
        "seat_codes",
        sa.Column("seat", sa.Text, primary_key=True),
        sa.Column("digest", sa.Text, nullable=False),
        sa.Column("expires_at", sa.BigInteger, nullable=False),
    )
