"""What a facilitator does with released cards: stars, hiding, themes and blacking out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, select, update

from stillroom.codes import new_id
from stillroom.language.phrases import any_spelling
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script.kinds.one_word import same_word
from stillroom.store.database.connection import Database
from stillroom.store.database.rows.rooms import mark_review_changed
from stillroom.store.database.rows.theme_names import forget_words
from stillroom.store.database.tables import released, themes
from stillroom.validation import Index, Message, Phrase, Text

# One width for every phrase, so that its length is not given away.
BLACKED_OUT = "█████"


class UngroupedTheme(Message):
    id: Text
    step: Index
    position: Index
    name: Phrase
    suggested: bool
    from_cards: bool
    cards: dict[Text, bool]  # Each card's id, and whether the teacher put it there.
    blacked_out: Index  # How many phrases were blacked out in the room's cards at the time.


class Curation:
    def __init__(self, database: Database) -> None:
        self._database = database

    @contextmanager
    def _changing(self, room_id: str, *, removing: bool = False) -> Iterator[Connection]:
        with self._database.writing(room_id, removing=removing) as connection:
            mark_review_changed(connection, room_id)
            yield connection

    def mark(self, room_id: str, step: int, card_id: str, **marks: Any) -> None:
        """Set any of a card's `starred`, `hidden` and `theme_id`."""
        with self._changing(room_id) as connection:
            if marks.get("theme_id") is not None and _step_of_theme(connection, room_id, marks["theme_id"]) != step:
                raise Refusal("bad_request", _("That theme belongs to another question."), field="theme")
            this_card = (*_cards_of(room_id, step), released.c.key == card_id)
            marks |= {"by_hand": True} if "theme_id" in marks else {}
            if not connection.execute(update(released).where(*this_card).values(marks or {"step": step})).rowcount:
                raise Refusal("not_found", _("That card is no longer here."))
            if marks.get("hidden"):
                forget_words(connection, room_id, connection.scalar(select(released.c.text).where(*this_card)) or "")

    def strike(self, room_id: str, step: int, word: str, *, struck: bool) -> None:
        """Hide every answer that is this word, or bring them back."""
        with self._changing(room_id) as connection:
            cards = connection.execute(select(released.c.key, released.c.text).where(*_cards_of(room_id, step)))
            keys = [card.key for card in cards if same_word(card.text, word)]
            if not keys:
                raise Refusal("not_found", _("That word is no longer here."))
            these = (*_cards_of(room_id, step), released.c.key.in_(keys))
            connection.execute(update(released).where(*these).values(hidden=struck))

    def add_theme(self, room_id: str, step: int, name: str, card_ids: Iterable[str]) -> None:
        with self._changing(room_id) as connection:
            _add_theme(connection, room_id, step, name, card_ids, suggested=False)

    def replace_suggestions(
        self, room_id: str, step: int, groups: Iterable[tuple[str, list[str]]], basis: Mapping[str, str]
    ) -> None:
        """Replace a question's suggested themes with `groups`, each a name and its card ids.

        One to which the teacher has moved a card stays. `basis` has each card's text when the suggesting began.
        """
        with self._changing(room_id) as connection:
            earlier = select(themes.c.id).where(themes.c.room_id == room_id, themes.c.step == step, themes.c.suggested)
            added_to = select(released.c.theme_id).where(*_cards_of(room_id, step), released.c.by_hand)
            for theme_id in set(connection.scalars(earlier)) - set(connection.scalars(added_to)):
                _remove_theme(connection, room_id, theme_id)
            ungrouped = select(released.c.key, released.c.text).where(
                *_cards_of(room_id, step), released.c.theme_id.is_(None), ~released.c.hidden, ~released.c.by_hand
            )
            free = dict(connection.execute(ungrouped).all())
            for name, card_ids in groups:
                _add_theme(connection, room_id, step, name, free.keys() & card_ids, suggested=True)
            # A card may have been withdrawn, hidden or blacked out in the meantime.
            if changed := [text for card_id, text in basis.items() if free.get(card_id) != text]:
                forget_words(connection, room_id, "\n".join(changed))

    def keep_theme(self, room_id: str, theme_id: str, name: str | None = None) -> None:
        """Keep a suggested theme, and rename it if a name is given. A new name counts as the teacher's own words."""
        this_theme = themes.c.id == theme_id
        with self._changing(room_id) as connection:
            _step_of_theme(connection, room_id, theme_id)
            connection.execute(update(themes).where(this_theme).values(suggested=False))
            if name is not None:
                renamed = update(themes).where(this_theme, themes.c.name != name)
                connection.execute(renamed.values(name=name, from_cards=False))

    def remove_theme(self, room_id: str, theme_id: str) -> UngroupedTheme:
        """Remove a theme, leaving its cards ungrouped. Only the page keeps what would put it back."""
        with self._changing(room_id) as connection:
            _step_of_theme(connection, room_id, theme_id)
            theme = connection.execute(select(themes).filter_by(id=theme_id)).mappings().one()
            cards = select(released.c.key, released.c.by_hand).filter_by(room_id=room_id, theme_id=theme_id)
            more = {"cards": dict(connection.execute(cards).all()), "blacked_out": _blacked_out(connection, room_id)}
            ungrouped = UngroupedTheme.model_validate({**theme, **more})
            _remove_theme(connection, room_id, theme_id)
        return ungrouped

    def put_back(self, room_id: str, theme: UngroupedTheme) -> None:
        """Undo `remove_theme`, for those of its cards that are still here and in no other theme."""
        with self._changing(room_id) as connection:
            if connection.scalar(select(themes.c.id).filter_by(id=theme.id)):
                return
            # A phrase that was blacked out meanwhile is not known, so the name keeps only what the cards still say.
            from_cards = theme.from_cards or theme.blacked_out != _blacked_out(connection, room_id)
            columns = theme.model_dump(exclude={"cards", "blacked_out"}) | {"from_cards": from_cards}
            connection.execute(insert(themes).values(room_id=room_id, **columns))
            for key, by_hand in theme.cards.items():
                free = update(released).where(*_cards_of(room_id, theme.step)).filter_by(key=key, theme_id=None)
                connection.execute(free.values(theme_id=theme.id, by_hand=by_hand))
            if from_cards:  # A word of its name may have left the cards meanwhile.
                forget_words(connection, room_id, theme.name)
                self._database.scrub_afterward(connection, room_id)

    def black_out(self, room_id: str, phrase: str) -> int:
        """Remove a phrase from every released card and theme name, and from the file. Return how many cards had it."""
        pattern = any_spelling(phrase)
        with self._changing(room_id, removing=True) as connection:
            cards = connection.execute(select(released).where(released.c.room_id == room_id)).all()
            changed = [card for card in cards if pattern.search(card.text or "")]
            for card in changed:
                this_card = (*_cards_of(room_id, card.step), released.c.key == card.key)
                connection.execute(update(released).where(*this_card).values(text=pattern.sub(BLACKED_OUT, card.text)))
            spellings = {spelling for card in changed for spelling in pattern.findall(card.text)}
            forget_words(connection, room_id, "\n".join({phrase, *spellings}), even_if_shared=True)
            for theme in connection.execute(select(themes).where(themes.c.room_id == room_id)).all():
                name = pattern.sub(BLACKED_OUT, theme.name)
                connection.execute(update(themes).where(themes.c.id == theme.id).values(name=name))
            self._database.scrub_afterward(connection, room_id)
        return len(changed)


