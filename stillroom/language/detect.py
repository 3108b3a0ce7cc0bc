"""A text's words, and its language."""

import re
import tomllib
from importlib.resources import files

try:
    import langdetect_rs as _detector
except ModuleNotFoundError:  # Windows on Arm, where every text's language is then unknown.
    _detector = None
else:
    _detector.DetectorFactory.seed = 0  # It samples at random, and a script should get the same voice each time.
    _detector.detect_langs("The first call loads its profiles, which should not happen while a room is live.")

_DATA = tomllib.loads((files("stillroom.language") / "common_words.toml").read_text(encoding="utf-8"))
COMMON_WORDS = frozenset(" ".join(_DATA.values()).split())

_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963\u0980-\u0dff])+"
WORD = re.compile(rf"{_LETTERS}(?:['’]{_LETTERS})*")

_MOST_CHARACTERS = 2_000
_FEWEST_BYTES = 25  # The detector is often sure and wrong about less. Bytes, since a Chinese character says more.
_SURE = 0.99


def lowered(word: str) -> str:
    return word.lower().replace("’", "'")


def language_code(text: str) -> str:
    """For browsers, which choose a voice by it. Empty when unsure."""
    # Each word once, or a refrain would count as ever more evidence.
    words = " ".join(dict.fromkeys(WORD.findall(text[:_MOST_CHARACTERS].lower())))
    if not _detector or len(words.encode()) < _FEWEST_BYTES:
        return ""
    try:
        guesses = _detector.detect_langs(words)
    except _detector.LangDetectException:  # It knows none of these letters.
        return ""
    return next((guess.lang.partition("-")[0] for guess in guesses if guess.prob > _SURE), "")
