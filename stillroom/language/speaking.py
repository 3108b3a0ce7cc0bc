"""The language in force for the request or job in hand. Anywhere else it is English."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from babel import Locale

from stillroom.language.catalogues import catalogue

_language = ContextVar("language", default="en")


def current_language() -> str:
    return _language.get()


def current_locale() -> Locale:
    return catalogue(current_language()).locale


@contextmanager
def speaking(language: str) -> Iterator[None]:
    before = _language.set(language)
    try:
        yield
    finally:
        _language.reset(before)


def switch_to(language: str) -> None:
    """Change the language until the enclosing `speaking` ends. Every request is inside one."""
    _language.set(language)
