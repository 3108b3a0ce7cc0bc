"""A question answered in a word or two, which may be shown to the group as a cloud."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self, TypedDict, final

from stillroom import bounds
from stillroom.language.translatable import Translatable, _, pgettext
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

    button = pgettext("kind of step", "one-word question")
    button_in_full = _("Add one-word question")

    @classmethod
    def from_editor(cls, words: str, length: Length | None) -> Self:
        return cls(words)

    def planned(self, pace: Pace) -> int:
        return 30_000

    @property
    def name(self) -> Translatable:
        return pgettext("kind of step", "Word")

    def accept(self, sent: Content) -> Content:
        text = " ".join((sent.text or "").split())
        if sent.choice is not None or not text:
            raise Refusal("bad_request", _("This question takes a word or two, and no choice."), field="text")
        if len(_REMOVED.sub("x", text)) > bounds.WORD_CHARACTERS:  # [name] may be longer than the name was.
            raise Refusal("too_large", _("This question takes up to %(most)s characters.", most=bounds.WORD_CHARACTERS))
        return Content(text, share="group")


def plain_word(text: str) -> str:
    """Return a word in lower case, without the punctuation around it. A label such as [name] keeps its brackets."""
    lowered = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    marks = "".join(mark for mark in lowered if unicodedata.category(mark)[0] in "PZ" and mark not in "[]")
    return lowered.strip(marks) or lowered


def _key(word: str) -> str:
    """Return what two spellings of one word share. Keyboards differ in widths, and in the selector after an emoji."""
    return re.sub("[\ufe0e\ufe0f]", "", unicodedata.normalize("NFKC", plain_word(word)).casefold())


def same_word(one: str, other: str) -> bool:
    return _key(one) == _key(other)


def count_words(texts: Iterable[str]) -> list[WordCount]:
    """Count each word, commonest first and then alphabetically, so that the order does not reveal who was first."""
    words: dict[str, WordCount] = {}
    for spelling, count in sorted(Counter(map(plain_word, texts)).items()):
        words.setdefault(_key(spelling), {"text": spelling, "count": 0})["count"] += count
    return sorted(words.values(), key=lambda word: -word["count"])


def is_worth_showing(word: WordCount) -> bool:
    return bool(_REMOVED.sub("", word["text"]).strip())
