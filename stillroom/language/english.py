"""Whether a text is English, however short, in either spelling, and whatever Pali or Sanskrit it quotes."""

import re
import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from importlib.resources import files

from stillroom.language import pali
from stillroom.language.detect import WORD, language_code, lowered
from stillroom.language.dictionary import dictionary

CLAUSE = re.compile(r"[^.!?…:;\n\"“”()—–]+")

# The dictionary is American.
_BRITISH = [
    (re.compile(british), american)
    for british, american in [
        (r"(?<=..)our", "or"),
        (r"(?<=..[iy])s(?=e[drs]?$|ing|ation|abl)", "z"),
        (r"(?<=..[tbg])re(?=s?$|piece|dness)", "er"),
        (r"(?<=..[tbg])r(?=ed|ing)", "er"),
        (r"(?<=..[aei])ll(?=ed|ing|er|or|ous|ity)", "l"),
        (r"(?<=..[ia])l(?=s?$|ment|ful)", "ll"),
        (r"(?<=..)ence", "ense"),
        (r"(?<=practi)s", "c"),
        (r"(?<=dg)e(?=ment)", ""),
        (r"^oe|(?<=.)[ao]e(?=...)", "e"),
    ]
]
_WORDS = tomllib.loads((files("stillroom.language") / "english.toml").read_text(encoding="utf-8"))
_ALSO_ENGLISH, _ONLY_ENGLISH = (frozenset(_WORDS[name].split()) for name in ("also_english", "only_english"))
_LOOK_ALIKES = {language: frozenset(words.split()) for language, words in _WORDS["look_alikes"].items()}
_AFFIXED = re.compile(r"(?:un|non|re|de)?(.{5,}?)(?:ness|'s)?")
# The share of words that must be English. Short foreign texts reach half, through words like "die" and "pour".
_SURELY, _MAYBE = 0.9, 0.8


def is_english_word(word: str) -> bool:
    """`word` is as `lowered` gives it."""
    stem = affixed[1] if (affixed := _AFFIXED.fullmatch(word)) else word
    return any(form in dictionary("en") or form in _ALSO_ENGLISH for one in (word, stem) for form in _spellings(one))


def _spellings(word: str) -> Iterator[str]:
    yield word
    yield from (british.sub(american, word) for british, american in _BRITISH)


def is_english(text: str) -> bool:
    """A text of nothing but well-known Pali or Sanskrit counts too, as does one with no words."""
    text = unicodedata.normalize("NFKC", text)
    clauses = list(map(_words_in, CLAUSE.findall(text)))
    prose = [
        [word for word in words if _counts(word)] for words in clauses if not pali.is_chant(words, is_english_word)
    ]
    words = [word for clause in prose for word in clause]
    if not words:
        return not any(_is_unknown(clause) for clause in clauses)
    share = sum(map(_english_among, prose)) / len(words)
    if share < (_MAYBE if language_code(" ".join(words)) in ("en", "") else _SURELY):
        return False
    return not _ONLY_ENGLISH.isdisjoint(words) or not _only_looks_english(set(words))


def _words_in(clause: str) -> list[str]:
    """Leave out single letters, initials, and the name of someone who is spoken to."""
    if not clause.isupper():
        clause = re.sub(r"\b[A-Z]{2,5}\b(?! [A-Z]{2})|(?<=, )[A-Z][a-z]+\s*$", "", clause)
    return [lowered(word) for word in WORD.findall(clause) if len(word) > 1 or not word.isascii()]


def _counts(word: str) -> bool:
    """Borrowed words, and sounds such as "mmm", belong to no language."""
    return not pali.known_sound(word) and (
        is_english_word(word) or not (pali.is_borrowed(word) or re.fullmatch(r"[ahmos]*([ahmo])\1[hm]*|ॐ", word))
    )


def _is_unknown(words: Sequence[str]) -> bool:
    return 2 * sum(_counts(word) and not is_english_word(word) for word in words) >= len(words) > 0


def _english_among(words: Sequence[str]) -> int:
    """In a clause that is plainly English, the odd words are names, jargon or slips."""
    english = sum(map(is_english_word, words))
    return len(words) if 2 * english >= len(words) and not _ONLY_ENGLISH.isdisjoint(words) else english


def _only_looks_english(words: set[str]) -> bool:
    """Every word of "Inspire. Expire." is English, and yet it is French."""
    return any(
        words & signs and 4 * len(dictionary(language).known(words)) >= 3 * len(words)
        for language, signs in _LOOK_ALIKES.items()
    )
