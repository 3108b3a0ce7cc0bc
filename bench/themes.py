"""Suggested themes against a model-labelled set. Needs `stillroom download-model`.

The first question was used to choose the similarity threshold, so the mean leaves it out.
"""

import json
from collections.abc import Iterable
from itertools import combinations
from pathlib import Path
from statistics import mean
from typing import Any

from facilitator.review.themes import themes_by_meaning

QUESTIONS = json.loads((Path(__file__).with_name("data") / "themes.json").read_text(encoding="utf-8"))


def pairs(groups: Iterable[list[int]]) -> set[tuple[int, int]]:
    return {pair for members in groups for pair in combinations(sorted(members), 2)}


def score(question: dict[str, Any]) -> tuple[float, float, float]:
    """Precision, recall and F1 over pairs of cards that are put together."""
    labels = [card["theme"] for card in question["cards"]]
    right = pairs([at for at, label in enumerate(labels) if label == theme] for theme in set(labels) - {None})
    found = pairs(
        group.members for group in themes_by_meaning([card["text"] for card in question["cards"]], question["question"])
    )
    hits = len(right & found)
    return hits / (len(found) or 1), hits / len(right), 2 * hits / (len(found) + len(right))


def main() -> None:
    scores = [score(question) for question in QUESTIONS[1:]]
    means = " | ".join(f"{mean(column):.2f}" for column in zip(*scores, strict=True))
    print("| Precision | Recall | F1 | F1 of each question |\n|---|---|---|---|")
    print(f"| {means} | {', '.join(f'{f1:.2f}' for *_, f1 in scores)} |")


if __name__ == "__main__":
    main()
