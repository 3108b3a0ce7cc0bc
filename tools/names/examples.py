"""Everything that the tagger learns from, as features and a label for each word."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

from participant.redaction.features import Features, candidates
from participant.redaction.lexicon import Lexicon, Traits
from participant.redaction.words import split
from tools.names import corpora
from tools.names.corpora import Post
from tools.names.made_up import PATTERNS, Writer

# GoEmotions also hides gods, teams and peoples behind [NAME].
_NOT_A_PERSON = re.compile(r"\b(?:the|an?|my|oh|thank|of|in|dear|good|holy) \[NAME\]|\[NAME\] (?:damn|bless)", re.I)
_MADE_UP_SENTENCES = {"en": 14_000, "de": 4_000, "es": 2_500, "fr": 2_500}


def examples(folder: Path, lexicon: Lexicon, random: Random, made_up: float) -> Iterator[tuple[Features, bool]]:
    """`made_up` scales the number of sentences that are made from patterns."""
    writer = Writer(lexicon, random)
    # Posts call gods and parents people, and a reflection keeps them.
    kept = {word.key for slot in ("sacred", "kin") for word in split(PATTERNS["en"][slot])}
    for post, is_complete in _posts(folder, writer, random, made_up):
        words = split(post.text)
        for at, features in candidates(post.text, words, lexicon):
            word, traits = words[at], lexicon.traits(words[at].key)
            is_name = any(start < word.end and word.start < end for start, end in post.names) and word.key not in kept
            if not is_name and not is_complete and _looks_like_a_name(traits) and word.key not in kept:
                continue
            is_easy = word.text.islower() and traits.english_frequency > 8 and traits.english_capitals < 4
            if is_name or not is_easy or traits.given_name or random.random() < 0.3:
                yield features, is_name


def _posts(folder: Path, writer: Writer, random: Random, made_up: float) -> Iterator[tuple[Post, bool]]:
    """With each, whether all of its names are labelled."""
    for corpus in corpora.LABELLED:
        for post in corpora.labelled_posts(folder, corpus, "training"):
            copies = [post, post, writer.renamed(post)] if post.names else [post, post]
            yield from ((version, True) for copy in copies for version in (copy, copy.lowered()))
    for text in corpora.clean_comments(folder, "training"):
        yield Post(text), False
        if not text[1:].islower():  # Its capitals are mostly not people, which is the hard thing to learn.
            yield Post(text), False
        if random.random() < 0.3:
            yield Post(text).lowered(), False
    for text in corpora.comments(folder, "training"):
        if "[NAME]" in text and not _NOT_A_PERSON.search(text):
            yield from ((writer.with_names(text), False) for _ in range(2))
            yield from ((writer.with_names(text).lowered(), False) for _ in range(2))
    for language, count in _MADE_UP_SENTENCES.items():
        for kind in ("named", "clean"):
            for post in writer.sentences(language, kind, round(count * made_up)):
                yield post.lowered() if random.random() < 0.3 else post, True
    for language in ("de", "es", "fr", "other"):
        for post in writer.word_salad(language, round(4_000 * made_up)):
            yield post.lowered() if random.random() < 0.3 else post, True


def _looks_like_a_name(traits: Traits) -> bool:
    return traits.english_capitals > 8 and traits.english_company > 5 and traits.place < 3
