"""What the tagger sees of a word and its surroundings, in training and in use alike."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from participant.redaction.lexicon import LANGUAGES, UNKNOWN, Lexicon, Traits
from participant.redaction.words import Word
from stillroom.language.detect import COMMON_WORDS

Features = tuple[str | int, ...]

_NOBODY: Features = ("", "none", 0, 0, 0, 0, 0, 0)
_DIGITS = re.compile(r"\d+")
_SYMBOLS = re.compile(r"[^ -~\n]+")
_PLAIN_MARKS = str.maketrans("’‘“”„«»–—…\u00a0", '\'\'"""""--. ')


def candidates(text: str, words: list[Word], lexicon: Lexicon) -> Iterator[tuple[int, Features]]:
    """The place and features of each word that could be a name."""
    if not words:
        return
    traits = {key: _traits(key, lexicon) for key in {word.key for word in words}}
    shapes = [_shape(word.text) for word in words]
    between = [text[before.end : after.start] for before, after in pairwise(words)]
    plain = {gap: _gap(gap) for gap in set(between)}
    gaps = ["^" + _gap(text[: words[0].start]), *map(plain.__getitem__, between), _gap(text[words[-1].end :]) + "$"]
    language = _language([traits[word.key] for word in words])
    style = _style(shapes)
    outlines = [_outline(word.key, shape, traits[word.key]) for word, shape in zip(words, shapes, strict=True)]
    outlines, gaps = [_NOBODY, _NOBODY, *outlines, _NOBODY, _NOBODY], ["", *gaps, ""]
    for at, (word, shape) in enumerate(zip(words, shapes, strict=True)):
        key, own = word.key, traits[word.key]
        if shape in ("none", "x", "X") or (shape == "xx" and key in COMMON_WORDS and not own.given_name):
            continue
        spelling = (key, key[:3], key[-2:], key[-3:], min(len(key), 14))
        setting = (language, style, f"{shape}{language}", f"{shape}{style}", f"{language}{own.language}")
        around = outlines[at + 1] + outlines[at + 3] + outlines[at][:3] + outlines[at + 4][:3]
        lead_in = f"{language} {outlines[at + 1][0]}"  # After "a" comes a noun in English, and a person in Spanish.
        yield at, (*spelling, *own, *setting, lead_in, *gaps[at : at + 4], *around)


def _traits(key: str, lexicon: Lexicon) -> Traits:
    traits = lexicon.traits(key)
    if traits is UNKNOWN and key.endswith("s"):  # A plural, or "Kwames" with no apostrophe.
        return lexicon.traits(key[:-1])
    return traits


def _outline(key: str, shape: str, traits: Traits) -> Features:
    """What a word shows to its neighbours. Those two places off see the first three."""
    company = max(traits.english_company, traits.german_company)
    cluster = traits.cluster or -traits.capitalised_cluster
    return key, shape, cluster, traits.english_capitals, traits.given_name, traits.surname, company, traits.frequency


def _shape(word: str) -> str:
    if word.islower():
        return "none" if word[0] == "[" else "xx" if len(word) > 1 else "x"
    if word.isupper():
        return "X" if len(word) == 1 else "XX" if len(word) < 4 else "XXXX"
    if word.istitle():
        return "Xx"
    return "none" if word.lower() == word else "XxX" if word[0].isupper() else "xX"


def _gap(between: str) -> str:
    """The marks and spaces between two words, boiled down."""
    plain = _SYMBOLS.sub("*", _DIGITS.sub("0", between.translate(_PLAIN_MARKS))).lower()
    return plain if len(plain) <= 3 else plain[0] + plain[-2:]


def _language(traits: list[Traits]) -> str:
    """Whose habits to expect: a capital means less in German. One word is enough to go on, unlike for a voice."""
    votes = Counter(word.language for word in traits if word.english_capitals < 9 or 0 < word.german_company < 3)
    return LANGUAGES[max(range(len(LANGUAGES)), key=lambda language: votes[language] + 0.5 * (language == 1))]


def _style(shapes: list[str]) -> str:
    """How freely this writer uses capitals."""
    if len(shapes) < 3:
        return f"{len(shapes)} words"
    capitals = sum(shape[0] == "X" for shape in shapes)
    return "lower" if not capitals else f"{capitals * 3 // len(shapes)} thirds"
