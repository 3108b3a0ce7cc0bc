"""The pace at which the built-in voice was asked to make a recording."""

from alembic import op
from sqlalchemy import Column, Text

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("makings", Column("pace", Text, nullable=False, server_default="usual"))
