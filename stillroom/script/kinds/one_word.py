"""A question answered in a word or two, which may be shown to the group as a cloud."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self, TypedDict, final

from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.script.kinds.base import BaseQuestion, Content
from stillroom.script.pace import Length, Pace

# What redaction and blacking out leave, such as [name].
_REMOVED = re.compile(r"\[(?:[a-z]{4,7}|…)\]|█+")


class WordCount(TypedDict):
    text: str
    count: int


@final
@dataclass(frozen=True, kw_only=True)
class Word(BaseQuestion):
    kind: Literal["word"] = "word"

    button = "one-word question"

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words)

    def planned(self, pace: Pace) -> int:
        return 30_000

    def accept(self, sent: Content) -> Content:
        text = " ".join((sent.text or "").split())
        if sent.choice is not None or not text:
            raise Refusal("bad_request", "text: This question takes a word or two, and no choice.")
        if len(_REMOVED.sub("x", text)) > bounds.WORD_CHARACTERS:  # [name] may be longer than the name was.
            raise Refusal("too_large", f"This question takes up to {bounds.WORD_CHARACTERS} characters.")
        return Content(text, share="group")


def plain_word(text: str) -> str:
    """Return a word in lower case, without the full stop or quotation marks that a keyboard may add."""
    lowered = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    return lowered.strip(' .,;!¡。"“”„«»') or lowered


def same_word(one: str, other: str) -> bool:
    return plain_word(one).casefold() == plain_word(other).casefold()


def count_words(texts: Iterable[str]) -> list[WordCount]:
    """Count each word, commonest first and then alphabetically, so that the order does not reveal who was first."""
    words: dict[str, WordCount] = {}
    for spelling, count in sorted(Counter(map(plain_word, texts)).items()):
        words.setdefault(spelling.casefold(), {"text": spelling, "count": 0})["count"] += count
    return sorted(words.values(), key=lambda word: -word["count"])


def is_worth_showing(word: WordCount) -> bool:
    return bool(_REMOVED.sub("", word["text"]).strip())
