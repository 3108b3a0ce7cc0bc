"""The languages that Stillroom speaks: English, and one for each catalogue in translations/."""

from dataclasses import dataclass, field
from functools import cache
from gettext import c2py
from pathlib import Path

from babel import Locale
from babel.messages.catalog import Message
from babel.messages.pofile import read_po

FOLDER = Path(__file__).parent / "translations"

# A message's text, or for one that counts, its text for each plural category, such as "one" and "other".
Translation = str | dict[str, str]


@dataclass(frozen=True)
class Catalogue:
    locale: Locale
    messages: dict[str, Translation] = field(default_factory=dict)
    for_browsers: dict[str, Translation] = field(default_factory=dict)  # Those that scripts in static/ use.


@cache
def languages() -> tuple[str, ...]:
    return ("en", *sorted(file.stem for file in FOLDER.glob("*.po")))


def own_name(language: str) -> str:
    """Return what a language calls itself, such as "Deutsch"."""
    return (Locale(language).language_name or language).title()


@cache
def catalogue(language: str) -> Catalogue:
    if language not in languages()[1:]:
        return Catalogue(Locale("en", "GB"))
    with (FOLDER / f"{language}.po").open("rb") as file:
        source = read_po(file)
    found = Catalogue(Locale(language))
    # A catalogue numbers its plural forms, where Babel and browsers name them.
    form_of = c2py(source.plural_expr)
    forms = {"other": source.num_plurals - 1} | {found.locale.plural_form(n): form_of(n) for n in range(200)}
    for message in source:
        if message.id and (translation := _translation(message, forms)):
            key = key_of(message.id if isinstance(message.id, str) else message.id[0], message.context)
            found.messages[key] = translation
            if any(path.startswith("static/") for path, _line in message.locations):
                found.for_browsers[key] = translation
    return found


def key_of(message_id: str, context: str | None) -> str:
    return f"{context}|{message_id}" if context else message_id


def _translation(message: Message, forms: dict[str, int]) -> Translation | None:
    text = message.string
    if isinstance(text, str):
        return text
    return {category: text[number] for category, number in forms.items()} if text and all(text) else None
