"""Finding a phrase in what people wrote."""

import re
import unicodedata
from collections.abc import Callable, Iterable

_SPACED_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff]"
_WORD_EDGE = rf"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))"
_HYPHENS = r"\-\u00ad\u200b\u2010-\u2015\u2060\u2212"
_GAP = rf"[\s{_HYPHENS}]"
_APOSTROPHE = "['’‘ʼ]"
# Otherwise the name "Isa" would be found in "this is a start".
_SHORTEST_HALF = 3


def whole_phrases(phrases: Iterable[str]) -> re.Pattern[str]:
    """Matches any of them in any case, with any gap between its words, but "Ann" is not in "annoyed"."""
    longest_first = sorted(phrases, key=len, reverse=True)
    return _whole("|".join(_joined(phrase, _literally) for phrase in longest_first))


def any_spelling(phrase: str) -> re.Pattern[str]:
    """Like `whole_phrases`, and also where one of its words is written as two: "nightshift" is in "night shift"."""
    return _whole(_joined(unicodedata.normalize("NFC", phrase), _letter_by_letter))


def _whole(pattern: str) -> re.Pattern[str]:
    return re.compile(f"{_WORD_EDGE}(?:{pattern}){_WORD_EDGE}", re.IGNORECASE)


def _joined(phrase: str, pattern_of: Callable[[str], str]) -> str:
    words = [word for word in re.split(f"{_GAP}+", phrase) if word] or [phrase]
    return f"{_GAP}*+".join(map(pattern_of, words))


def _literally(word: str) -> str:
    return re.sub(_APOSTROPHE, _APOSTROPHE, re.escape(word))


def _letter_by_letter(word: str) -> str:
    pattern = ""
    for letter in re.finditer("ss|.", word, re.IGNORECASE):
        if at := letter.start():
            pattern += f"{_GAP}*+" if _SHORTEST_HALF <= at <= len(word) - _SHORTEST_HALF else f"[{_HYPHENS}]*+"
        if letter[0].casefold() == "ss":
            pattern += f"(?:s{_GAP}*+s|ß)"
        else:
            forms = dict.fromkeys([letter[0], unicodedata.normalize("NFD", letter[0])])
            pattern += f"(?:{'|'.join(map(_literally, forms))})"
    return pattern
