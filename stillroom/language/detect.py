"""Guess a short text's language from its commonest words."""

import re
import tomllib
from importlib.resources import files

_DATA = tomllib.loads((files("stillroom.language") / "common_words.toml").read_text(encoding="utf-8"))
_COMMON = {language: frozenset(words.split()) for language, words in _DATA.items()}
COMMON_WORDS = frozenset[str]().union(*_COMMON.values())

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff])+"
WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")


def lowered(word: str) -> str:
    return word.lower().replace("’", "'")


def language_of(words: list[str]) -> str | None:
    """Takes lowered words. None when they give nothing away, as a one-word answer does not."""
    evidence = {language: sum(word in common for word in words) for language, common in _COMMON.items()}
    best = max(evidence, key=evidence.__getitem__)
    return best if evidence[best] else None


def language_code(text: str) -> str:
    """For browsers, which choose a voice by it. Empty unless much of the text is in a language known here."""
    words = [lowered(word) for word in WORD.findall(text)]
    language = language_of(words)
    if not language or sum(word in _COMMON[language] for word in words) * 5 < len(words):
        return ""
    return {"english": "en", "german": "de", "spanish": "es", "french": "fr"}[language]
