"""A PDF's pictures, and its pages as slides. Each is drawn as the page shows it, with whatever lies over it."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import pypdfium2
from pypdfium2 import raw

from stillroom import bounds
from stillroom.importing.document import Figure, LeftOut
from stillroom.importing.pdf.page import Line, Page, Placed
from stillroom.importing.pictures import LONGEST_SIDE, encoded
from stillroom.language.translatable import Translatable, _
from stillroom.refusal import Refusal
from stillroom.script.reading.text import tidy
from stillroom.wording import shortened

_LONGEST_CAPTION = 100
_MOST_WORDS_OVER_A_PICTURE = 30
_MOST_PIXELS_A_POINT = 5
_HAS_A_PASSWORD = _("This PDF has a password. Open it, copy its words and paste them in.")


def opened(content: bytes, if_locked: Translatable = _HAS_A_PASSWORD) -> Any:
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise Refusal("bad_script", if_locked) from None
        raise


def slides(content: bytes) -> list[tuple[str, bytes]]:
    """Return each page's first line, and a picture of the page."""
    if b"%PDF-" not in content[:1024]:
        raise Refusal("bad_picture", _("Slides come from a PDF. In your slide program, export or print them as one."))
    document = opened(content, _("This PDF has a password. Export it again without one."))
    if len(document) > bounds.PICTURES_IN_A_FILE:
        raise Refusal(
            "too_large",
            _("Slides can have up to %(most)s pages. Export fewer at a time.", most=bounds.PICTURES_IN_A_FILE),
        )
    return [(_first_line(page), _drawn(page, (0, 0, 0, 0))) for page in document]


def _first_line(page: Any) -> str:
    lines = tidy(page.get_textpage().get_text_bounded()).splitlines()
    return shortened(next((line for line in lines if any(map(str.isalpha, line))), "").strip(), _LONGEST_CAPTION)


def _drawn(page: Any, crop: tuple[float, float, float, float]) -> bytes:
    """`crop` is the share that is cut from the left, top, right and bottom."""
    (left, top, right, bottom), (width, height) = crop, page.get_size()
    scale = min(LONGEST_SIDE / max(width * (1 - left - right), height * (1 - top - bottom)), _MOST_PIXELS_A_POINT)
    return encoded(page.render(scale=scale, crop=(left * width, bottom * height, right * width, top * height)).to_pil())


class Drawer:
    def __init__(self, content: bytes) -> None:
        self._document = opened(content)

    def figure(self, figure: Figure) -> bytes:
        return _drawn(self._document[int(figure.source) - 1], figure.crop)


def images_on(page: Any) -> Iterator[tuple[float, float, float, float]]:
    """Yield the left, bottom, right and top of each, as far as it is on the page."""
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]):
        box, form = image.get_bounds(), image.container
        while form:
            box, form = form.get_matrix().on_rect(*box), form.container
        left, bottom, right, top = _within(box, page.get_bbox())
        if right > left and top > bottom:
            yield left, bottom, right, top


def _within(box: tuple[float, ...], limit: tuple[float, ...]) -> tuple[float, float, float, float]:
    return max(box[0], limit[0]), max(box[1], limit[1]), min(box[2], limit[2]), min(box[3], limit[3])


def crop_of(page: Any, box: tuple[float, float, float, float]) -> tuple[float, float, float, float]:
    """Return the share of the page, as it is displayed, that lies left of, above, right of and below the box."""
    left, bottom, right, top = page.get_bbox()
    across, down = right - left, top - bottom
    shares = [(box[0] - left) / across, (top - box[3]) / down, (right - box[2]) / across, (box[1] - bottom) / down]
    turns = page.get_rotation() // 90
    return shares[-turns % 4], shares[(1 - turns) % 4], shares[(2 - turns) % 4], shares[(3 - turns) % 4]


def sort_out_pictures(pages: list[Page]) -> None:
    """Leave out backgrounds, and a logo that stands in the same place in the margin of page after page."""
    places = Counter(_place(placed) for page in pages for placed in page.pictures)
    for page in pages:
        for placed in list(page.pictures):
            is_in_a_margin = placed.bottom < page.height * 0.18 or placed.top > page.height * 0.85
            is_logo = is_in_a_margin and (places[_place(placed)] > 1 or placed.top > page.height * 0.9)
            if (
                is_logo
                or sum(len(line.text.split()) for line in _over(placed, page.lines)) > _MOST_WORDS_OVER_A_PICTURE
            ):
                page.pictures.remove(placed)
                page.left_out.append(LeftOut("logo" if is_logo else "background", str(_("A picture"))))


def _place(placed: Placed) -> tuple[int, ...]:
    return tuple(round(edge / 3) for edge in (placed.left, placed.top, placed.right, placed.bottom))


def _over(placed: Placed, lines: list[Line]) -> Iterator[Line]:
    return (
        line
        for line in lines
        if placed.top < line.baseline < placed.bottom and placed.left < (line.left + line.right) / 2 < placed.right
    )


def put_among_the_lines(page: Page) -> None:
    """Give each picture to the last line, in reading order, that is above it in its column."""
    for placed in sorted(page.pictures, key=lambda placed: (round(placed.top / 20), placed.left)):
        above = [line for line in page.lines if line.baseline <= placed.top + line.size]
        in_its_column = [line for line in above if line.column[0] < placed.right and placed.left < line.column[1]]
        last = max(in_its_column or above, key=lambda line: (round(line.baseline), line.left), default=None)
        (last.figures if last else page.opening_figures).append(placed.figure)
