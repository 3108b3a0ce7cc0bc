"""What the library lists of each script. It fills these in when it is first opened."""

from alembic import op
from sqlalchemy import Boolean, Column, Text, false

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("scripts", Column("description", Text))
    op.add_column("scripts", Column("language", Text, nullable=False, server_default=""))
    op.add_column("scripts", Column("is_class", Boolean, nullable=False, server_default=false()))
