"""Finding a phrase in what people wrote, in any case and with any gap between its words. "Ann" is not in "annoyed"."""

import re
import unicodedata
from collections.abc import Iterable
from itertools import accumulate

_SPACED_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u9fff]"
_WORD_EDGE = rf"(?:(?<!{_SPACED_LETTER})|(?!{_SPACED_LETTER}))"
_HYPHENS = r"\-\u00ad\u200b\u2010-\u2015\u2060\u2212"
_GAP = rf"[\s{_HYPHENS}]"
_APOSTROPHES = "'’‘ʼ"
_UNIT = re.compile(rf"{_SPACED_LETTER}+|[^\s{_HYPHENS}]")
# Otherwise the name "Isa" would be found in "this is a start".
_SHORTEST_HALF = 3


def replace_phrases(text: str, phrases: Iterable[str], mark: str) -> str:
    """For many phrases from anyone. It builds no pattern, because compiling a long one takes seconds."""
    units = list(_UNIT.finditer(text))
    keys = [_folded(unit[0]) for unit in units]
    unit_at = {offset: at for at, offset in enumerate(accumulate((len(key) + 1 for key in keys), initial=0))}
    haystack, last_from = f" {' '.join(keys)} ", dict[int, int]()
    for needle in sorted({f" {_folded(' '.join(_UNIT.findall(phrase)))} " for phrase in phrases}, key=len):
        found = haystack.find(needle) if needle.strip() else -1
        while found >= 0:
            last_from[unit_at[found]] = unit_at[found + len(needle) - 1] - 1
            found = haystack.find(needle, found + len(needle) - 1)
    pieces, done = [], 0
    for first, last in sorted(last_from.items()):
        if units[first].start() >= done:
            pieces += [text[done : units[first].start()], mark]
        done = max(done, units[last].end())
    return "".join(pieces) + text[done:]


def any_spelling(phrase: str) -> re.Pattern[str]:
    """For one phrase. It is also found where a word is written as two: "nightshift" is in "night shift"."""
    words = [word for word in re.split(f"{_GAP}+", unicodedata.normalize("NFC", phrase)) if word] or [phrase]
    pattern = f"{_GAP}*+".join(map(_letter_by_letter, words))
    return re.compile(f"{_WORD_EDGE}{pattern}{_WORD_EDGE}", re.IGNORECASE)


def _folded(words: str) -> str:
    return words.casefold().replace("’", "'")


def _letter_by_letter(word: str) -> str:
    pattern = ""
    for letter in re.finditer("ss|.", word, re.IGNORECASE):
        if at := letter.start():
            pattern += f"{_GAP}*+" if _SHORTEST_HALF <= at <= len(word) - _SHORTEST_HALF else f"[{_HYPHENS}]*+"
        if letter[0].casefold() == "ss":
            pattern += f"(?:s{_GAP}*+s|ß)"
        else:
            forms = _APOSTROPHES if letter[0] in _APOSTROPHES else {letter[0], unicodedata.normalize("NFD", letter[0])}
            pattern += f"(?:{'|'.join(map(re.escape, sorted(forms)))})"
    return pattern
