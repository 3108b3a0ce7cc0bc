"""Scripts, rooms, the box and released answers."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table("secrets", Column("name", Text, primary_key=True), Column("value", Text, nullable=False))
    op.create_table(
        "scripts",
        Column("id", Text, primary_key=True),
        Column("title", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("length", BigInteger, nullable=False),
        Column("version", Integer, nullable=False),
        Column("saved_at", BigInteger, nullable=False),
    )
    op.create_table(
        "rooms",
        Column("id", Text, primary_key=True),
        Column("code", Text, nullable=False, unique=True),
        Column("room_pass", Text, nullable=False, unique=True),
        Column("opened_at", BigInteger, nullable=False),
        Column("expires_at", BigInteger),
        Column("revision", Integer, nullable=False),
        Column("progress", Text, nullable=False),
        Column("plan", Text, nullable=False),
    )
    for name in ("box", "released"):
        op.create_table(
            name,
            Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
            Column("step", Integer, primary_key=True, autoincrement=False),
            Column("key", Text, primary_key=True),
            Column("text", Text),
            Column("choice", Integer),
            Column("share", Text),
            sqlite_with_rowid=False,
        )
