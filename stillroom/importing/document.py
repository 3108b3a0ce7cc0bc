"""The blocks (paragraphs and left-out text) that every kind of document is read into, and helpers to make them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from stillroom.importing.left_out import Sort

_POINTS_IN = {"pt": 1, "pc": 12, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "px": 0.75}


@dataclass(frozen=True)
class Look:
    """The formatting of a paragraph or a run of text. Sizes are in points."""

    size: float = 11
    bold: bool = False
    italic: bool = False
    struck: bool = False
    hidden: bool = False
    deleted: bool = False  # By a tracked change.
    underlined: bool = False
    level: int | None = None  # A heading's, and 0 for the title.
    space_before: float = 0
    space_after: float = 0
    contextual: bool = False  # Whether that space is dropped between paragraphs of one style.
    drop_cap: bool = False
    style: str = ""

    @property
    def is_gone(self) -> bool:
        return self.struck or self.hidden or self.deleted


class Run(NamedTuple):
    text: str  # "\n" is a line break within the paragraph.
    look: Look


@dataclass
class Paragraph:
    runs: list[Run] = field(default_factory=list)
    look: Look = field(default_factory=Look)
    marker: str = ""  # A list item's bullet or number.
    depth: int = 0  # How many lists lie around its own.

    @property
    def text(self) -> str:
        return "".join(run.text for run in self.runs)


@dataclass(frozen=True)
class LeftOut:
    what: Sort
    text: str


@dataclass(frozen=True)
class Figure:
    """A picture. Its size on the page is in points."""

    source: str  # Its name in a zipped file, or the number of its page in a PDF.
    width: float
    height: float
    caption: str = ""
    crop: tuple[float, float, float, float] = (0, 0, 0, 0)  # The share that is cut from the left, top, right, bottom.
    crop_is_in_points: bool = False
    text = ""


Block = Paragraph | LeftOut | Figure


def commonest_size(texts: Iterable[tuple[str, float]]) -> float:
    """Return the type size that has the most characters."""
    sizes: Counter[float] = Counter()
    for text, size in texts:
        sizes[size] += len(text)
    return sizes.most_common(1)[0][0] if sizes else 0


def left_out(what: Sort, blocks: Iterable[Block]) -> LeftOut:
    return LeftOut(what, " ".join(block.text for block in blocks))


def caption_from(description: str) -> str:
    """Return a picture's description, unless it is a file's name or a program's guess."""
    is_made_up = re.search(r"\.\w{3,4}$|^\w+ ?\d+$|automati|AI-generated|KI-gener|por IA|par l.IA", description.strip())
    return "" if is_made_up else description


def level_of_style(name: str) -> int | None:
    """Return a style's heading level: 0 for the title, and None for other text.

    Word processors store these style names in English, whatever language they show.
    """
    found = re.fullmatch(r"title|heading ?(\d)", name.lower())
    return int(found[1] or 0) if found else None


def list_marker(numbering: str, count: int) -> str:
    """Return a list item's marker. `numbering` is "1" for numbers, "a" for letters, and anything else for bullets."""
    return f"{count}. " if numbering == "1" else f"{chr(97 + (count - 1) % 26)}. " if numbering == "a" else "- "


def points(length: str, unit: float = 1) -> float:
    """Convert a length such as "12pt" or "0.5cm" to points. A bare number is multiplied by `unit`."""
    found = re.fullmatch(r"(-?[\d.]+)([a-z]*)", length.strip())
    return float(found[1]) * _POINTS_IN.get(found[2], unit) if found else 0