def _cards_of(room_id: str, step: int) -> tuple[ColumnElement[bool], ...]:
    return released.c.room_id == room_id, released.c.step == step


def _blacked_out(connection: Connection, room_id: str) -> int:
    texts = select(released.c.text).filter_by(room_id=room_id).where(released.c.text.contains(BLACKED_OUT))
    return sum(text.count(BLACKED_OUT) for text in connection.scalars(texts))


def _add_theme(
    connection: Connection, room_id: str, step: int, name: str, card_ids: Iterable[str], *, suggested: bool
) -> None:
    last = connection.scalar(select(func.max(themes.c.position)).where(themes.c.room_id == room_id))
    theme = {"id": new_id(), "room_id": room_id, "step": step, "name": name, "position": (last or 0) + 1}
    connection.execute(insert(themes).values(suggested=suggested, from_cards=suggested, **theme))
    each_card = (*_cards_of(room_id, step), released.c.key == bindparam("card"))
    if cards := [{"card": card_id} for card_id in card_ids]:
        connection.execute(update(released).where(*each_card).values(theme_id=theme["id"]), cards)


def _remove_theme(connection: Connection, room_id: str, theme_id: str) -> None:
    its_cards = (released.c.room_id == room_id, released.c.theme_id == theme_id)
    connection.execute(update(released).where(*its_cards).values(theme_id=None, by_hand=False))
    connection.execute(delete(themes).where(themes.c.id == theme_id))


def _step_of_theme(connection: Connection, room_id: str, theme_id: str) -> int:
    step: int | None = connection.scalar(
        select(themes.c.step).where(themes.c.room_id == room_id, themes.c.id == theme_id)
    )
    if step is None:
        raise Refusal("not_found", _("That theme is no longer here."))
    return step
