"""The practices that each earlier version of a script meant."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("script_versions", Column("pins", Text, nullable=False, server_default="{}"))
