"""Writes a document's blocks as a script's text.

The title, headings, lists and verse are marked, so that the script reader need not guess them.
"""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from stillroom.importing.document import Block, LeftOut
from stillroom.importing.outline import mark_outline
from stillroom.importing.text_lines import TextLine, lines_of
from stillroom.script.reading.text import ends_a_sentence, has_words, leaves_a_bracket_open, tidy
from stillroom.wording import counted

_LONGEST_VERSE = 80
_SHORTEST_WRAPPED = 55


def as_text(blocks: Iterable[Block]) -> str:
    lines = list(lines_of(blocks))
    mark_outline([line for line in lines if line.words])
    counts = Counter(_likeness(item) for line in lines for item in line.left_out)
    texts, waiting = [], []
    for line, joint in zip(lines, _joints(lines), strict=True):
        texts += [line.heading + line.marker + (line.words if line.heading else line.marked), joint]
        waiting += line.left_out
        if joint == "\n\n":  # Not within verse or a list, which it would cut in two.
            texts += [_mention(item, counts.pop(_likeness(item))) for item in waiting if _likeness(item) in counts]
            waiting = []
    # RTF and PDF give an emoji as two halves.
    text = "".join(texts).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub(r"\n{3,}", "\n\n", text).strip() + "\n"


def _likeness(item: LeftOut) -> tuple[str, str]:
    return item.what, re.sub(r"\d+", "#", " ".join(item.text.split()))


def _mention(item: LeftOut, count: int) -> str:
    what = counted(count, item.what) if count > 1 else item.what
    return f"[left out: {what}] {' '.join(tidy(item.text).split())}\n\n"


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
