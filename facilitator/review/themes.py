"""Grouping cards into themes by their meaning. This runs in a worker, and needs the `meaning` extra."""

from collections.abc import Sequence

import numpy
from numpy.typing import NDArray

from facilitator.review.embeddings import embed
from facilitator.review.recurring_words import Group, recurring_words
from stillroom.language.translatable import _

_MOST_THEMES = 8
# Mean cosine similarity between two groups' cards, below which the groups stay apart.
_ALIKE = 0.125
# Joining takes cubic time, so beyond this many the other cards go to the nearest group.
_MOST_TO_JOIN = 400


def themes_by_meaning(texts: Sequence[str], question: str = "") -> list[Group]:
    if len(texts) < 2:
        return []
    vectors = embed(texts)
    # All answers to one question resemble each other, so most of what they share is taken away.
    vectors -= 0.9 * vectors.mean(axis=0)
    vectors /= numpy.linalg.norm(vectors, axis=1, keepdims=True)
    joined = sorted(_join_alike(vectors[:_MOST_TO_JOIN]), key=len, reverse=True)[:_MOST_THEMES]
    groups = [members for members in joined if len(members) >= (2 if len(texts) < 20 else 3)]
    centres = numpy.array([vectors[members].mean(axis=0) for members in groups])
    for position in range(_MOST_TO_JOIN, len(texts) if groups else 0):
        likeness = centres @ vectors[position]
        if likeness.max() >= _ALIKE:
            groups[int(likeness.argmax())].append(position)
    return [Group(_name(texts, members, question, number), sorted(members)) for number, members in enumerate(groups, 1)]


def _join_alike(vectors: NDArray[numpy.float32]) -> list[list[int]]:
    """Group similar vectors by average-linkage clustering, and return each group's positions."""
    groups = [[position] for position in range(len(vectors))]
    # Subtracting the mean pushes every pair apart, the more so the fewer they are. Add that back.
    likeness = vectors @ vectors.T + 1 / len(vectors)
    numpy.fill_diagonal(likeness, -numpy.inf)
    while likeness.max() >= _ALIKE:
        one, other = divmod(int(likeness.argmax()), len(groups))
        sizes = [len(groups[one]), len(groups[other])]
        likeness[one] = likeness[:, one] = numpy.average(likeness[[one, other]], axis=0, weights=sizes)
        likeness[other] = likeness[:, other] = -numpy.inf
        groups[one], groups[other] = groups[one] + groups[other], []
    return groups


def _name(texts: Sequence[str], members: list[int], question: str, number: int) -> str:
    """Name a theme with words that several of its cards use, so that the name never quotes one person."""
    words = recurring_words([texts[position] for position in members], question)
    return ", ".join(word.name for word in words[:2]).capitalize() or str(_("Theme %(number)s", number=number))
