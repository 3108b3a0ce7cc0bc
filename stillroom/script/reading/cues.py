"""Reading a phrase as a silence or a bell. Extra words are allowed in brackets, but not on a bare line."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from stillroom import bounds
from stillroom.language.translatable import Translatable, _
from stillroom.script.kinds import Bell, Silence
from stillroom.script.pace import Length
from stillroom.script.reading import vocabulary
from stillroom.script.reading.lengths import rounded, take_length
from stillroom.script.reading.vocabulary import UNKNOWN

# Square brackets are never spoken; round ones sometimes are; emphasis and bare lines usually are.
Marking = Literal["square", "round", "set off", "bare"]
_LONGEST_CUE = 300
_BREATHS = re.compile(r"(?:\d|\bA|FEW) BREATH")
_CONNECTIVES = {"A", "FEW", "AND", "TO", "-"}


@dataclass(frozen=True)
class Cue:
    steps: tuple[Silence | Bell, ...]
    says_more: bool = False  # It has words beyond the cue, which are kept as a note.
    only_a_length: bool = False
    is_implied: bool = False  # It names no pause or bell, like "ding" and "three breaths".
    problem: Translatable | None = None

    @property
    def is_timed(self) -> bool:
        return self._seconds > 0

    @property
    def is_bare_minutes(self) -> bool:
        """Nothing but a length of a minute or more, which may only say how long something lasts."""
        return self.only_a_length and self._seconds >= 60

    @property
    def _seconds(self) -> float:
        return sum(step.seconds or 0 for step in self.steps if isinstance(step, Silence))


@lru_cache(maxsize=1024)
def read_cue(phrase: str, marking: Marking) -> Cue | None:
    if len(phrase) > _LONGEST_CUE:
        return None
    words = vocabulary.tokens(phrase)
    if vocabulary.CUE_WORDS.isdisjoint(words) and not vocabulary.BELL_SOUNDS.isdisjoint(words):
        return _bell_by_its_sound(words, marking)
    if not any(word in vocabulary.CUE_WORDS or word in vocabulary.UNIT_WORDS or ":" in word for word in words):
        return None
    # The language that knows most of the words: "once" is a count in English, and eleven in Spanish.
    readings = (language.symbols(words) for language in vocabulary.LANGUAGES)
    symbols = min(readings, key=lambda reading: reading.count(UNKNOWN))
    length, rest = take_length(symbols)
    if length and not length.is_usable:
        return None
    if marking in ("square", "round"):
        rest = ["SILENCE" if symbol == "WAIT" else symbol for symbol in rest if symbol != "ASIDE"]
    elif marking == "bare" and _opens_like_speech(words):
        return None
    if length and "BELL" in rest and "AFTER" in rest and "SILENCE" not in rest:
        rest = ["SILENCE", *(symbol for symbol in rest if symbol != "AFTER")]
    if _BREATHS.search(" ".join(rest)) and {UNKNOWN, "BELL", "WAIT", "ASIDE"}.isdisjoint(rest):
        return _counted_in_breaths(words, rest, length, marking)
    cue = _from_symbols([symbol for symbol in rest if symbol not in _CONNECTIVES], length)
    if cue is None or (cue.only_a_length and marking == "bare"):
        return None
    return cue if not cue.says_more or _may_say_more(words, symbols, cue, marking) else None


def read_as_if_bracketed(line: str) -> Cue | None:
    """For a line that its place on the page sets apart, whether or not it has brackets."""
    return read_cue(line.strip("()[] "), "round")


def _bell_by_its_sound(words: list[str], marking: Marking) -> Cue | None:
    if marking == "bare" and not vocabulary.SMALL_WORDS.isdisjoint(words):  # "Ring" alone may be a heading.
        return None
    cue = read_cue(" ".join("bell" if word in vocabulary.BELL_SOUNDS else word for word in words), marking)
    return replace(cue, is_implied=True) if cue and not cue.says_more and words[0] not in vocabulary.ARTICLES else None


def _counted_in_breaths(words: list[str], symbols: list[str], length: Length | None, marking: Marking) -> Cue | None:
    """Breaths have no set length, so their number is kept as a note. "(Take three breaths)" is said aloud."""
    names_a_pause = "SILENCE" in symbols
    is_only_a_count = words[0] not in vocabulary.SPOKEN_WORDS and re.match(r"\d|FEW|A FEW", " ".join(symbols))
    if names_a_pause or (is_only_a_count and marking in ("square", "round")):
        return Cue((_silence(length),), says_more=True, is_implied=not names_a_pause)
    return None


def _opens_like_speech(words: list[str]) -> bool:
    """ "The silence." and "And now, silence." are said aloud; "Now ring the bell twice." is not."""
    return words[0] in vocabulary.DEFINITE_ARTICLES or (words[0] in vocabulary.SPOKEN_WORDS and len(words) <= 3)


def _from_symbols(symbols: list[str], length: Length | None) -> Cue | None:
    if not symbols:
        return Cue((_silence(length),), only_a_length=True) if length else None
    kinds = list(dict.fromkeys(symbol for symbol in symbols if symbol in ("SILENCE", "BELL")))
    numbers = [float(symbol) for symbol in symbols if symbol.replace(".", "").isdecimal()]
    others = [symbol for symbol in symbols if symbol not in kinds and not symbol.replace(".", "").isdecimal()]
    strikes, problem = symbols.count("BELL") if set(symbols) == {"BELL"} and not length else 1, None
    if "BELL" in kinds and numbers:
        if not 1 <= numbers[0] <= bounds.STRIKES or not numbers[0].is_integer():
            return None
        strikes = int(numbers.pop(0))
    elif numbers and not others and not length:
        length = Length(*sorted({rounded(number) for number in numbers[:2]}))
        numbers, problem = numbers[2:], _("This pause has no unit, so it was read as seconds.")
        if not length.is_usable:
            return None
    # "A few seconds" has a unit but no length, and "three times" belongs to a bell.
    harmless = {"SEC", "MIN", "TIMES"} if "BELL" in kinds else {"SEC", "MIN"}
    says_more = bool(numbers or set(others) - harmless or (length and "SILENCE" not in kinds))
    steps = tuple(Bell(strikes=strikes) if kind == "BELL" else _silence(length) for kind in kinds)
    return Cue(steps, says_more, problem=problem) if steps else None


def _may_say_more(words: list[str], symbols: str, cue: Cue, marking: Marking) -> bool:
    """Tells "(pause to let people settle)" from "(silence is fine too)"."""
    if marking == "bare":
        return False
    before_any_unknown = symbols.partition(UNKNOWN)[0].split()
    leads = "SILENCE" in before_any_unknown or "BELL" in before_any_unknown
    if marking == "square":
        return leads or cue.is_timed
    if not leads or words[0] in vocabulary.ARTICLES:
        return False
    if cue.is_timed or "TIMES" in before_any_unknown:
        return True
    is_explained = not vocabulary.EXPLAINING_WORDS.isdisjoint(words[1:4])
    return marking == "round" and is_explained and (words[0].startswith("paus") or words[0] not in vocabulary.CUE_WORDS)


def _silence(length: Length | None) -> Silence:
    return Silence(seconds=length.seconds, max_seconds=length.max_seconds) if length else Silence()
