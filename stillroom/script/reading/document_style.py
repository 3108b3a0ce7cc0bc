"""Measures of a whole text (punctuation, bold, wrapping), used to judge its single lines."""

from dataclasses import dataclass
from itertools import pairwise

from stillroom.script.reading.text import ends_a_sentence

WIDEST_WRAP = 160


@dataclass(frozen=True)
class DocumentStyle:
    punctuates: bool  # Then a line with no full stop stands out. In verse it does not.
    bold_is_rare: bool
    wrap_width: int  # 0 if the lines are not hard-wrapped.


def style_of(lines: list[str], opens_block: list[bool]) -> DocumentStyle:
    closes_block = [*opens_block[1:], True]
    endings = [
        line
        for line, closes in zip(lines[1:], closes_block[1:], strict=False)
        if (closes or ends_a_sentence(line)) and line[0] not in "[#>-"
    ]
    full_stops = sum(ends_a_sentence(line) or line[-1] in ")]" for line in endings)
    widest = max(map(len, lines), default=0)
    breaks_mid_sentence = any(
        len(line) > max(30, widest * 0.7) and not ends_a_sentence(line) and following[0].islower()
        for line, following in pairwise(lines)
    )
    return DocumentStyle(
        punctuates=full_stops * 2 > len(endings),
        bold_is_rare=sum(line.startswith("**") for line in lines) <= max(1, len(lines) * 0.6),
        wrap_width=widest if breaks_mid_sentence and widest <= WIDEST_WRAP else 0,
    )
