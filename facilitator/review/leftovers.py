"""Finding what a black-out missed: near matches on cards, and its words in the teacher's own notes and themes."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

from stillroom.language.detect import COMMON_WORDS, lowered
from stillroom.language.phrases import any_spelling
from stillroom.store.teacher.answers import Question
from stillroom.store.teacher.notes import Audience, Versioned

_CONTEXT_CHARACTERS = 40
_MOST_OF_EACH = 5


class Leftover(TypedDict):
    place: Literal["card", "theme", "private", "sponsor"]
    text: str


def leftovers(phrase: str, questions: Sequence[Question], notes: Mapping[Audience, Versioned]) -> list[Leftover]:
    telling = [word for word in re.findall(r"[\w'’]{2,}", phrase) if lowered(word) not in COMMON_WORDS]
    pattern = re.compile("|".join(any_spelling(words).pattern for words in [phrase, *telling]), re.IGNORECASE)
    cards = [card.text for question in questions for card in question.all_cards]
    found = [Leftover(place="card", text=passage) for passage in _near_misses(phrase, cards)[:_MOST_OF_EACH]]
    names = [theme.name for question in questions for theme in question.themes]
    found += [Leftover(place="theme", text=name) for name in names if pattern.search(name)]
    for audience, written in notes.items():
        passages = [_around(match, line) for line in written["text"].splitlines() if (match := pattern.search(line))]
        found += [Leftover(place=audience, text=passage) for passage in passages[:_MOST_OF_EACH]]
    return found


def _near_misses(phrase: str, texts: list[str]) -> list[str]:
    """Return passages with the phrase under other accents, punctuation or a short ending, such as "St Marys"."""
    plain = {ord(sign): _plain(sign) for sign in set(phrase).union(*texts)}
    if not (letters := phrase.translate(plain).replace(" ", "")):
        return []
    pattern = re.compile(rf"\b{' *+'.join(letters)}\w{{0,2}}\b", re.IGNORECASE)
    return [_around(match, text) for text in texts if (match := pattern.search(text.translate(plain)))]


def _plain(sign: str) -> str:
    """Return a character without its accent, or a space for punctuation. One for one, so offsets stay the same."""
    return unicodedata.normalize("NFD", sign)[0] if sign.isalnum() else " "


def _around(match: re.Match[str], text: str) -> str:
    start, end = max(match.start() - _CONTEXT_CHARACTERS, 0), match.end() + _CONTEXT_CHARACTERS
    return "…" * (start > 0) + text[start:end].strip() + "…" * (end < len(text))
