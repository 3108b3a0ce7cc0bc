"""A PDF's text. A PDF has lines but no paragraphs, so those are found from the gaps between lines."""

import io
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pypdf import PageObject, PdfReader

from stillroom.refusal import Refusal
from stillroom.script.reading.text import ends_a_sentence

_PAGE_NUMBER = re.compile(r"[- ]*(?:(?:page|seite|página) )?\d{1,3}(?: ?(?:/|of|von|de|sur) ?\d{1,3})?[- ]*", re.I)


@dataclass
class _Line:
    text: str = ""
    height_on_page: float = 0
    type_size: float = 0


def lines(content: bytes) -> Iterator[str]:
    reader = PdfReader(io.BytesIO(content))
    if reader.is_encrypted and not reader.decrypt(""):
        raise Refusal("bad_script", "This PDF has a password. Open it, copy its words and paste them in.")
    pages = [_lines_of(page) for page in reader.pages]
    if not any(pages):
        raise Refusal(
            "bad_script",
            "This PDF has no text in it, so it is probably a scan. Use the original document, or type the words in.",
        )
    body_size = median(line.type_size for page in pages for line in page for _ in line.text.split())
    for number, page in enumerate(pages):
        if page:
            yield from _paragraphs(page, body_size)
        elif reader.pages[number].images:
            yield f"\n> Page {number + 1} of the PDF is a picture, so its words could not be read.\n"


def _lines_of(page: PageObject) -> list[_Line]:
    found = [_Line()]

    def visit(text: str, user: list[float], matrix: list[float], _font: object, size: float) -> None:
        for index, fragment in enumerate(text.split("\n")):
            if index:
                found.append(_Line())
            line = found[-1]
            if fragment.strip() and not line.text.strip():
                line.height_on_page = matrix[4] * user[1] + matrix[5] * user[3] + user[5]
                line.type_size = size * math.hypot(*matrix[2:4]) * math.hypot(*user[2:4])
            line.text += fragment

    page.extract_text(visitor_text=visit)
    found = [line for line in found if line.text.strip()]
    edges = found[:1] + found[-1:]
    return [line for line in found if not (line in edges and _PAGE_NUMBER.fullmatch(line.text.strip()))]


def _paragraphs(page: list[_Line], body_size: float) -> Iterator[str]:
    gaps = [abs(above.height_on_page - below.height_on_page) for above, below in pairwise(page)]
    line_spacing = min((gap for gap in gaps if gap > body_size * 0.8), default=math.inf)
    for line, gap in zip(page, [*gaps, None], strict=True):
        text = " ".join(line.text.split())
        is_heading = line.type_size > body_size * 1.15 and not ends_a_sentence(text)
        yield f"\n# {text}\n" if is_heading else text
        # A page that ends mid-sentence runs on, and so do lines that are merely double-spaced.
        is_spaced = gap is None or gap > body_size * 1.7
        if (gap and gap > line_spacing * 1.25) or (is_spaced and ends_a_sentence(text)):
            yield ""
