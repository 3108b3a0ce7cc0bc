"""What kind of word a word is, taken alone."""

import tomllib
from enum import Enum, auto
from importlib.resources import files
from typing import Any

from stillroom.language.detect import COMMON_WORDS
from stillroom.language.dictionary import dictionary

# In the dictionary's counts, "john" has 6,920 and "shoulder" far more.
_EVERYDAY_COUNT = 7_000


class Sort(Enum):
    GIVEN_NAME = auto()
    NAME_OR_WORD = auto()  # Mark, Rose
    NAME_OR_VIRTUE = auto()  # Hope, Grace
    NOT_A_PERSON = auto()  # Monday, Buddha
    ORDINARY = auto()
    UNKNOWN = auto()


def _load(name: str) -> dict[str, Any]:
    return tomllib.loads((files("participant.redaction") / "words" / f"{name}.toml").read_text(encoding="utf-8"))


CONTEXT = {
    name: frozenset(words.split() if isinstance(words, str) else words) for name, words in _load("context").items()
}
_NAMES = _load("names")
_SORT_OF_WORD = {
    **dict.fromkeys(_NAMES["given"].split(), Sort.GIVEN_NAME),
    **dict.fromkeys(" ".join(_load("not_people").values()).split(), Sort.NOT_A_PERSON),
    **dict.fromkeys(_NAMES["words"].split(), Sort.NAME_OR_WORD),
    **dict.fromkeys(_NAMES["virtues"].split(), Sort.NAME_OR_VIRTUE),
}


def sort_of(word: str, *, german: bool) -> Sort:
    if word in _SORT_OF_WORD:
        return _SORT_OF_WORD[word]
    if _SORT_OF_WORD.get(word.removesuffix("s")) == Sort.NOT_A_PERSON:
        return Sort.NOT_A_PERSON
    if word in COMMON_WORDS or word in dictionary("en") or (german and _is_german(word)):
        return Sort.ORDINARY
    return Sort.UNKNOWN


def is_listed(word: str) -> bool:
    return word in _SORT_OF_WORD


def is_everyday(word: str) -> bool:
    return word in COMMON_WORDS or dictionary("en")[word] > _EVERYDAY_COUNT


def is_typo(word: str) -> bool:
    """One slip of the thumb from an everyday word."""
    return len(word) > 15 or any(map(is_everyday, dictionary("en").edit_distance_1(word)))


def _is_german(word: str) -> bool:
    """German joins nouns freely, and no dictionary has them all; the last part gives one away."""
    return any(word[start:] in dictionary("de") for start in [0, *range(4, min(len(word) - 4, 30))])
