"""Training texts made by filling slots: those of `sentences.toml`, and GoEmotions' [NAME]."""

import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from random import Random

from participant.redaction.lexicon import LANGUAGES, UNKNOWN, Lexicon, Traits
from participant.redaction.words import key_of
from tools.names.corpora import Post
from tools.names.name_lists import listed

PATTERNS = tomllib.loads(Path(__file__).with_name("sentences.toml").read_text(encoding="utf-8"))
_PEOPLE = ("name", "given", "surname", "anyone", "titled", "plainname", "wordname")
_CHOICE = re.compile(r"\(([^()]*)\)")
_SLOT = re.compile(r"\{(\w+)\}")
_PARTICLES = ("van der", "van", "von", "de", "de la", "da", "bin", "al", "del")
_DICTIONARY_BIT = {"en": 1, "de": 2, "es": 4, "fr": 8}


class Writer:
    def __init__(self, lexicon: Lexicon, random: Random) -> None:
        self._random = random
        traits = {word: lexicon.traits(word) for word in lexicon.words if len(word) > 1 and word.isalpha()}
        self._given, self._surnames = (_name_pool(kind, traits) for kind in ("first", "last"))
        self._unlisted = [word.title() for word, known in traits.items() if _is_unlisted_name(known)] or self._surnames
        self._ordinary = {language: _ordinary_words(language, traits) for language in LANGUAGES[1:]}
        self._places = _places(traits)
        self._nicknames = [word.title() for word, known in traits.items() if _could_be_a_nickname(known)] or self._given
        self._local = {
            language: [name for name in self._given if _is_at_home(traits.get(key_of(name), UNKNOWN), language)]
            for language in ("de", "es", "fr")
        }

    def sentences(self, language: str, kind: str, count: int) -> Iterator[Post]:
        patterns = PATTERNS[language][kind].strip().split("\n")
        for _ in range(count):
            # A second sentence, since a reflection seldom has only one.
            chosen = [self._random.choice(patterns)]
            if self._random.random() < 0.25:
                other = self._random.choice(PATTERNS[language]["clean"].strip().split("\n"))
                chosen.insert(self._random.randrange(2), other)
            first, *rest = (self._expanded(pattern, language).strip() for pattern in chosen)
            marked = f"{first}{' ' if first[-1] in '.!?' else '. '}{rest[0]}" if rest else first
            yield _post(marked[0].upper() + marked[1:])

    def word_salad(self, language: str, count: int) -> Iterator[Post]:
        """Ordinary words in no order, which show the vocabulary of a language that the corpora lack."""
        for _ in range(count):
            words = [self._ordinary_word(language) for _ in range(self._random.randint(1, 9))]
            text = " ".join(words)
            yield Post(text[0].upper() + text[1:] + self._random.choice((".", "")))

    def with_names(self, comment: str) -> Post:
        return _post(re.sub(r"\[NAME\]", lambda _: f"\0{self._person_online()}\0", comment))

    def _person_online(self) -> str:
        """People go by nicknames too, which only their setting gives away."""
        roll = self._random.random()
        name = self._random.choice(self._nicknames) if roll < 0.14 else self._person("name", "en")
        return name.upper() if self._random.random() < 0.03 else name

    def renamed(self, post: Post) -> Post:
        """The same post about other people, so that the tagger learns the setting and not the celebrity."""
        text = post.text
        for start, end in reversed(post.names):
            text = f"{text[:start]}[NAME]{text[end:]}"
        return self.with_names(text)

    def _expanded(self, pattern: str, language: str) -> str:
        def filled(slot: re.Match[str]) -> str:
            if slot[1] in _PEOPLE:
                return f"\0{self._person(slot[1], language)}\0"
            if slot[1] == "noun":
                return self._ordinary_word(language, noun=True)
            return self._random.choice(self._places) if slot[1] == "place" else self._from_list(slot[1], language)

        chosen = _CHOICE.sub(lambda choice: self._random.choice(choice[1].split("|")), pattern)
        return _SLOT.sub(filled, chosen).replace("\\n", "\n").replace("  ", " ")

    def _from_list(self, slot: str, language: str) -> str:
        entries: str = PATTERNS[language][slot]
        return self._random.choice(entries.split("|"))

    def _ordinary_word(self, language: str, *, noun: bool = False) -> str:
        word = self._random.choice(self._ordinary[language])
        if noun and language == "de" and word.islower():
            return self._ordinary_word(language, noun=self._random.random() < 0.9)
        if language == "de" and word.istitle() and self._random.random() < 0.15:  # No list has every compound.
            return word + self._ordinary_word(language, noun=True).lower()
        return word

    def _person(self, slot: str, language: str) -> str:
        if slot != "surname" and self._local.get(language) and self._random.random() < 0.4:
            return self._random.choice(self._local[language])
        roll = self._random.random()
        match slot:
            case "plainname" | "wordname":
                return self._from_list(slot, language)
            case "anyone":
                return self._from_list("wordname", language) if roll < 0.3 else self._person("name", language)
            case "titled":
                return self._from_list("wordsurname", language) if roll < 0.25 else self._one_name(self._surnames)
            case "given":
                return self._one_name(self._given)
            case "surname":
                return self._one_name(self._surnames)
        given, surname = self._one_name(self._given), self._one_name(self._surnames)
        if roll < 0.02:
            return f"{given} {self._random.choice(_PARTICLES)} {surname}"
        if roll < 0.03:
            return f"{given[:3]}-{self._one_name(self._given)[:3].lower()}"
        if roll < 0.04:
            return f"{given[0]}. {self._random.choice(('', f'{surname[-1].upper()}. '))}{surname}"
        if roll < 0.06:
            return f"{given}-{self._one_name(self._given)}"
        return f"{given} {surname}" if roll < 0.22 else surname if roll < 0.34 else given

    def _one_name(self, pool: list[str]) -> str:
        """Some are in no list and some in no lexicon, or the tagger would learn to trust those alone."""
        roll, name, other = self._random.random(), self._random.choice(pool), self._random.choice(pool)
        if roll < 0.14 and min(len(name), len(other)) > 3 and name.isascii() and other.isascii():
            return name[: self._random.randint(2, 5)] + other[-self._random.randint(3, 4) :].lower()
        return self._random.choice(self._unlisted) if roll > 0.88 else name


