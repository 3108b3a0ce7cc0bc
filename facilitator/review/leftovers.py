"""Where the facilitator's own writing still holds words of a phrase that was blacked out. Only she may change it."""

import re
from collections.abc import Iterable, Mapping
from typing import Literal, TypedDict

from stillroom.language.detect import COMMON_WORDS, lowered
from stillroom.language.phrases import any_spelling
from stillroom.store.answers.released import Theme
from stillroom.store.notes import Audience, Versioned

_CONTEXT_CHARACTERS = 40
_MOST_OF_EACH = 5


class Leftover(TypedDict):
    place: Literal["theme", "private", "sponsor"]
    text: str


def leftovers(phrase: str, themes: Iterable[Theme], notes: Mapping[Audience, Versioned]) -> list[Leftover]:
    telling = [word for word in re.findall(r"[\w'’]{2,}", phrase) if lowered(word) not in COMMON_WORDS]
    pattern = re.compile("|".join(any_spelling(words).pattern for words in [phrase, *telling]), re.IGNORECASE)
    found = [Leftover(place="theme", text=theme.name) for theme in themes if pattern.search(theme.name)]
    for audience, written in notes.items():
        passages = [_around(match) for line in written["text"].splitlines() if (match := pattern.search(line))]
        found += [Leftover(place=audience, text=passage) for passage in passages[:_MOST_OF_EACH]]
    return found


def _around(match: re.Match[str]) -> str:
    start, end = max(match.start() - _CONTEXT_CHARACTERS, 0), match.end() + _CONTEXT_CHARACTERS
    return "…" * (start > 0) + match.string[start:end].strip() + "…" * (end < len(match.string))
