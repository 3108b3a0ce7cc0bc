"""Which words exist, in the languages that Stillroom reads."""

from functools import cache

from spellchecker import SpellChecker


@cache
def dictionary(language: str) -> SpellChecker:
    """Loading one takes up to a second. It is empty for a language that the library lacks."""
    return SpellChecker(language=language if language in SpellChecker.languages() else None)
