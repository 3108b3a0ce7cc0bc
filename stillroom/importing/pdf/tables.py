"""Telling a table of labels and their text, which is read across, from two columns, which are read down."""

import math
import re
from itertools import pairwise

from stillroom.importing.pdf.page import Line, rows_of, text_of
from stillroom.script.reading.text import ends_a_sentence


def cells_of_table(left: list[Line], right: list[Line]) -> list[list[Line]]:
    """Each label and then its text. There are none unless every label is level with the start of a sentence."""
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
