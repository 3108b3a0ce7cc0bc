"""Earlier versions and deleted scripts, recordings that are being made, and what the group is shown.

From this format on, an open SQLite store keeps each room's answers in a file of its own. They are moved as it opens.
"""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, false

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.add_column("scripts", Column("pins", Text, nullable=False, server_default="{}"))
    op.add_column("scripts", Column("deleted_at", BigInteger))
    op.create_index("scripts_by_deletion", "scripts", ["deleted_at"])
    op.add_column("released", Column("by_hand", Boolean, nullable=False, server_default=false()))
    op.create_table(
        "script_versions",
        Column("script_id", Text, ForeignKey("scripts.id", ondelete="CASCADE"), primary_key=True),
        Column("version", Integer, primary_key=True, autoincrement=False),
        Column("title", Text, nullable=False),
        Column("saved_at", BigInteger, nullable=False),
        Column("text", Text, nullable=False),
    )
    op.create_table(
        "makings",
        Column("owner", Text, primary_key=True),
        Column("script_id", Text, primary_key=True),
        Column("id", Text, nullable=False),
        Column("voice", Text, nullable=False),
        Column("download", Boolean, nullable=False),
    )
    op.create_table("shown", Column("room_id", Text, primary_key=True), Column("showing", Text, nullable=False))
