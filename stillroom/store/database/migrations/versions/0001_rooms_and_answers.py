"""Scripts, rooms, and all that belongs to a room."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, Text, false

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
        Column("notes", Text, nullable=False, server_default=""),
    )
    op.create_table(
        "themes",
        Column("id", Text, primary_key=True),
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
        Column("step", Integer, nullable=False),
        Column("position", Integer, nullable=False),
        Column("name", Text, nullable=False),
        Column("suggested", Boolean, nullable=False),
    )
    op.create_table(
        "check_ins",
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "remotes",
        Column("key_hash", Text, primary_key=True),
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), nullable=False),
    )
    _create_answer_table("box")
    _create_answer_table(
        "released",
        Column("starred", Boolean, nullable=False, server_default=false()),
        Column("hidden", Boolean, nullable=False, server_default=false()),
        Column("theme_id", Text),
    )


def _create_answer_table(name: str, *more: Column[Any]) -> None:
    op.create_table(
        name,
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("step", Integer, primary_key=True, autoincrement=False),
        Column("key", Text, primary_key=True),
        Column("text", Text),
        Column("choice", Integer),
        Column("share", Text),
        *more,
        sqlite_with_rowid=False,
    )
