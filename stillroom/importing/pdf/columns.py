"""Puts a page's lines in reading order: down each column, and across each row of a table."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median

from stillroom.importing.document import Run
from stillroom.importing.pdf.page import Line, Row, rows_of, text_of
from stillroom.language.dictionary import dictionary
from stillroom.script.reading.cues import read_as_if_bracketed
from stillroom.script.reading.text import LIST_ITEM, ends_a_sentence

_SHORTEST_COLUMN_LINE = 11
_MOST_COLUMNS = 5


def in_reading_order(lines: list[Line], body: float) -> list[Line]:
    lines = _with_drop_caps(lines, body)
    return list(_read(lines, body, depth=0)) if lines else []


def _read(lines: list[Line], body: float, depth: int) -> Iterator[Line]:
    """Yield the lines in reading order, by cutting at the gutter beside the most rows and reading each part in turn."""
    rows = rows_of(lines)
    starts = {round(line.left) for line in lines}
    cuts = [(list(_bands(rows, start - 1, body)), start - 1) for start in sorted(starts)[1:] if depth < _MOST_COLUMNS]
    bands, cut = max(cuts, key=lambda pair: sum(len(band) for band, split in pair[0] if split), default=([], 0))
    column = (min(line.left for line in lines), max(line.right for line in lines))
    if not any(is_split for _, is_split in bands):
        bands = [(rows, False)]
    for band, is_split in bands:
        if not is_split:
            yield from (replace(_joined(row), column=column, is_beside_another_column=depth > 0) for row in band)
            continue
        sides = _sides(band, cut)
        cells = _cells_of_table(*sides)
        for part in cells or (reversed(sides) if sides[1][0].reads_leftward else sides):
            first, *rest = _read(part, body, depth + 1)
            yield from (replace(first, starts_a_cell=bool(cells) or first.starts_a_cell), *rest)


def _bands(rows: list[Row], cut: float, body: float) -> Iterator[tuple[list[Row], bool]]:
    """Yield each run of rows, and whether it is in two columns. A heading with a row to itself spans both."""

    def spans(index: int) -> bool:
        row = rows[index]
        if any(line.left < cut and line.right > cut - 0.7 * body for line in row):
            return True
        if row[0].size < body * 1.15 or row[-1].left >= cut:
            return False
        beside = [line.baseline - row[0].baseline for other in rows for line in other if line.left >= cut]
        return all(abs(offset) > 1.5 * body for offset in beside) and any(offset > 0 for offset in beside)

    for is_spanning, indices in groupby(range(len(rows)), key=spans):
        band = [rows[index] for index in indices]
        sides = _sides(band, cut)
        yield band, not is_spanning and (_are_columns(*sides) or bool(_cells_of_table(*sides)))


def _sides(band: list[Row], cut: float) -> tuple[list[Line], list[Line]]:
    lines = [line for row in band for line in row]
    return [line for line in lines if line.left < cut], [line for line in lines if line.left >= cut]


def _are_columns(left: list[Line], right: list[Line]) -> bool:
    """Return whether the two sides are columns, and not indented lines or text with bullets, times or cues beside."""
    runs_over_by_one = len(left) > 2 and len(right) == 1 and right[0].baseline <= left[0].baseline + 1
    if min(len(rows_of(left)), len(rows_of(right))) < 2 and not runs_over_by_one:
        return False
    is_level = any(abs(one.baseline - other.baseline) < one.size for one in right[:3] for other in left)
    return is_level and all(_is_running_text(side) or _is_a_list(side) for side in (left, right))


def _is_a_list(lines: list[Line]) -> bool:
    texts = [text_of(row) for row in rows_of(lines)]
    return sum(bool(LIST_ITEM.match(text)) for text in texts) * 2 > max(2, len(texts))


def _is_running_text(lines: list[Line]) -> bool:
    texts = [line.text for line in lines if len(line.text) > 2] or [""]
    cues = sum(read_as_if_bracketed(text) is not None for text in texts)
    times = sum(bool(re.match(r"\d{1,2}[:.]\d\d", text)) for text in texts)
    return median(map(len, texts)) >= _SHORTEST_COLUMN_LINE and (cues + times) * 3 < len(texts) * 2


def _cells_of_table(left: list[Line], right: list[Line]) -> list[list[Line]]:
    """Return the cells of a table of labels and texts, which is read across: each label, then its text.

    Return nothing unless every label is level with the start of a sentence.
    """
    labels, texts = rows_of(left), rows_of(right)
    if len(labels) < 2 or len(texts) <= len(labels) or any(ends_a_sentence(row[-1].text) for row in labels):
        return []
    leeway = texts[0][0].size / 2
    openings = [texts[0], *(row for above, row in pairwise(texts) if ends_a_sentence(above[-1].text))]
    tops = []
    for above, row in pairwise([[], *labels]):
        is_level = any(abs(opening[0].baseline - row[0].baseline) < leeway for opening in openings)
        if above and row[0].baseline - above[0].baseline < 1.6 * row[0].size and not is_level:
            continue  # The label's second line.
        if not is_level or not re.search(r"[^\W\d]{3}", text_of(row)):
            return []
        tops.append(row[0].baseline - leeway)
    has_long_labels = len(labels) > 2 * len(tops)
    has_more_columns = any(len(line.text) > 2 for row in texts for line in row[:-1])
    if len(tops) < 2 or has_long_labels or has_more_columns or not ends_a_sentence(texts[-1][-1].text):
        return []
    spans = pairwise([-math.inf, *tops[1:], math.inf])
    cells = [[line for line in side if top <= line.baseline < end] for top, end in spans for side in (left, right)]
    return [cell for cell in cells if cell]


def _joined(row: Row) -> Line:
    if len(row) > 1 and _is_a_cue_beside(row[-1], row[-2]):
        return replace(_joined(row[:-1]), cue_beside=row[-1].runs)
    longest = max(row, key=lambda line: len(line.text))
    in_order = row[::-1] if longest.reads_leftward else row
    runs = list(in_order[0].runs)
    for before, line in pairwise(in_order):
        gap = max(line.left - before.right, before.left - line.right)
        if gap <= 0.15 * longest.size:  # A word that was drawn in two parts.
            runs[-1] = Run(runs[-1].text.rstrip(), runs[-1].look)
        runs += [Run(" " * (gap > 0.15 * longest.size), line.runs[0].look), *line.runs]
    return replace(longest, runs=runs, left=row[0].left, right=row[-1].right, first_word=in_order[0].first_word)


def _is_a_cue_beside(line: Line, text: Line) -> bool:
    """Return whether `line` is a cue beside `text`, and not a justified line's last word or a length in a table."""
    cue = read_as_if_bracketed(line.text)
    stands_apart = line.left - text.right > line.size and not line.text[0].islower()
    return bool(cue and stands_apart and not cue.is_bare_minutes and len(text.text) >= _SHORTEST_COLUMN_LINE)


def _with_drop_caps(lines: list[Line], body: float) -> list[Line]:
    """Return the lines, with each large initial joined to the first line that it stands beside."""
    for initial in [line for line in lines if line.size > 1.6 * body and re.fullmatch(r"\W?[^\W\d]", line.text)]:
        beside = [
            line
            for line in lines
            if -0.3 * body < line.left - initial.right < 1.5 * body
            and -0.6 * body < initial.baseline - line.baseline < 0.8 * initial.size
            and line.size * 1.6 < initial.size
        ]
        if beside:
            first = min(beside, key=lambda line: line.baseline)
            first.runs.insert(0, Run(initial.text + _space_after(initial.text, first.text), first.runs[0].look))
            for line in beside:
                line.left = initial.left
            lines = [line for line in lines if line is not initial]
    return lines


def _space_after(initial: str, text: str) -> str:
    """Return a space if the initial is a word of its own, as in "A moment", and nothing if not, as in "Allow"."""
    word = re.split(r"\W", text)[0]
    return " " * (initial[-1] in "AI" and word in dictionary("en") and initial[-1] + word not in dictionary("en"))
