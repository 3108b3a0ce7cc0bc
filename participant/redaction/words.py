"""Splitting a text into the words that the tagger judges."""

import re
import unicodedata
from typing import NamedTuple

from stillroom.language.detect import WORD, lowered

LABEL = re.compile(r"(\[(?:name|email|link|handle|phone)\])")
_WORD_OR_LABEL = re.compile(f"{LABEL.pattern}|{WORD.pattern}")
_ENDING = re.compile(r"['’](?:s|d|ll|ve)$", re.IGNORECASE)
_ELISION = re.compile(r"(?:[dlmjstnc]|qu|[JLC]|Qu)['’](?=\w\w)")


class Word(NamedTuple):
    text: str
    start: int
    end: int
    key: str  # As the lexicon spells it.


def split(text: str) -> list[Word]:
    """The "'s" of "Anna's" belongs to no word, and the "d'" of "d'Élodie" is a word of its own."""
    spans = []
    for found in _WORD_OR_LABEL.finditer(text):
        start, end = found.span()
        if "'" in found[0] or "’" in found[0]:
            if ending := _ENDING.search(found[0]):
                end -= len(ending[0])
            if elision := _ELISION.match(text, start, end):
                spans.append(elision.span())
                start = elision.end()
        spans.append((start, end))
    return [Word(text[start:end], start, end, key_of(text[start:end])) for start, end in spans]


def key_of(word: str) -> str:
    # Cut short, because normalising a long run of accents takes quadratic time.
    return word.lower() if word.isascii() else unicodedata.normalize("NFC", lowered(word[:40]))
