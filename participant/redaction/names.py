"""Finding people's names with the trained tagger."""

import re
from functools import cache

from participant.redaction import model_files
from participant.redaction.features import candidates
from participant.redaction.lexicon import Lexicon
from participant.redaction.network import Network, Weights
from participant.redaction.whole_names import whole_names
from participant.redaction.words import split

# Scores are log odds. These are as low as they can be with under 4% of the clean tuning texts touched.
_SURE_OF_A_CAPITAL, _SURE_IN_LOWER_CASE, _SURE_IN_CAPITALS = -0.9, 0.0, 1.0
_AMONG_NAMES = -2.0  # Names come in company, so a text that has one needs less evidence for the next.
_REPEATED = -4.0  # A name that is plain in one sentence would be given away by its repeat in another.
_BESIDE_A_NAME = -5.0
_NUMBERED = re.compile(r"-\d")  # In lower case, as in "covid-19", that makes a code of a word.


class Tagger:
    def __init__(self, lexicon: Lexicon, weights: Weights) -> None:
        self._lexicon = lexicon
        self._network = Network(weights)

    def find_names(self, text: str) -> list[tuple[int, int]]:
        """Where each name starts and ends. A first name with its surname is one name."""
        words = split(text)
        scores = {
            at: self._network.score(features)
            for at, features in candidates(text, words, self._lexicon)
            if not (words[at].text.islower() and _NUMBERED.match(text, words[at].end))
        }
        sure = {words[at].text for at, score in scores.items() if score > _sure_of(words[at].text)}
        if not sure:
            return []
        named = {at for at, score in scores.items() if score > (_REPEATED if words[at].text in sure else _AMONG_NAMES)}
        likely = {at for at, score in scores.items() if score > _BESIDE_A_NAME}
        return whole_names(text, words, named, likely, self._lexicon)


def _sure_of(word: str) -> float:
    return _SURE_IN_CAPITALS if word.isupper() else _SURE_IN_LOWER_CASE if word.islower() else _SURE_OF_A_CAPITAL


@cache
def shipped_tagger() -> Tagger:
    return Tagger(model_files.shipped_lexicon(), model_files.read_weights(model_files.SHIPPED))
