"""Finding people's names, from what each word is and what stands around it."""

import re
from itertools import pairwise
from typing import NamedTuple

from participant.redaction.lexicon import CONTEXT, Sort, is_everyday, is_listed, is_typo, sort_of
from stillroom.language.detect import COMMON_WORDS, WORD, language_of, lowered

_NAMELIKE = (Sort.GIVEN_NAME, Sort.NAME_OR_WORD, Sort.NAME_OR_VIRTUE, Sort.UNKNOWN)
_NEVER_A_NAME = (COMMON_WORDS - {"will"}) | CONTEXT["titles"] | CONTEXT["relations"]
_MAY_LEAD_TO_A_NAME = {
    *CONTEXT["titles"],
    *CONTEXT["relations"],
    *CONTEXT["acts_on_someone"],
    *(phrase.split()[-1].rstrip(":") for phrase in CONTEXT["introductions"]),
    *("you", "miss", "name"),
}
_ENDING = re.compile(r"['’](?:s|d|ll)$", re.IGNORECASE)
_ELISION = re.compile(r"(?:d|l|qu|m|j)['’]")
_SENTENCE_BREAK = re.compile(r"[^\s,;&/'’-]|\n| - ")


class _Word(NamedTuple):
    text: str = ""
    start: int = 0
    end: int = 0
    gap: str = "\n"  # What stands between the previous word and this one.
    key: str = ""
    possessive: bool = False

    @property
    def capitalised(self) -> bool:
        return self.text[:1].isupper() and not self.text.isupper()

    @property
    def opens_sentence(self) -> bool:
        return bool(_SENTENCE_BREAK.search(self.gap))

    @property
    def follows_closely(self) -> bool:
        return self.gap == " "


def find_names(text: str) -> list[tuple[int, int]]:
    """Where each name starts and ends. A first name with its surname is one name."""
    return _Finder(text).spans()


