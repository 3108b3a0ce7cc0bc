"""Reads a PDF into blocks by the position and size of its letters, since it stores no paragraphs or reading order."""

from collections.abc import Iterator

from stillroom.importing.document import Block, commonest_size
from stillroom.importing.pdf.columns import in_reading_order
from stillroom.importing.pdf.letters import read_page
from stillroom.importing.pdf.margins import set_margins_aside
from stillroom.importing.pdf.page import Page
from stillroom.importing.pdf.paragraphs import paragraphs
from stillroom.importing.pdf.pictures import opened, put_among_the_lines, sort_out_pictures
from stillroom.importing.pdf.timetables import with_timetable_rows
from stillroom.language.translatable import _
from stillroom.refusal import Refusal

_A_SCAN = _(
    "This PDF has no text in it, so it is probably a scan. Use the original document, or type the words in. "
    "To show its pages as they are, use Add slides."
)
_UNKNOWN_LETTERS = _(
    "This PDF's fonts do not say which letters they draw. Use the original document, or type the words in."
)


def blocks(content: bytes) -> Iterator[Block]:
    document = opened(content)
    pages = [read_page(page, number) for number, page in enumerate(document, start=1)]
    text = "".join(line.text for page in pages for line in page.lines)
    if not text:
        raise Refusal("bad_script", _A_SCAN)
    if sum(not character.isprintable() or character == "\ufffd" for character in text) * 2 > len(text):
        raise Refusal("bad_script", _UNKNOWN_LETTERS)
    return lay_out(pages)


def lay_out(pages: list[Page]) -> Iterator[Block]:
    size = commonest_size((line.text, line.size) for page in pages for line in page.lines)
    set_margins_aside(pages, size)
    sort_out_pictures(pages)
    for page in pages:
        page.lines = in_reading_order(with_timetable_rows(page.lines), size)
        put_among_the_lines(page)
    return paragraphs(pages)
