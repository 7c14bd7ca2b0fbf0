"""Records, and the journal through which they change."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "record",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("kind", sa.String, nullable=False),
        sa.Column("scope", sa.String, nullable=False),
        sa.Column("key", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("owner", sa.Integer, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_index("record_by_address", "record", ["kind", "scope", "key"], unique=True)
    op.create_index("record_by_scope", "record", ["scope"])
    op.create_index("record_by_owner", "record", ["owner"])
    op.create_table(
        "entry",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.Integer, nullable=False),
        sa.Column("campaign", sa.String, nullable=False),
        sa.Column("channel", sa.Integer, nullable=False),
        sa.Column("actor", sa.Integer, nullable=False),
        sa.Column("character", sa.String, nullable=False),
        sa.Column("visibility", sa.String, nullable=False),
        sa.Column("interaction", sa.Integer),
        sa.Column("undoable", sa.Boolean, nullable=False),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("body", sa.String, nullable=False),
    )
    op.create_index("entry_by_interaction", "entry", ["interaction"], unique=True)
    op.create_index("entry_by_campaign", "entry", ["campaign"])
    op.create_index("entry_to_undo", "entry", ["channel", "undoable"], sqlite_where=sa.text("undoable = 1"))
    op.create_table(
        "subject",
        sa.Column("key", sa.String, primary_key=True),
        sa.Column("entry", sa.Integer, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "snapshot",
        sa.Column("entry", sa.Integer, sa.ForeignKey("entry.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("changes", sa.String, nullable=False),
    )
    op.create_table("reserved", sa.Column("id", sa.Integer, primary_key=True))
