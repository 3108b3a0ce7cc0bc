"""Finding people's names with the trained tagger."""

import re
from functools import cache

from participant.redaction import model_files
from participant.redaction.features import candidates
from participant.redaction.lexicon import UNKNOWN, Lexicon
from participant.redaction.network import Network, Weights
from participant.redaction.whole_names import whole_names
from participant.redaction.words import Word, split

# Scores are log odds. These are as low as they can be with under 4% of the clean tuning texts touched.
_SURE_OF_A_CAPITAL, _SURE_IN_LOWER_CASE, _SURE_IN_CAPITALS = -0.9, 0.0, 1.0
_AMONG_NAMES = -2.0  # Names come in company, so a text that has one needs less evidence for the next.
_REPEATED = -4.0  # A name that is plain in one sentence would be given away by its repeat in another.
_BESIDE_A_NAME, _UNHEARD_OF_BESIDE_A_NAME = -5.0, -3.0
_OFTEN_IN_LOWER_CASE = 8
_NUMBERED = re.compile(r"-\d")  # In lower case, as in "covid-19", that makes a code of a word.
# Typed with no apostrophe, these look like surnames, and losing one would reverse a sentence.
_NEGATION = re.compile(r"(could|would|should|must|need|has|have|had|does|do|did|is|was|were|are|ca|wo|ai)nt")
_ILLNESS = re.compile(r"(alzheimer|parkinson|crohn|huntington|hodgkin|asperger|tourette|hashimoto)s?")


class Tagger:
    def __init__(self, lexicon: Lexicon, weights: Weights) -> None:
        self._lexicon = lexicon
        self._network = Network(weights)

    def find_names(self, text: str) -> list[tuple[int, int]]:
        """Where each name starts and ends. A first name with its surname is one name."""
        words = [_with_its_apostrophe(word) for word in split(text)]
        scores = {
            at: self._network.score(features)
            for at, features in candidates(text, words, self._lexicon)
            if not (words[at].text.islower() and _NUMBERED.match(text, words[at].end))
            and not (_ILLNESS.fullmatch(words[at].key) or words[at].key.endswith("n't"))
        }
        sure = {words[at].text for at, score in scores.items() if score > _sure_of(words[at].text)}
        if not sure:
            return []
        scores = {at: score for at, score in scores.items() if words[at].text in sure or self._may_be_one(words[at])}
        named = {at for at, score in scores.items() if score > (_REPEATED if words[at].text in sure else _AMONG_NAMES)}
        likely = {at for at, score in scores.items() if score > self._enough_beside_a_name(words[at])}
        return whole_names(text, words, named, likely, self._lexicon)

    def is_ordinary(self, key: str) -> bool:
        traits = self._lexicon.traits(key)
        in_english = traits.dictionaries & 1 and 0 < traits.english_capitals <= _OFTEN_IN_LOWER_CASE
        return bool(in_english) and traits.given_name <= 1 and not traits.surname

    def _may_be_one(self, word: Word) -> bool:
        """Whether a word can be taken on weak evidence. What follows a name is mostly its verb: "tom apologised"."""
        traits = self._lexicon.traits(word.key)
        return (
            not word.text.islower() or bool(traits.given_name or traits.surname) or not 0 < traits.english_capitals < 6
        )

    def _enough_beside_a_name(self, word: Word) -> float:
        is_unheard_of = word.text.islower() and self._lexicon.traits(word.key) is UNKNOWN
        return _UNHEARD_OF_BESIDE_A_NAME if is_unheard_of else _BESIDE_A_NAME


def _with_its_apostrophe(word: Word) -> Word:
    return word._replace(key=f"{word.key[:-1]}'t") if _NEGATION.fullmatch(word.key) and word.text.islower() else word


def _sure_of(word: str) -> float:
    return _SURE_IN_CAPITALS if word.isupper() else _SURE_IN_LOWER_CASE if word.islower() else _SURE_OF_A_CAPITAL


@cache
def shipped_tagger() -> Tagger:
    return Tagger(model_files.shipped_lexicon(), model_files.read_weights(model_files.SHIPPED))
