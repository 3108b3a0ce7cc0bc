"""Joins a PDF's lines into paragraphs, and mends words that were hyphenated across lines."""

import re
from collections.abc import Iterator

from stillroom.importing.document import Block, Look, Paragraph, Run
from stillroom.importing.pdf.breaks import Layout
from stillroom.importing.pdf.page import UNSPACED, Page
from stillroom.language.detect import language_code
from stillroom.language.dictionary import dictionary
from stillroom.language.translatable import _

_SPACED, _CLOSE = Look(space_before=12), Look()
_CONJUNCTIONS = ("and", "or", "und", "oder", "bzw")


def paragraphs(pages: list[Page]) -> Iterator[Block]:
    lines = [line for page in pages for line in page.lines]
    joints = Layout(lines, pages[0].width).joints() if lines else iter(())
    hyphens = _Hyphens(" ".join(line.text for line in lines))
    blocks: list[Block] = []
    paragraph = Paragraph()
    for page in pages:
        if page.pictures and not page.lines:
            note = _("Page %(page)s of the PDF is a picture, so its words could not be read.", page=str(page.number))
            blocks.append(Paragraph([Run(f"> {note}", Look(size=0))], _SPACED))
        blocks += page.opening_figures
        for line in page.lines:
            joint = next(joints)
            if joint == "wrapped":
                last = paragraph.runs.pop()
                paragraph.runs.append(Run(hyphens.mended(last.text.rstrip(), line.text), last.look))
            else:
                blocks.append(paragraph := Paragraph(look=_SPACED if joint == "spaced" else _CLOSE))
            paragraph.runs += _trimmed(line.runs)
            if line.cue_beside:
                blocks.append(Paragraph(line.cue_beside, _SPACED))
            blocks += [Paragraph(each.runs, _SPACED) for each in line.rest_of_row or () if isinstance(each, Paragraph)]
            blocks += line.figures
        blocks += page.left_out
    return iter(blocks)


def _trimmed(runs: list[Run]) -> list[Run]:
    while not runs[-1].text.strip():
        runs = runs[:-1]
    return runs


class _Hyphens:
    """Decides whether a hyphen that ends a line is the typesetter's, as in "uncom-fortable", or the writer's."""

    def __init__(self, text: str) -> None:
        self._words = set(re.findall(r"\w+(?:-\w+)?", text.lower()))
        self._language = language_code(text[:5000]) or "en"

    def mended(self, line: str, following: str) -> str:
        """Return the line ready to join to the next: with a space added, its hyphen removed, or unchanged."""
        if line.endswith("—") or (UNSPACED.match(line[-1]) and UNSPACED.match(following)):
            return line
        if not line.endswith(("-", "\u2010")) or line[-2:-1].isspace():
            return line + " "
        start, end = re.split(r"\W", line[-40:-1])[-1].lower(), re.split(r"\W", following)[0]
        if end in _CONJUNCTIONS and not self._is_word(start + end):  # "Ein- und Ausatmen"
            return line + " "
        return line[:-1] if end.islower() and not start[-1:].isdigit() and self._is_cut(start, end) else line

    def _is_cut(self, start: str, end: str) -> bool:
        if f"{start}-{end}" in self._words:
            return False
        # German joins words freely, so that no dictionary has them all.
        return self._language == "de" or self._is_word(start + end) or not (self._is_word(start) and self._is_word(end))

    def _is_word(self, word: str) -> bool:
        return word in dictionary(self._language)
