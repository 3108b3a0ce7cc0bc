"""Writes a document's blocks as a script's text.

The title, headings, lists and verse are marked, so that the script reader need not guess them.
"""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise

from stillroom.importing.document import Block, Figure, LeftOut
from stillroom.importing.figures import stand_in
from stillroom.importing.left_out import WITH_NO_TEXT, described
from stillroom.importing.outline import mark_outline, rank
from stillroom.importing.tables import CELL_BREAK
from stillroom.importing.text_lines import TextLine, lines_of
from stillroom.language.translatable import _
from stillroom.script.reading.set_aside import left_out_mark
from stillroom.script.reading.text import ends_a_sentence, has_words, leaves_a_bracket_open, tidy

_LONGEST_VERSE = 80
_SHORTEST_WRAPPED = 55
_TALLEST_LOGO = 110
_LONGEST_CAPTION = 250
_CAPTION = re.compile(r"(?:Figure|Figura|Fig\.|Abbildung|Abb\.|Illustration) ?\d+ ?[:.–—-]")


def as_text(blocks: Iterable[Block]) -> tuple[str, list[Figure]]:
    """Return the text, with a stand-in for each picture, and those pictures."""
    lines = list(lines_of(blocks))
    _take_captions(lines)
    mark_outline([line for line in lines if line.words])
    _leave_out_logos(lines)
    counts = Counter(_likeness(item) for line in lines for item in line.left_out)
    top_rank = max((rank(line) for line in lines if line.heading == "## "), default=None)
    texts, waiting, figures, written = [], [], list[Figure](), 0
    for line, joint in zip(lines, _joints(lines), strict=True):
        heading = "### " if line.heading == "## " and rank(line) != top_rank else line.heading
        words = line.marker + line.words if heading else "  " * line.depth + line.marker + line.marked
        texts += [heading + words, joint]
        waiting += line.left_out
        figures += line.figures
        if joint == "\n\n":  # Not within verse or a list, which it would cut in two.
            texts += [f"{stand_in(figures[number], number)}\n\n" for number in range(written, len(figures))]
            texts += [_mention(item, counts.pop(_likeness(item))) for item in waiting if _likeness(item) in counts]
            waiting, written = [], len(figures)
    # RTF and PDF give an emoji as two halves.
    text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = re.sub(f" ?{CELL_BREAK}[ {CELL_BREAK}]*", "\t", text)
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n", figures


def _take_captions(lines: list[TextLine]) -> None:
    for line, below in pairwise(lines):
        if (
            line.figures
            and (below.is_a_caption or _CAPTION.match(below.words))
            and len(below.words) <= _LONGEST_CAPTION
        ):
            line.figures[-1] = replace(line.figures[-1], caption=re.sub("~~.*?~~", "", below.words))
            below.erase()


def _leave_out_logos(lines: list[TextLine]) -> None:
    """Leave out a low picture above the first sentence or section, and any in a section for the teacher."""
    is_at_the_top = True
    for line in lines:
        is_at_the_top &= line.heading != "## " and (bool(line.heading) or not ends_a_sentence(line.words))
        for figure in list(line.figures):
            is_a_logo = is_at_the_top and figure.height <= _TALLEST_LOGO
            if is_a_logo or (line.heading == "> " and not is_at_the_top):
                line.figures.remove(figure)
                line.left_out.append(
                    LeftOut("logo" if is_a_logo else "picture in your notes", figure.caption or str(_("A picture")))
                )


def _likeness(item: LeftOut) -> tuple[str, str]:
    return item.what, re.sub(r"\d+", "#", " ".join(item.text.split()))


def _mention(item: LeftOut, count: int) -> str:
    words = " ".join(tidy(item.text).split())
    return left_out_mark(described(item.what, count), words, has_no_text=item.what in WITH_NO_TEXT) + "\n\n"


def _joints(lines: list[TextLine]) -> list[str]:
    """Return the separator after each line: a paragraph break, a kept line break, or a plain newline."""
    pairs = list(pairwise(lines))
    gaps = [not below.is_close for above, below in pairs if _is_plain_text(above) and _is_plain_text(below)]
    # Where paragraphs are spaced out, two lines with no space between them belong together.
    spaces_paragraphs = sum(gaps) * 5 >= len(gaps) and any(gaps)
    is_open = [
        _is_plain_text(line) and not ends_a_sentence(line.words) and line.words[-1] not in ":)]" for line in lines
    ]
    joints = []
    for at, (above, below) in enumerate(pairs):
        if (above.marker and below.marker and not (above.heading or below.heading)) or _is_hard_wrapped(above, below):
            joints.append("\n")
            continue
        is_bold_heading = above.is_bold and not below.marked.startswith("**")
        could_be_verse = below.is_close and _is_plain_text(above) and _is_plain_text(below) and not is_bold_heading
        if below.is_soft_break or spaces_paragraphs:
            is_verse = is_open[at] or len(above.words) <= _LONGEST_VERSE
        else:  # One line with no full stop is a heading. Two are verse.
            is_verse = is_open[at] and (
                is_open[at + 1] or (is_open[at - 1] and above.is_close) or below.words[:1].islower()
            )
        joints.append("\\\n" if could_be_verse and is_verse else "\n\n")
    return [*joints, "\n\n"]


def _is_hard_wrapped(above: TextLine, below: TextLine) -> bool:
    """Return whether the break is only wrapping, as in text pasted from an email or a PDF."""
    is_cut = len(above.words) >= _SHORTEST_WRAPPED and (above.words[-1].isalpha() or above.words[-1] == "-")
    is_in_brackets = leaves_a_bracket_open(above.words) and below.is_close
    return not above.heading and _is_plain_text(below) and ((is_cut and below.words[0].islower()) or is_in_brackets)


def _is_plain_text(line: TextLine) -> bool:
    return has_words(line.words) and not (line.heading or line.marker) and line.marked[0] not in "[#>(<{"
