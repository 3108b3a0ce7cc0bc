"""What is known of a word taken alone. `tools/names/build_lexicon.py` compiles it from public word counts."""

import struct
from bisect import bisect_left
from typing import NamedTuple

LANGUAGES = ("none", "en", "de", "es", "fr", "other")


class Traits(NamedTuple):
    """Each is a small whole number, and 0 where nothing is known."""

    cluster: int = 0  # Words that English uses alike share a cluster.
    capitalised_cluster: int = 0
    language: int = 0  # Where it is commonest, as a place in LANGUAGES.
    frequency: int = 0  # In that language, on a logarithmic scale.
    english_frequency: int = 0
    english_capitals: int = 0  # How often it has a capital, from 1 for hardly ever to 12 for nearly always.
    german_capitals: int = 0
    spanish_capitals: int = 0
    dictionaries: int = 0  # One bit for each spelling dictionary that has it.
    given_name: int = 0  # Grows with the number of countries that list it.
    surname: int = 0
    place: int = 0  # Grows with the population of the largest place of this name.
    english_company: int = 0  # How much of its capitalised cluster is people's names, from 1 for none to 8.
    german_company: int = 0
    spanish_company: int = 0


UNKNOWN = Traits()
_RECORD = struct.Struct(f"<2H{len(UNKNOWN) - 2}B")


class Lexicon:
    """Sorted words beside their packed traits, which loads many times faster than a dict of them."""

    def __init__(self, words: list[str], records: bytes) -> None:
        self.words, self.records = words, records

    @classmethod
    def of(cls, traits: dict[str, Traits]) -> "Lexicon":
        words = sorted(traits)
        return cls(words, b"".join(_RECORD.pack(*traits[word]) for word in words))

    def traits(self, word: str) -> Traits:
        at = bisect_left(self.words, word)
        if at == len(self.words) or self.words[at] != word:
            return UNKNOWN
        return Traits._make(_RECORD.unpack_from(self.records, at * _RECORD.size))
