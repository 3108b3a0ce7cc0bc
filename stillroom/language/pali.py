"""Pali and Sanskrit in Latin letters: telling their words from others, and how they sound."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Sequence
from importlib.resources import files

from stillroom.language.detect import COMMON_WORDS

_DATA = tomllib.loads((files("stillroom.language") / "pali_and_sanskrit.toml").read_text(encoding="utf-8"))

_VOWEL = "(ai|au|[aāiīuūeo])"
_CONSONANT = re.compile("[kgcjṭḍtdpbs]h|.")
_SHAPE = re.compile(r"(?!.*(?:ck|[eo][aeiu]|[aiu][eo]|sch))[a-eg-pr-wyāīūṃṁṅñṭḍṇḷṛśṣḥ]*[aāiīuūeomṃṁḥhnṅ]")
_HALLMARK = re.compile(r"[āīūṃṁṅṭḍṇḷṛṣḥ]|ññ|bh|dh|jh|kkh|tth|cch|(?:[ae]ntu|assa|[nsty]ami|anam|asana)$")
_CONSONANT_SOUNDS = {
    **{"c": "tʃ", "j": "dʒ", "y": "j", "g": "ɡ", "r": "ɹ", "ñ": "nj", "ṅ": "ŋ", "ṃ": "m", "ṁ": "m", "ḥ": ""},
    **{"sh": "ʃ", "ś": "ʃ", "ṣ": "ʃ", "ṭ": "t", "ḍ": "d", "ṇ": "n", "ḷ": "l"},
}
_LONG_VOWELS = {"ā": "ɑː", "ī": "iː", "ū": "uː", "e": "eɪ", "o": "əʊ", "ai": "aɪ", "au": "aʊ"}
_SHORT_VOWELS = {"a": "ə", "i": "ɪ", "u": "ʊ", "e": "ɛ", "o": "ɒ"}
_LAST_VOWELS = {"ā": "ə", "i": "i", "ī": "i", "u": "uː"}


def _plain(word: str) -> str:
    """Return what the usual spellings of a word share, such as "śānti", "santi" and "shanti"."""
    unmarked = "".join(filter(str.isalpha, unicodedata.normalize("NFD", word.replace("ṛ", "ri"))))
    return unmarked.replace("sh", "s").replace("ch", "c").replace("w", "v")


_BY_RULE, _IN_A_CHANT = ({_plain(word): word for word in _DATA[name].split()} for name in ("by_rule", "in_a_chant"))
_BY_CUSTOM: dict[str, str] = {_plain(word): sound for word, sound in _DATA["by_custom"].items()}


def known_sound(word: str) -> str | None:
    """Return the phonemes of a lower-case word if it is listed, or is the name of a yoga pose."""
    plain = _plain(word)
    if sound := _listed_sound(plain):
        return sound
    if word.endswith("s") and len(plain) > 4 and (sound := _listed_sound(plain[:-1])):
        return sound + "z"
    return _by_rule(word[:-5] + "āsana") if plain.endswith("asana") and _SHAPE.fullmatch(word) else None


def _listed_sound(plain: str) -> str | None:
    return _BY_CUSTOM.get(plain) or (_by_rule(_BY_RULE[plain]) if plain in _BY_RULE else None)


def is_borrowed(word: str) -> bool:
    """Return whether a lower-case word that is not English is surely Pali or Sanskrit."""
    return bool(known_sound(word) or (_SHAPE.fullmatch(word) and _HALLMARK.search(word)))


def is_chant(words: Sequence[str], is_english: Callable[[str], bool]) -> bool:
    """Return whether these lower-case words are a line of Pali or Sanskrit. A few may happen to be English too."""
    unlisted = [word for word in words if not known_sound(word) and _plain(word) not in _IN_A_CHANT]
    return (
        all(map(_SHAPE.fullmatch, unlisted))
        and COMMON_WORDS.isdisjoint(unlisted)
        and 4 * sum(map(is_english, unlisted)) <= len(words)
        and any(known_sound(word) or (is_borrowed(word) and not is_english(word)) for word in words)
    )


def is_also_in_chants(english_word: str) -> bool:
    return english_word in _IN_A_CHANT


def sound_of(word: str) -> str:
    """Return the phonemes of any lower-case word, taking it for Pali or Sanskrit."""
    return known_sound(word) or _by_rule(_IN_A_CHANT.get(_plain(word), word))


def _by_rule(word: str) -> str:
    """The stress is on the last syllable but one if that is long, and otherwise on the one before."""
    first, *rest = re.split(_VOWEL, word.replace("ṛ", "ri").replace("aa", "ā").replace("ii", "ī").replace("uu", "ū"))
    vowels, clusters = rest[::2], [_CONSONANT.findall(cluster) for cluster in rest[1::2]]
    last = len(vowels) - 1
    is_long = last > 0 and (vowels[-2] in _LONG_VOWELS or len(clusters[-2]) > 1)
    stressed = max(last - (1 if is_long else 2), 0)
    sound = _consonants(_CONSONANT.findall(first))
    for place, (vowel, cluster) in enumerate(zip(vowels, clusters, strict=True)):
        stress = "ˈ" if place == stressed else "ˌ" if place == 0 and stressed > 1 else ""
        if place == last > 0 and not cluster and vowel in _LAST_VOWELS:
            said = _LAST_VOWELS[vowel]
        elif vowel in "eo" and len(cluster) > 1:
            said = _SHORT_VOWELS[vowel]
        else:
            said = "ʌ" if vowel == "a" and stress else _LONG_VOWELS.get(vowel) or _SHORT_VOWELS[vowel]
        sound += stress + said + _consonants(cluster)
    return sound


def _consonants(cluster: Sequence[str]) -> str:
    """English has no doubled or breathy consonants, so each is said once and plainly."""
    sounds = dict.fromkeys(_CONSONANT_SOUNDS.get(one, _CONSONANT_SOUNDS.get(one[0], one[0])) for one in cluster)
    return re.sub("n(?=[kɡ])", "ŋ", "".join(sounds).replace("njtʃ", "ntʃ").replace("njdʒ", "ndʒ"))
