"""Recordings, takes, homework, and what each room sends home."""

from typing import Any

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, LargeBinary, Text

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _create_table_by_script(
        "home_choices", Column("homework", Text, nullable=False, server_default=""), Column("practices", Text)
    )
    _create_table_by_script(
        "recordings", Column("file", Text, nullable=False), Column("recording", Text, nullable=False)
    )
    _create_table_by_script("takes", Column("words", Text, primary_key=True), Column("file", Text, nullable=False))
    op.create_table(
        "room_practices",
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("script_id", Text, primary_key=True),
        Column("position", Integer, nullable=False),
        Column("file", Text),
        Column("recording", Text),
        Column("practice", Text),
    )
    op.create_index("room_practices_by_file", "room_practices", ["file"])
    op.create_table(
        "audio_parts",
        Column("file", Text, primary_key=True),
        Column("part", Integer, primary_key=True, autoincrement=False),
        Column("content", LargeBinary, nullable=False),
    )
    op.add_column("rooms", Column("homework", Text))


def _create_table_by_script(name: str, *more: Column[Any]) -> None:
    op.create_table(name, Column("owner", Text, primary_key=True), Column("script_id", Text, primary_key=True), *more)
