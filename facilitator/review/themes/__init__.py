"""Suggesting themes for a question's cards, on this computer."""

from facilitator.review.recurring_words import Group


def suggest(texts: list[str], question: str) -> list[Group]:
    """The worker's job. The server names it without loading its libraries."""
    from facilitator.review.themes.by_meaning import themes_by_meaning

    return themes_by_meaning(texts, question)
