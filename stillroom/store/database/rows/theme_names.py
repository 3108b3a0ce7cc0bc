"""Removing a word from a suggested theme's name when it leaves the cards that the name was made from."""

from itertools import count, islice

from sqlalchemy import Connection, delete, select, update

from stillroom.language.phrases import any_spelling
from stillroom.language.word_forms import in_any_form
from stillroom.store.database.tables import released, themes


def forget_words(connection: Connection, room_id: str, removed: str, *, even_if_shared: bool = False) -> None:
    """Drop the words of `removed` from suggested theme names. Call this once that text has left the cards.

    A word stays if two of the theme's cards still use it, unless `even_if_shared` is set.
    """
    room_themes = connection.execute(select(themes).where(themes.c.room_id == room_id)).all()
    for theme in room_themes:
        if not theme.from_cards:
            continue
        its_cards = select(released.c.text, released.c.hidden).where(
            released.c.room_id == room_id, released.c.step == theme.step, released.c.theme_id == theme.id
        )
        this_theme = themes.c.id == theme.id
        if not (cards := connection.execute(its_cards).all()):
            connection.execute(delete(themes).where(this_theme))
            continue
        shown = [] if even_if_shared else [card.text or "" for card in cards if not card.hidden]
        words = theme.name.split(", ")
        kept = ", ".join(word for word in words if _may_stay(word, removed, shown))
        if not kept:
            taken = set(connection.scalars(select(themes.c.name).where(themes.c.room_id == room_id)))
            # In no language, since the one in force would tell of the phone that withdrew.
            plain = next(name for number in count(1) if (name := f"#{number}") not in taken)
            connection.execute(update(themes).where(this_theme).values(name=plain))
        elif kept != theme.name:
            connection.execute(update(themes).where(this_theme).values(name=kept.capitalize()))


def _may_stay(word: str, removed: str, shown: list[str]) -> bool:
    spelt, has_a_form = any_spelling(word).search, in_any_form(word)
    if not (spelt(removed) or has_a_form(removed)):
        return True
    users = (text for text in shown if spelt(text) or has_a_form(text))
    return any(map(spelt, shown)) and len(list(islice(users, 2))) == 2
