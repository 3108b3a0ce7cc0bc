"""Scores and their changes, and courses."""

from typing import Any

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, false

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for table in ("box", "released"):
        op.add_column(table, Column("score", Double))
    _create_table_by_question(
        "changes", Column("key", Text, primary_key=True), Column("sealed", BigInteger, nullable=False)
    )
    _create_table_by_question(
        "change_sums", Column("total", BigInteger, nullable=False), Column("squares", BigInteger, nullable=False)
    )
    op.create_table(
        "courses",
        Column("id", Text, primary_key=True),
        Column("owner", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("code", Text, nullable=False, unique=True),
        Column("created_at", BigInteger, nullable=False),
        Column("classes", Text, nullable=False),
        Column("sponsor_words", Text, nullable=False, server_default=""),
    )
    op.add_column("rooms", Column("course_id", Text))
    op.add_column("rooms", Column("shared", Boolean, nullable=False, server_default=false()))
    op.add_column("rooms", Column("measures", Text, nullable=False, server_default="[]"))
    op.add_column("rooms", Column("reported", Text, nullable=False, server_default="[]"))
    op.create_index("rooms_by_course", "rooms", ["course_id", "opened_at"])


def _create_table_by_question(name: str, *more: Column[Any]) -> None:
    op.create_table(
        name,
        Column("room_id", Text, ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        Column("step", Integer, primary_key=True, autoincrement=False),
        *more,
        sqlite_with_rowid=False,
    )
