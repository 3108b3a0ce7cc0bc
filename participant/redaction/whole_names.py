"""Growing the words that the tagger is sure of into whole names, since half a name tells nearly as much."""

from itertools import pairwise

from participant.redaction.lexicon import Lexicon, Traits
from participant.redaction.words import Word
from stillroom.language.detect import COMMON_WORDS

_PARTICLES = {"van", "von", "der", "den", "de", "del", "della", "di", "da", "dos", "du", "la", "le", "bin", "al", "el"}
_EVERYDAY = 10  # The frequency of "keys" or "green".


def whole_names(
    text: str, words: list[Word], named: set[int], likely: set[int], lexicon: Lexicon
) -> list[tuple[int, int]]:
    """`named` and `likely` are places in `words`. Gives where each name starts and ends in `text`."""
    gaps = ["", *(text[before.end : after.start].replace("\u00a0", " ") for before, after in pairwise(words))]
    joined = [
        gap in (" ", "-") or (gap in (".", ". ") and _is_initial(words[at - 1], gap)) for at, gap in enumerate(gaps)
    ]
    likely = {at for at in likely if not _is_german_noun(lexicon.traits(words[at].key))}
    verbs = {
        at for at in likely if at - 1 in named and gaps[at] == " " and _is_plain(words[at], words[at - 1], lexicon)
    }
    whole, likely = named - verbs, likely - verbs
    for at in reversed(range(len(words) - 1)):
        if at + 1 in whole and at not in whole and joined[at + 1]:
            word, in_mid_sentence = words[at], gaps[at] in (" ", ", ")
            is_likely = at in likely and (in_mid_sentence or gaps[at + 1] == "-")
            if is_likely or _is_initial(word, gaps[at + 1]) or _is_given_name(word, lexicon, in_mid_sentence):
                whole.add(at)
    spans: list[tuple[int, int]] = []
    last = None  # The last word of a name that may still go on.
    for at, word in enumerate(words):
        if last is not None and not joined[at]:
            last = None
        if last is not None and (
            at in whole
            or (at == last + 1 and (at in likely or _continues(words[last], gaps[at], word, lexicon.traits(word.key))))
            or (at in likely and word.text.istitle())
        ):
            spans[-1], last = (spans[-1][0], word.end), at
        elif at in whole:
            spans.append((word.start, word.end))
            last = at
        elif word.key not in _PARTICLES:
            last = None
    return spans


def _is_plain(word: Word, name: Word, lexicon: Lexicon) -> bool:
    """An ordinary word that some people are called, straight after a name: "Sarah will", "tom hurt"."""
    traits = lexicon.traits(word.key)
    if not word.text.islower() or word.key in _PARTICLES or not 0 < traits.english_capitals < 6:
        return False
    return name.text.istitle() or traits.frequency > _EVERYDAY


def _is_initial(word: Word, following: str) -> bool:
    return len(word.text) == 1 and word.text.isupper() and word.text != "I" and (word.text != "A" or "." in following)


def _is_given_name(word: Word, lexicon: Lexicon, in_mid_sentence: bool) -> bool:
    """One that opens a sentence may be only a word: "Hope Tom is well"."""
    traits = lexicon.traits(word.key)
    has_a_telling_capital = word.text.istitle() and (in_mid_sentence or traits.english_capitals > 6)
    return has_a_telling_capital and bool(traits.given_name) and not _is_german_noun(traits)


def _continues(name: Word, gap: str, word: Word, traits: Traits) -> bool:
    if word.key in COMMON_WORDS or len(word.text) == 1:
        return _is_initial(word, "")
    if gap == "-":
        return word.text.istitle() or traits.frequency < _EVERYDAY
    if word.text.istitle():
        return gap == " " and not _is_german_noun(traits)
    return name.text.islower() and traits.surname > 0 and traits.frequency <= _EVERYDAY and traits.english_capitals > 2


def _is_german_noun(traits: Traits) -> bool:
    return 0 < traits.german_company < 3 and traits.frequency > traits.english_frequency + 2 and not traits.surname
