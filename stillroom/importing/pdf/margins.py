"""Finds a PDF's running headers, footers and page numbers, and leaves them out of the text."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from stillroom.importing.document import LeftOut
from stillroom.importing.left_out import Sort
from stillroom.importing.pdf.page import Line, Page, Row, rows_of, text_of
from stillroom.script.reading.cues import read_as_if_bracketed
from stillroom.script.reading.text import ends_a_sentence

_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:(?:page|seite|página|pág|p|s)\.? ?)?\d{1,3}(?: ?(?:/|of|von|de|sur) ?\d{1,3})?\W{0,3}", re.I
)
_PAGE_OF_PAGES = re.compile(r"\b(?:page|seite|página) \d{1,3} (?:of|von|de|sur) \d{1,3}\b|\| ?\d{1,3}$", re.IGNORECASE)
_IMPRINT = re.compile(r"©|\(c\) \d|copyright|https?://|www\.|all rights reserved", re.IGNORECASE)
_MOST_ROWS = 5
_MARGIN = 0.18  # Of the page's height.
_OUTER_MARGIN = 0.1
_VERY_EDGE = 0.07
_SHORTEST_PAGE = 600  # A smaller page has margins no smaller than this one's.
_WIDEST_PARAGRAPH_GAP = 2.6  # In heights of the text's type.


def set_margins_aside(pages: list[Page], body: float) -> None:
    edges = [(page, what, rows) for page in pages for what, rows in _edges(page)]
    places: dict[tuple[str, float], dict[int, set[int]]] = defaultdict(lambda: defaultdict(set))
    for page, _, rows in edges:
        for line in (line for row in rows[:_MOST_ROWS] for line in row):
            places[_likeness(line)][round(line.baseline)].add(page.number)
    largest = max(line.size for page in pages for line in page.lines)
    title = next((line.text for line in pages[0].lines if line.size == largest > body and len(line.text) > 3), "")
    enough = max(2, len(pages) * 0.3)

    def recurs(line: Line) -> bool:
        near = range(round(line.baseline) - 2, round(line.baseline) + 3)
        return len(set[int]().union(*(places[_likeness(line)][baseline] for baseline in near))) >= enough

    for page, what, rows in edges:
        recurring = {id(line) for row in rows[:_MOST_ROWS] for line in row if recurs(line)}
        if page.number > 1 and title:  # In a handout of two pages, the header may be on the second alone.
            recurring |= {id(line) for row in rows[:1] for line in row if line.size <= body and title in line.text}
        for row in _furniture(page, rows, body, recurring, is_footer=what == "page footer"):
            # A title may be repeated at the head of every page, and is then kept on the first.
            kept_size = largest if (page.number, what) == (1, "page header") and largest > body * 1.15 else None
            gone = [line for line in row if line.size != kept_size and line in page.lines]
            page.lines = [line for line in page.lines if line not in gone]
            text = text_of(gone)
            page.left_out.append(LeftOut("page number" if _PAGE_NUMBER.fullmatch(text) else what, text))


def _edges(page: Page) -> Iterator[tuple[Sort, list[Row]]]:
    """Yield the page's rows twice: from the top down for the header, and from the bottom up for the footer."""
    rows = rows_of(page.lines)
    yield "page header", rows
    yield "page footer", rows[::-1]


def _likeness(line: Line) -> tuple[str, float]:
    return re.sub(r"\d+", "#", " ".join(line.text.lower().split())), line.size


@dataclass(frozen=True)
class _EdgeRow:
    """A row near the top or bottom of a page, with the signs that it is a header or footer."""

    row: Row
    is_footer: bool
    depth: float  # From that edge, as a share of the page's height.
    gap: float  # To the next row inward, in heights of the text's type.
    is_small: bool
    recurring: list[Line]  # Its lines that stand in the same place on other pages.

    @cached_property
    def text(self) -> str:
        return text_of(self.row)

    @cached_property
    def is_cue(self) -> bool:
        return read_as_if_bracketed(self.text) is not None

    @property
    def recurs(self) -> bool:
        return any(len(line.text) > 2 for line in self.recurring) and not self.is_cue

    @property
    def is_certain(self) -> bool:
        ends = (self.row[-1], self.row[0]) if self.depth < _VERY_EDGE else (self.row[-1],)
        is_numbered = any(_PAGE_NUMBER.fullmatch(line.text) for line in ends)
        return (
            all(line.is_artifact for line in self.row)
            or (is_numbered and (self.depth < _OUTER_MARGIN or len(self.row) == len(self.recurring) == 1))
            or bool(_PAGE_OF_PAGES.search(self.text))
        )

    @property
    def is_imprint(self) -> bool:
        return (self.is_footer or self.is_small) and bool(_IMPRINT.search(self.text))

    def is_running(self, *, follows_furniture: bool) -> bool:
        """Return whether the row recurs in the margin, and is not a refrain that happens to open each page."""
        is_in_margin = self.depth < _OUTER_MARGIN or follows_furniture or self.is_small or self.gap > 3.5
        could_be_text = not (self.is_footer or self.is_small) and self.gap < _WIDEST_PARAGRAPH_GAP
        return self.recurs and is_in_margin and not (could_be_text and ends_a_sentence(self.text))

    def is_small_print(self, size_further_in: float) -> bool:
        """Return whether the row is small type at an edge, and not the end of a passage in that type."""
        is_at_an_edge = self.is_footer or self.depth < _VERY_EDGE
        return self.is_small and self.row[0].size != size_further_in and is_at_an_edge and not self.is_cue


def _furniture(page: Page, rows: list[Row], body: float, recurring: set[int], *, is_footer: bool) -> list[Row]:
    """Return the rows that are a header or footer. Most need a gap after them, since the text may repeat itself too."""
    height = max(page.height, _SHORTEST_PAGE)
    depths = [(page.height - row[0].baseline if is_footer else row[0].baseline) / height for row in rows]
    gaps = [*(abs(inner[0].baseline - outer[0].baseline) for outer, inner in pairwise(rows)), math.inf]
    size_further_in = next((row[0].size for row, depth in zip(rows, depths, strict=True) if _MARGIN < depth < 0.5), 0)
    count = 0
    for index, row in enumerate(rows[:_MOST_ROWS]):
        is_small = max(line.size for line in row) < body * 0.93
        repeated = [line for line in row if id(line) in recurring]
        edge = _EdgeRow(row, is_footer, depths[index], gaps[index] / body, is_small, repeated)
        follows_furniture = count == index > 0
        is_likely = (
            edge.is_running(follows_furniture=follows_furniture)
            or edge.is_imprint
            or edge.is_small_print(size_further_in)
        )
        if edge.depth > _MARGIN or not (edge.is_certain or is_likely):
            break
        is_wrapped = follows_furniture and gaps[index - 1] < 1.3 * row[0].size
        if edge.is_certain or edge.gap > 1.8 or (edge.recurs and (is_small or is_wrapped)):
            count = index + 1
    return rows[:count]
