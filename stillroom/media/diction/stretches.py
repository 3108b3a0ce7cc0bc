"""Cutting a step into the stretches that are said in one breath, and turning each into phonemes."""

import re
import textwrap
from collections.abc import Callable, Iterator

from stillroom.media.diction.shorthand import written_out
from stillroom.media.diction.words import with_their_sounds

_MOST_AT_ONCE = 240  # Characters. The model's memory grows with the square of this.
_PAUSE = re.compile(
    r"\n|(?<=…)(?![?!\"”'])|(?:(?<=[.!?])|(?<=[.!?…][\"”']))(?<!(?<![\w.])[A-HJ-Z]\.) (?<![A-Z]\.[A-Z]\. (?=[a-z]))"
)
_GIVEN = re.compile(r"\[\[(.+?)\]\]")
_STAND_IN_SOUND = re.compile("z?[ˈˌ]?ʌbz[ˈˌ]?ʌb")
_STARTS_WITH_A_VOWEL = re.compile("[ˈˌ]?[aeiuɑɒɔəɛɪʊʌ]")


def stretches(words: str) -> Iterator[str]:
    """Yield the words as they are to be said. A pause follows each stretch."""
    for sentence in _PAUSE.split(written_out(words)):
        # The voice knows no ellipsis. A comma keeps its pitch up, as for a thought that goes on.
        unfinished = re.sub(r" ?…(?![?!])", ",", sentence).replace("…", "").lstrip(" ,;:.-")
        for stretch in _within_the_limit(unfinished.strip()):
            if any(map(str.isalnum, stretch)):
                yield with_their_sounds(stretch)


def _within_the_limit(sentence: str) -> Iterator[str]:
    """Cut a long sentence at its commas, and between words only where it has none."""
    for phrases in re.findall(rf".{{1,{_MOST_AT_ONCE}}}(?:$|(?<=[,;:—]) )|.+?(?:$|(?<=[,;:—]) )", sentence):
        yield from textwrap.wrap(phrases, _MOST_AT_ONCE)


def phonemes_of(stretch: str, guess: Callable[[str], str]) -> str:
    """`guess` sounds out ordinary text. It gets a stand-in for each given word, and so still sees a whole sentence."""
    given = iter(_GIVEN.findall(stretch))
    text = _GIVEN.sub(lambda word: "ubzub" if _STARTS_WITH_A_VOWEL.match(word[1]) else "zubzub", stretch)
    return _STAND_IN_SOUND.sub(lambda stand_in: next(given, stand_in[0]), guess(text))
