"""Telling that two words are forms of one, such as "abortion" and "abortions"."""

import unicodedata
from collections.abc import Callable
from functools import cache

import snowballstemmer

from stillroom.language.detect import WORD, lowered

STEMMERS = {"en": "english", "de": "german", "es": "spanish", "fr": "french"}


def in_any_form(word: str) -> Callable[[str], bool]:
    """A test of whether a text uses this word, in any of the four languages."""
    stems = [snowballstemmer.stemmer(name).stemWord for name in STEMMERS.values()]
    word = lowered(word)

    @cache  # For this test only: a lasting cache would hold words that were later withdrawn.
    def is_a_form(other: str) -> bool:
        # Stemming is slow, and never changes how a word begins.
        return _beginning(other) == _beginning(word) and any(stem(other) == stem(word) for stem in stems)

    return lambda text: any(map(is_a_form, WORD.findall(lowered(text))))


def _beginning(word: str) -> bytes:
    return unicodedata.normalize("NFD", word[:4].casefold()).encode("ascii", "ignore")[:2]
