"""Words that recur among reflections."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import snowballstemmer

from stillroom.language.detect import COMMON_WORDS, WORD, language_code, lowered
from stillroom.language.word_forms import STEMMERS

_LABELS = ("[name]", "[phone]", "[email]", "[link]", "[handle]")


@dataclass(frozen=True)
class Group:
    """A word or theme, and its `members`, which are positions in the list of texts."""

    name: str
    members: list[int]


def recurring_words(texts: Sequence[str], question: str = "") -> list[Group]:
    """Return each word that two or more texts use in any form, commonest first, except the question's own."""
    stemmer = snowballstemmer.stemmer(STEMMERS.get(language_code(" ".join([*texts[:50], question])), "english"))
    stem = cache(stemmer.stemWord)  # For this call only: a lasting cache would hold words that were later withdrawn.
    members: dict[str, list[int]] = defaultdict(list)
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for position, text in enumerate(texts):
        for root, word in _stems(text, stem).items():
            members[root].append(position)
            spellings[root][word] += 1
    asked = _stems(question, stem)
    found = [
        Group(spellings[root].most_common(1)[0][0], users)
        for root, users in members.items()
        if len(users) > 1 and root not in asked
    ]
    return sorted(found, key=lambda group: (-len(group.members), group.name))


def _stems(text: str, stem: Callable[[str], str]) -> dict[str, str]:
    for label in _LABELS:
        text = text.replace(label, " ")
    words = [lowered(word) for word in WORD.findall(text)]
    return {stem(word): word for word in words if word not in COMMON_WORDS and (len(word) > 2 or not word.isascii())}
