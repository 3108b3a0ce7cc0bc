"""Converting a document's bytes to a script's text. This runs in a worker."""

import re
from collections.abc import Iterable

from stillroom.importing import PASTE_INSTEAD, docx, odt, rtf
from stillroom.importing.document import Block
from stillroom.importing.markup import as_text
from stillroom.importing.zipped import Zipped
from stillroom.refusal import Refusal


def convert(kind: str, content: bytes) -> str:
    return as_text(blocks(kind, content))


def blocks(kind: str, content: bytes) -> Iterable[Block]:
    if kind == "pdf":
        from stillroom.importing import pdf  # Only a PDF needs its library loaded.

        return pdf.blocks(content)
    if kind == "rtf":
        return rtf.blocks(content)
    file = Zipped(content)
    if body := next((name for name in file.names if re.fullmatch(r"word/document\d*\.xml", name)), None):
        return docx.blocks(file, body)
    if file.read("mimetype").startswith(b"application/vnd.oasis.opendocument.text"):
        return odt.blocks(file)
    if any(name.endswith((".iwa", "Index.zip")) for name in file.names):
        raise Refusal("bad_script", "This is a Pages file. In Pages, choose File, Export To, Word, and open that here.")
    raise Refusal("bad_script", f"This is not a Word file or an .odt. Save it as one of those, or {PASTE_INSTEAD}.")
