"""States are stored as what differs from a base, and entries get a checksum. Old rows stay."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("entries", sa.Column("base", sa.Integer))
    op.add_column("entries", sa.Column("checksum", sa.BigInteger))
    op.create_table(
        "bases",
        sa.Column(
            "table_id", sa.Text, sa.ForeignKey("tables.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("version", sa.Integer, primary_key=True),
        sa.Column("state", sa.LargeBinary, nullable=False),
    )