class _Finder:
    def __init__(self, text: str) -> None:
        self._text = text
        self._words = _split(text)
        self._language = language_of([word.key for word in self._words])
        self._german = self._language == "german"
        capitals = sum(word.capitalised for word in self._words if word.key in COMMON_WORDS and not word.opens_sentence)
        # In German, in Title Case and in a bare list of words, a capital letter says little.
        self._capitals_count = self._language not in ("german", None) and capitals < 3

    def spans(self) -> list[tuple[int, int]]:
        named = [self._is_name(at) for at in range(len(self._words))]
        if not any(named):
            return []
        known = {word.text for word, is_name in zip(self._words, named, strict=True) if is_name}
        spans: list[tuple[int, int]] = []
        last = -9
        for at, word in enumerate(self._words):
            joins = (at == last + 1 and word.gap in (" ", "-") and not self._words[last].possessive) or (
                at - last in (2, 3)
                and all(self._word(between).key in CONTEXT["particles"] for between in range(last + 1, at))
            )
            is_repeat = word.text in known and not (word.opens_sentence and is_everyday(word.key))
            is_name = (
                named[at]
                or is_repeat
                or (at == last + 2 and self._word(at - 1).key == "and" and self._could_be_name(at))
            )
            if joins and (is_name or self._is_surname(at, after=self._words[last])):
                spans[-1], last = (spans[-1][0], word.end), at
            elif is_name:
                spans.append((word.start, word.end))
                last = at
        return spans

    def _word(self, at: int) -> _Word:
        return self._words[at] if 0 <= at < len(self._words) else _Word()

    def _sort(self, at: int) -> Sort:
        word = self._words[at]
        return sort_of(word.key, german=self._german or (self._language is None and word.capitalised and at > 0))

    def _is_name(self, at: int) -> bool:
        word = self._words[at]
        if word.key in _NEVER_A_NAME:
            return False
        # Most words are settled here: nothing about them, or before them, hints at a name.
        if word.text.islower() and not is_listed(word.key) and self._word(at - 1).key not in _MAY_LEAD_TO_A_NAME:
            return False
        if self._text[word.end : word.end + 1].isdigit() or word.gap[-1:].isdigit() or word.gap.endswith("["):
            return False
        if self._follows_title(at) or self._is_introduced(at) or self._is_signature(at):
            return True
        if not word.capitalised:
            is_given_name = sort_of(word.key, german=False) == Sort.GIVEN_NAME and not is_everyday(word.key)
            verb = self._word(at - 2 if self._word(at - 1).key == "you" else at - 1)
            is_acted_on = verb.key in CONTEXT["acts_on_someone"] and word.follows_closely
            return is_given_name or (is_acted_on and self._is_uncapitalised_name(at))
        following = self._word(at + 1)
        if (
            following.gap == "-"
            and len(following.key) <= 5
            and not is_everyday(word.key)
            and not is_everyday(following.key)
        ):
            return self._sort(at) in _NAMELIKE  # Ji-woo
        return self._is_name_by_itself(at)

    def _is_name_by_itself(self, at: int) -> bool:
        word, sort = self._words[at], self._sort(at)
        if sort in (Sort.GIVEN_NAME, Sort.NOT_A_PERSON):
            return sort == Sort.GIVEN_NAME
        if sort == Sort.NAME_OR_VIRTUE:
            return self._acts_as_person(at)
        if sort == Sort.ORDINARY:
            return self._capitals_count and not is_everyday(word.key) and self._acts_as_person(at)
        if word.opens_sentence:
            following = self._word(at + 1)
            has_verb = following.follows_closely and following.key in CONTEXT["other_verbs"]
            has_surname = following.follows_closely and following.capitalised and self._capitals_count
            if sort == Sort.NAME_OR_WORD:
                return self._acts_as_person(at) or has_surname or (has_verb and not is_everyday(word.key))
            return self._acts_as_person(at) or ((has_verb or has_surname) and not is_typo(word.key))
        if self._is_a_place_or_thing(at):
            return False
        return self._capitals_count or (self._german and self._word(at - 1).key in ("mit", "an", "für", "dass"))

    def _could_be_name(self, at: int) -> bool:
        return self._words[at].capitalised and self._sort(at) in _NAMELIKE

    def _follows_title(self, at: int) -> bool:
        word, title = self._words[at], self._word(at - 1)
        is_abbreviation = len(title.key) <= 4 and title.key not in ("frau", "herr", "lama", "sir")
        if word.gap not in ((" ", ". ", ".") if is_abbreviation else (" ",)):
            return False
        if title.key == "frau" and self._word(at - 2).key in CONTEXT["possessives"]:
            return self._could_be_name(at)  # Here it means wife or woman.
        if title.key in CONTEXT["titles"] or (title.text == "Miss" and not title.opens_sentence):
            return self._sort(at) != Sort.NOT_A_PERSON and (word.capitalised or self._is_uncapitalised_name(at))
        return False

    def _is_introduced(self, at: int) -> bool:
        """After a relation ("my sister Anna") or a self-introduction."""
        word, previous = self._words[at], self._word(at - 1)
        lead_in = lowered(self._text[max(0, word.start - 20) : word.start]).rstrip()
        introduction = next((phrase for phrase in CONTEXT["introductions"] if f" {lead_in}".endswith(f" {phrase}")), "")
        is_related = previous.key in CONTEXT["relations"] and word.gap in (" ", ", ", " (") and not previous.possessive
        if not (is_related or introduction):
            return False
        is_plain_naming = introduction.endswith(("name is", "name's", "name:", "heiße", "llamo", "m'appelle"))
        if not word.capitalised:
            if is_plain_naming:
                return not is_everyday(word.key) or self._sort(at) in _NAMELIKE
            return is_related and word.follows_closely and self._is_uncapitalised_name(at)
        if self._sort(at) == Sort.ORDINARY:
            return is_plain_naming or (self._capitals_count and is_related and word.follows_closely)
        return self._sort(at) in _NAMELIKE and not (introduction == "this is" and self._sort(at) == Sort.NAME_OR_VIRTUE)

    def _is_uncapitalised_name(self, at: int) -> bool:
        word, sort = self._words[at], self._sort(at)
        if sort == Sort.UNKNOWN:
            is_verb = word.key.endswith(tuple(CONTEXT["verb_endings"]))
            return self._language == "english" and len(word.key) > 2 and not is_verb and not is_typo(word.key)
        return sort in (Sort.GIVEN_NAME, Sort.NAME_OR_WORD) and word.key != "rose"

    def _is_signature(self, at: int) -> bool:
        word, previous = self._words[at], self._word(at - 1)
        rest = self._words[at + 1 : at + 4]
        if at == 0 or len(rest) > 2 or not all(other.text[0].isupper() or other.key in ("x", "xx") for other in rest):
            return False
        after_dash = bool(re.search(r"(?:[.!?]\s*|\n)[-–—~]+ ?$| [-–—~]+ ?$", word.gap))
        after_sign_off = previous.key in CONTEXT["sign_offs"] and bool(re.search(r"[,\n]", word.gap))
        signs_off = (after_dash and word.gap[0] != " ") or (after_sign_off and self._word(at - 2).key != "")
        if len(word.key) == 1:
            return after_dash and word.text.isupper()
        sort = self._sort(at)
        if sort == Sort.NAME_OR_VIRTUE:
            return word.capitalised and signs_off and not rest and previous.gap.strip() != ","
        stands_last = word.opens_sentence and not rest and not self._text[word.end :].strip(" \nx")
        if sort == Sort.UNKNOWN:
            return word.capitalised and (after_dash or after_sign_off or (stands_last and not is_typo(word.key)))
        return sort == Sort.NAME_OR_WORD and (after_dash or after_sign_off or (stands_last and word.capitalised))

    def _acts_as_person(self, at: int) -> bool:
        word, previous, following = self._words[at], self._word(at - 1), self._word(at + 1)
        if previous.key in CONTEXT["determiners"] and word.follows_closely and previous.key != "that":
            return word.possessive and previous.key == "of"
        after = following.key
        if after in ("never", "always", "still", "once", "just", "has", "had"):
            after = self._word(at + 2).key
        does_something = following.follows_closely and (
            after in CONTEXT["acts_of_someone"] or (after == "and" and self._word(at + 2).key == "i")
        )
        is_acted_on = not word.opens_sentence and (
            previous.key in CONTEXT["acts_on_someone"]
            or (previous.key in ("to", "at", "with", "on") and self._word(at - 2).key in CONTEXT["acts_towards"])
        )
        return (
            does_something
            or is_acted_on
            or (word.possessive and not word.opens_sentence)
            or (word.possessive and not is_everyday(word.key))
        )

    def _is_a_place_or_thing(self, at: int) -> bool:
        previous = self._word(at - 1).key
        if self._acts_as_person(at) or not self._words[at].follows_closely or previous in ("of", "that", "my", "our"):
            return False
        is_journey = previous in ("to", "from") and self._word(at - 2).key in CONTEXT["journeys"]
        return is_journey or previous in CONTEXT["determiners"] or previous in ("en", "nach")

    def _is_surname(self, at: int, after: _Word) -> bool:
        word = self._words[at]
        if word.key in COMMON_WORDS or word.gap not in (" ", "-"):
            return False
        if not word.capitalised:
            is_initial = len(word.text) == 1 and word.text.isupper()
            return (
                is_initial
                or (not after.capitalised and self._is_uncapitalised_name(at))
                or (word.gap == "-" and not is_everyday(word.key))
            )
        return self._sort(at) in _NAMELIKE or (self._sort(at) == Sort.ORDINARY and not self._german)


def _split(text: str) -> list[_Word]:
    found = list(WORD.finditer(text))
    gaps = ["\n" + text[: found[0].start()]] if found else []
    gaps += [text[before.end() : after.start()].replace("\u00a0", " ") for before, after in pairwise(found)]
    words = []
    for match, gap in zip(found, gaps, strict=True):
        start, end = match.span()
        key = lowered(match[0])
        if "'" not in key or key in COMMON_WORDS:
            words.append(_Word(match[0], start, end, gap, key))
        else:
            possessive = False
            if ending := _ENDING.search(match[0]):
                end, possessive = end - len(ending[0]), True
            if (
                (elision := _ELISION.match(match[0]))
                and match[0][elision.end()].isupper()
                and start + elision.end() < end
            ):
                start += elision.end()
            words.append(_Word(text[start:end], start, end, gap, lowered(text[start:end]), possessive))
    return words
