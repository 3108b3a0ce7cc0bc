"""Giving each word its sound, where the voice would get it wrong from its spelling."""

import re

from stillroom.language import pali
from stillroom.language.detect import WORD, lowered
from stillroom.language.english import CLAUSE, is_english_word
from stillroom.media.diction.homographs import sound_between

_MISREAD = {
    "interoception": "ˌɪntəɹəʊsˈɛpʃən",
    "interoceptive": "ˌɪntəɹəʊsˈɛptɪv",
    "lovingkindness": "lˌʌvɪŋkˈaɪndnəs",
    "outbreath": "ˈaʊtbɹɛθ",
    "psoas": "sˈəʊəs",
}
_NOISES = [(re.compile(spelling), sound) for spelling, sound in [
    ("h?mm+", "hˈəmm"), ("shh+", "ʃˈʃʃ"), ("a+h+|aaa+", "ˈɑː"), ("haa+h*", "hˈɑː"), ("o+h?m+|a+u+m+", "ˈəʊm"),
]]  # fmt: skip
# In capitals these are said letter by letter, though the voice or the dictionary would take them for words.
_INITIALS = frozenset(
    ["AA", "ADHD", "CEO", "DNA", "EFT", "EMDR", "ER", "IBS", "ICU", "ID", "IFS", "OCD", "TV", "UCLA", "UK", "USA"]
)
_DOTTED_INITIALS = re.compile(r"\b((?:[A-Z]\.)+[A-Z])\b")
_STANDS_FOR = re.compile(r" (?:is|stands) for\b", re.IGNORECASE)
_SHORTEST_CHANT = 3  # Words. "Hi, sangha" is none.
_LONGEST_INITIALS = 5


def with_their_sounds(text: str) -> str:
    parts = _DOTTED_INITIALS.split(text)
    parts[::2] = [CLAUSE.sub(lambda clause: _clause(clause[0]), part) for part in parts[::2]]
    return "".join(parts)


def _clause(clause: str) -> str:
    def said(found: re.Match[str]) -> str:
        word, before, after = found[0], clause[: found.start()], clause[found.end() :]
        if is_chant and (
            not is_english_word(lowered(word))
            or (len(words) >= _SHORTEST_CHANT and pali.is_also_in_chants(lowered(word)))
        ):
            return f"[[{pali.sound_of(lowered(word))}]]"
        if word == "A" and (_STANDS_FOR.match(after) or re.fullmatch(r"\s*A\s*(?:,.*)?", clause)):
            return "[[ˈeɪ]]"
        if word in _INITIALS or (word == "US" and before.endswith("the ")):
            return ".".join(word)
        plain = _unstretched(lowered(word))
        if sound := _sound_alone(plain) or sound_between(before, plain, after):
            return f"[[{sound}]]"
        is_shouted = len(word) > 1 and word.isupper() and (is_english_word(plain) or len(word) > _LONGEST_INITIALS)
        return plain if is_shouted or plain != lowered(word) else word

    words = [lowered(word) for word in WORD.findall(clause)]
    is_chant = pali.is_chant(words, is_english_word)
    return WORD.sub(said, clause)


def _sound_alone(word: str) -> str | None:
    if sound := _MISREAD.get(word) or pali.known_sound(word):
        return sound
    if noise := next((sound for spelling, sound in _NOISES if spelling.fullmatch(word)), None):
        return noise
    return pali.sound_of(word) if pali.is_borrowed(word) and not is_english_word(word) else None


def _unstretched(word: str) -> str:
    """Return "slowly" for "sloooowly"."""
    if not re.search(r"(.)\1\1", word) or len(set(word)) < 3:
        return word
    return next(filter(is_english_word, (re.sub(r"(.)\1{2,}", kept, word) for kept in (r"\1\1", r"\1"))), word)
