"""What a facilitator does with released cards: stars, hiding, themes and blacking out."""

from collections.abc import Iterable
from typing import Any

from sqlalchemy import Connection, bindparam, delete, func, insert, select, update

from stillroom.codes import new_id
from stillroom.language.phrases import whole_phrases
from stillroom.refusal import Refusal
from stillroom.store.database import Database
from stillroom.store.tables import released, themes

# One width for every phrase, so that its length is not given away.
BLACKED_OUT = "█████"


class Curation:
    def __init__(self, database: Database) -> None:
        self._database = database

    def mark(self, room_id: str, step: int, card_id: str, **marks: Any) -> None:
        """Set any of `starred`, `hidden` and `theme_id`."""
        with self._database.writing() as connection:
            if marks.get("theme_id") is not None and _step_of_theme(connection, room_id, marks["theme_id"]) != step:
                raise Refusal("bad_request", "theme: That theme belongs to another question.")
            this_card = (released.c.room_id == room_id, released.c.step == step, released.c.key == card_id)
            if not connection.execute(update(released).where(*this_card).values(marks)).rowcount:
                raise Refusal("not_found", "That card is no longer here.")

    def add_theme(
        self, room_id: str, step: int, name: str, card_ids: Iterable[str], *, suggested: bool = False
    ) -> None:
        with self._database.writing() as connection:
            last = connection.scalar(select(func.max(themes.c.position)).where(themes.c.room_id == room_id))
            theme = {"id": new_id(), "room_id": room_id, "step": step, "name": name, "suggested": suggested}
            connection.execute(insert(themes).values(position=(last or 0) + 1, **theme))
            each_card = (released.c.room_id == room_id, released.c.step == step, released.c.key == bindparam("card"))
            if cards := [{"card": card_id} for card_id in card_ids]:
                connection.execute(update(released).where(*each_card).values(theme_id=theme["id"]), cards)

    def name_theme(self, room_id: str, theme_id: str, name: str) -> None:
        with self._database.writing() as connection:
            _step_of_theme(connection, room_id, theme_id)
            connection.execute(update(themes).where(themes.c.id == theme_id).values(name=name, suggested=False))

    def remove_theme(self, room_id: str, theme_id: str) -> None:
        """Its cards become ungrouped."""
        with self._database.writing() as connection:
            _step_of_theme(connection, room_id, theme_id)
            its_cards = (released.c.room_id == room_id, released.c.theme_id == theme_id)
            connection.execute(update(released).where(*its_cards).values(theme_id=None))
            connection.execute(delete(themes).where(themes.c.id == theme_id))

    def black_out(self, room_id: str, phrase: str) -> int:
        """Remove a phrase from every released card and theme name, and from the file. Returns how many cards had it."""
        pattern = whole_phrases([phrase])
        with self._database.writing() as connection:
            cards = connection.execute(select(released).where(released.c.room_id == room_id)).all()
            changed = [card for card in cards if pattern.search(card.text or "")]
            for card in changed:
                this_card = (released.c.room_id == room_id, released.c.step == card.step, released.c.key == card.key)
                connection.execute(update(released).where(*this_card).values(text=pattern.sub(BLACKED_OUT, card.text)))
            for theme in connection.execute(select(themes).where(themes.c.room_id == room_id)).all():
                name = pattern.sub(BLACKED_OUT, theme.name)
                connection.execute(update(themes).where(themes.c.id == theme.id).values(name=name))
        self._database.scrub()
        return len(changed)


def _step_of_theme(connection: Connection, room_id: str, theme_id: str) -> int:
    step: int | None = connection.scalar(
        select(themes.c.step).where(themes.c.room_id == room_id, themes.c.id == theme_id)
    )
    if step is None:
        raise Refusal("not_found", "That theme is no longer here.")
    return step
