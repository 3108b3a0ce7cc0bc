"""Finds the bullets, strikes and blanks that many PDFs draw as shapes and not as letters."""

from dataclasses import replace
from typing import NamedTuple

from stillroom.importing.document import Look

_LONGEST_BLANK = 30  # In ems. A longer line is a rule.


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


class Letter(NamedTuple):
    character: str
    left: float
    right: float
    baseline: float
    look: Look
    is_artifact: bool


def with_drawings(stretches: list[list[Letter]], drawings: list[Box]) -> list[list[Letter]]:
    """Return the stretches with struck letters marked, and a new stretch for each drawn bullet or blank."""
    added = []
    for box in dict.fromkeys(drawings):
        middle = (box.top + box.bottom) / 2
        row = [stretch for stretch in stretches if -0.35 < _height_above(stretch[0], middle) < 0.65]
        if not row:
            continue
        letters = [letter for stretch in row for letter in stretch if not letter.character.isspace()]
        nearest = min(letters, key=lambda letter: max(box.left - letter.right, letter.left - box.right))
        size, distance = nearest.look.size, max(box.left - nearest.right, nearest.left - box.right)
        width, height = (box.right - box.left) / size, (box.bottom - box.top) / size
        is_clear, is_raised = distance > -0.2 * size, _height_above(nearest, middle) > 0.12
        if height < 0.2 and is_raised and not is_clear:
            for stretch in row:
                stretch[:] = [_struck(letter, box) for letter in stretch]
        elif height < 0.2 and not is_raised and is_clear and distance < size and 1 < width < _LONGEST_BLANK:
            added.append([nearest._replace(character="_", left=box.left, right=box.right)] * 5)
        elif 0.15 < height < 0.9 and 0.6 < width / height < 1.6 and is_clear and _opens_a_line(box, row, size):
            first = min((letter for letter in letters if letter.left > box.left), key=lambda letter: letter.left)
            added.append([first._replace(character="•", left=box.left, right=box.right)])
    return stretches + added


def _height_above(letter: Letter, y: float) -> float:
    return (letter.baseline - y) / letter.look.size


def _struck(letter: Letter, box: Box) -> Letter:
    is_covered = box.left <= (letter.left + letter.right) / 2 <= box.right
    return letter._replace(look=replace(letter.look, struck=True)) if is_covered else letter


def _opens_a_line(box: Box, row: list[list[Letter]], size: float) -> bool:
    return any(0 < stretch[0].left - box.right < 2.5 * size for stretch in row)
