"""Which words exist, in the languages that Stillroom reads."""

from functools import cache

from spellchecker import SpellChecker


@cache
def dictionary(language: str) -> SpellChecker:
    """Loading one takes up to half a second. The server loads English as it starts."""
    return SpellChecker(language=language)