def _post(marked: str) -> Post:
    """Names stand between NUL characters."""
    text, names = "", []
    for at, piece in enumerate(marked.split("\0")):
        if at % 2:
            names.append((len(text), len(text) + len(piece)))
        text += piece
    return Post(text, tuple(names))


def _name_pool(kind: str, traits: dict[str, Traits]) -> list[str]:
    """Commoner names come up more often. Those that are mostly words are left to the patterns that make them plain."""
    pool = []
    for name, locales in listed(kind).items():
        known = traits.get(key_of(name), UNKNOWN)
        is_word = known.frequency > 6 and max(known.english_capitals, known.spanish_capitals) < 8
        is_word |= known.english_frequency > 7 and (known.english_capitals < 7 or known.english_company in (1, 2, 3))
        is_word |= known.language == LANGUAGES.index("de") and known.frequency > 6 and known.german_company in (1, 2, 3)
        is_place = known.place > 2 and known.given_name < 3
        if not (is_word or is_place) and len(name) > 2 and (max(name) < "\u0250" or locales > 1):
            pool += [name] * (
                min(locales, 8) + max(0, known.english_frequency - 4) ** 2 + max(0, known.frequency - 6) * 3
            )
    return pool


def _could_be_a_nickname(known: Traits) -> bool:
    return 3 <= known.english_frequency <= 7 and known.english_capitals > 6 and not known.place and known.language == 1


def _is_at_home(known: Traits, language: str) -> bool:
    """The German dictionary has "Jürgen" among its nouns, so such names need examples of their own."""
    return LANGUAGES[known.language] == language and (
        language != "de" or bool(known.dictionaries & _DICTIONARY_BIT["de"])
    )


def _is_unlisted_name(known: Traits) -> bool:
    is_listed = known.given_name or known.surname or known.dictionaries or known.place
    return not is_listed and known.english_capitals > 8 and max(known.english_company, known.german_company) > 6


def _ordinary_words(language: str, traits: dict[str, Traits]) -> list[str]:
    """Commoner words come up more often, and German nouns have their capital."""
    words = []
    for word, known in traits.items():
        if LANGUAGES[known.language] != language or not (
            language == "other" or known.dictionaries & _DICTIONARY_BIT[language]
        ):
            continue
        is_noun = language == "de" and known.german_capitals > 6
        if is_noun:
            is_name = known.german_company > 4 or (known.given_name and known.german_company > 3)
        elif language in ("en", "es"):
            is_name = (known.english_capitals if language == "en" else known.spanish_capitals) > 6
        else:
            is_name = known.english_capitals > 8 or (known.given_name and known.frequency < 11)
        if not is_name:
            words += [word.title() if is_noun else word] * int(1.8 ** max(0, known.frequency - 6))
    return words


def _places(traits: dict[str, Traits]) -> list[str]:
    """Better-known places come up more often. One that is as likely to be a person or a word is left out."""
    places: list[str] = PATTERNS["en"]["longplace"].split("|") * 15
    for word, known in traits.items():
        if known.place > max(1, known.given_name, known.surname) and known.english_capitals > 8:
            places += [word.title()] * max(0, known.english_frequency - 2) ** 2
    return places
