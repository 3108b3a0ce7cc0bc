"""A .docx as Markdown. Headings, lists and emphasis are kept, because cues are often set in italics."""

import io
import zipfile
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import docx

from stillroom import bounds
from stillroom.refusal import Refusal
from stillroom.wording import megabytes

# Word stores each text box twice, and keeps moved text in both places until the change is accepted.
_PARAGRAPHS = ".//w:p[not(ancestor::*[local-name() = 'Fallback'])]"
_RUNS = "./w:r | ./*[not(self::w:del or self::w:moveFrom)]//w:r[not(ancestor::w:r)]"


def lines(content: bytes) -> Iterator[str]:
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(member.file_size for member in archive.infolist()) > bounds.UNPACKED_BYTES:
            limit = megabytes(bounds.UNPACKED_BYTES)
            raise Refusal("too_large", f"This file unpacks to more than {limit}. Copy its words and paste them in.")
        if not any(name.startswith("word/") for name in archive.namelist()):
            raise Refusal(
                "bad_script", "This is not a Word file. Save it as .docx, or copy its words and paste them in."
            )
    document = docx.Document(io.BytesIO(content))
    style_names = {style.style_id: (style.name or "").lower() for style in document.styles}
    for paragraph in document.element.body.xpath(_PARAGRAPHS):
        if words := _marked_up(paragraph).strip():
            yield _prefix(style_names.get(paragraph.style, ""), paragraph) + words
            yield ""


def _prefix(style: str, paragraph: Any) -> str:
    if style in ("title", "heading 1"):
        return "# "
    if style.startswith("heading"):
        return "## "
    return "- " if style.startswith(("list bullet", "list number")) or paragraph.xpath("./w:pPr/w:numPr") else ""


def _marked_up(paragraph: Any) -> str:
    stretches = []
    for mark, runs in groupby(paragraph.xpath(_RUNS), key=_emphasis):
        text = "".join(run.text for run in runs)
        words = text.strip()
        stretches.append(text.replace(words, f"{mark}{words}{mark}") if words else text)
    return "".join(stretches)


def _emphasis(run: Any) -> str:
    def is_on(name: str) -> bool:
        switch = getattr(run.rPr, name, None)
        return bool(switch is not None and switch.val)

    return "**" if is_on("b") else "*" if is_on("i") or run.style == "Emphasis" else ""
