"""Several facilitators. What is already stored stays with the first."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "facilitators",
        Column("id", Text, primary_key=True),
        Column("name", Text, nullable=False),
        Column("key_hash", Text, unique=True),
    )
    for table in ("scripts", "rooms"):
        op.add_column(table, Column("owner", Text, nullable=False, server_default="first"))
    op.create_index("rooms_by_expiry", "rooms", ["expires_at"])
