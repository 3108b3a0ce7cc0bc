"""Words for the sponsor, apart from the notes, which become private. Theme names that follow their cards."""

from alembic import op
from sqlalchemy import Boolean, Column, Integer, Text, false, text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("rooms", Column("sponsor_words", Text, nullable=False, server_default=""))
    op.add_column("rooms", Column("most_phones", Integer))
    op.add_column("rooms", Column("review_tag", Text, nullable=False, server_default=""))
    op.add_column("themes", Column("from_cards", Boolean, nullable=False, server_default=false()))
    op.execute("UPDATE themes SET from_cards = suggested")
    _rename_themes_that_outlived_their_words()


def _rename_themes_that_outlived_their_words() -> None:
    connection = op.get_bind()
    cards_of = text("SELECT text FROM released WHERE room_id = :room_id AND step = :step AND text IS NOT NULL")
    for theme in connection.execute(text("SELECT * FROM themes WHERE suggested AND name NOT LIKE 'Theme %'")).all():
        cards = connection.scalars(cards_of, {"room_id": theme.room_id, "step": theme.step})
        written = " ".join(cards).casefold().replace("’", "'")
        words = [word for word in theme.name.split(", ") if word.casefold() in written]
        name = ", ".join(words) or f"Theme {theme.position}"
        connection.execute(text("UPDATE themes SET name = :name WHERE id = :id"), {"name": name, "id": theme.id})
