"""Puts Arabic and Hebrew letters in reading order by their positions, since a PDF may store them in either order."""

import re
from collections.abc import Iterator
from itertools import groupby

from stillroom.importing.pdf.drawings import Letter
from stillroom.importing.pdf.page import is_leftward

# Numbers and Latin words run rightward, even within such a line.
_RIGHTWARD = re.compile(r"[\dA-Za-zÀ-ɏ](?:[\dA-Za-zÀ-ɏ.,:/ ]*[\dA-Za-zÀ-ɏ])?")
_MIRRORED = str.maketrans("()", ")(")


def in_order_of_reading(letters: list[Letter]) -> Iterator[Letter]:
    for _, group in groupby(letters, lambda letter: round(letter.baseline)):
        row = list(group)
        yield from _from_the_right(row) if is_leftward(_text(row)) else row


def _from_the_right(row: list[Letter]) -> list[Letter]:
    ordered: list[Letter] = []
    for letter in sorted(row, key=lambda letter: -letter.right):
        if letter.character.isspace():
            continue
        if ordered and ordered[-1].left - letter.right > 0.22 * letter.look.size:
            ordered.append(letter._replace(character=" "))
        ordered.append(letter)
    for found in _RIGHTWARD.finditer(_text(ordered)):
        ordered[found.start() : found.end()] = reversed(ordered[found.start() : found.end()])
    if re.match(r"[^(]*\).*\(", _text(ordered)):  # Some programs save a bracket as it looks, not as it reads.
        return [letter._replace(character=letter.character.translate(_MIRRORED)) for letter in ordered]
    return ordered


def _text(letters: list[Letter]) -> str:
    return "".join(letter.character for letter in letters)
