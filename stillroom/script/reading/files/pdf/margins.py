"""Running headers, footers and page numbers."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator

from stillroom.script.reading.cues import read_as_if_bracketed
from stillroom.script.reading.files.document import LeftOut
from stillroom.script.reading.files.pdf.page import Line, Page, Row, rows_of, text_of
from stillroom.script.reading.text import ends_a_sentence

_PAGE_NUMBER = re.compile(
    r"\W{0,3}(?:(?:page|seite|página|pág|p|s)\.? ?)?\d{1,3}(?: ?(?:/|of|von|de|sur) ?\d{1,3})?\W{0,3}", re.I
)
_PAGE_OF_PAGES = re.compile(r"\b(?:page|seite|página) \d{1,3} (?:of|von|de|sur) \d{1,3}\b|\| ?\d{1,3}$", re.IGNORECASE)
_IMPRINT = re.compile(r"©|\(c\) \d|copyright|https?://|www\.|all rights reserved", re.IGNORECASE)
_MOST_ROWS = 5
_MARGIN = 0.18  # Of the page's height.
_OUTER_MARGIN = 0.1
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


def _edges(page: Page) -> Iterator[tuple[str, list[Row]]]:
    """The page's rows from each edge inward."""
    rows = rows_of(page.lines)
    yield "page header", rows
    yield "page footer", rows[::-1]


def _likeness(line: Line) -> tuple[str, float]:
    return re.sub(r"\d+", "#", " ".join(line.text.lower().split())), line.size


def _furniture(page: Page, rows: list[Row], body: float, recurring: set[int], *, is_footer: bool) -> list[Row]:
    """The outermost rows that are not the text. Most need a gap after them, for the text may repeat itself too."""
    height = max(page.height, _SHORTEST_PAGE)
    depths = [(page.height - row[0].baseline if is_footer else row[0].baseline) / height for row in rows]
    # A passage in small type can run on into the margin.
    size_further_in = next((row[0].size for row, depth in zip(rows, depths, strict=True) if _MARGIN < depth < 0.5), 0)
    count = 0
    for index, (row, depth) in enumerate(zip(rows[:_MOST_ROWS], depths, strict=False)):
        baseline, text = row[0].baseline, text_of(row)
        gap = abs(rows[index + 1][0].baseline - baseline) / body if index + 1 < len(rows) else math.inf
        is_small = max(line.size for line in row) < body * 0.93
        is_numbered = any(_PAGE_NUMBER.fullmatch(line.text) for line in (row[-1], row[0])[: 1 + (depth < 0.07)])
        is_certain = (
            all(line.is_artifact for line in row)
            or (is_numbered and (depth < _OUTER_MARGIN or (len(row) == 1 and id(row[0]) in recurring)))
            or bool(_PAGE_OF_PAGES.search(text))
        )
        is_cue = read_as_if_bracketed(text) is not None
        recurs = any(id(line) in recurring and len(line.text) > 2 for line in row) and not is_cue
        is_in_margin = depth < _OUTER_MARGIN or count == index > 0 or is_small or gap > 3.5
        is_imprint = (is_footer or is_small) and _IMPRINT.search(text)
        is_refrain = not (is_footer or is_small) and gap < _WIDEST_PARAGRAPH_GAP and ends_a_sentence(text)
        is_small_print = is_small and row[0].size != size_further_in and (is_footer or depth < 0.07)
        is_likely = (recurs and is_in_margin and not is_refrain) or is_imprint or (is_small_print and not is_cue)
        if depth > _MARGIN or not (is_certain or is_likely):
            break
        is_wrapped_footer = count == index > 0 and abs(rows[index - 1][0].baseline - baseline) < 1.3 * row[0].size
        if is_certain or gap > 1.8 or (recurs and (is_small or is_wrapped_footer)):
            count = index + 1
    return rows[:count]
