"""Returns the text and pictures of a teacher's file. Its kind is told from its content, since names are often wrong."""

import re
from collections.abc import Iterable
from pathlib import Path, PurePath

from stillroom import bounds
from stillroom.importing import docx, odt, rtf
from stillroom.importing.document import Block, Figure
from stillroom.importing.figures import Imported, with_embedded, with_figures, without_embedded
from stillroom.importing.markup import as_text
from stillroom.importing.zipped import Zipped
from stillroom.jobs.kinds import DOCUMENT_JOB, PICTURES_JOB, SCRIPT_JOB
from stillroom.jobs.worker import WorkerFailed, in_worker
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.script.reading.reader import too_much_text
from stillroom.wording import megabytes

# No encoding is wider than UTF-32, which takes four bytes for each character and for its byte order mark.
_LARGEST_TEXT_FILE = 4 * (bounds.SCRIPT_BYTES + 1)
_OPENING_BYTES = 16_384  # Enough to tell whether a file is text.
_A_PICTURE = _("This is a picture, which has no text to read. Type or paste the words in.")
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": _(
        "This is an old .doc file, or a Word file with a password. "
        "In Word, save it as .docx with no password, or copy its words and paste them in."
    ),
    b"\xff\xd8\xff": _A_PICTURE,
    b"\x89PNG": _A_PICTURE,
}
_DAMAGED = {
    "pdf": _("This PDF is damaged. Save it again, or copy its words and paste them in."),
    "rtf": _("This rich text file is damaged. Save it again, or copy its words and paste them in."),
    "zip": _("This Word or OpenDocument file is damaged. Save it again, or copy its words and paste them in."),
}


def read_path(path: Path) -> Imported:
    try:
        with path.open("rb") as file:
            content = file.read(bounds.UPLOAD_BYTES + 1)
    except OSError as error:
        message = _("Stillroom cannot open %(path)s (%(cause)s).", path=str(path), cause=error.strerror)
        raise Refusal("bad_script", message) from None
    return read_file(content, path.name)


def read_file(content: bytes, name: str = "") -> Imported:
    if len(content) > bounds.UPLOAD_BYTES:
        raise too_large_a_file()
    imported = _read(content, PurePath(name).suffix.lower())
    if not imported.text.strip():
        raise Refusal("bad_script", _("This file is empty. Choose another, or type or paste the words in."))
    if len(imported.text.encode()) > bounds.SCRIPT_BYTES:
        raise too_much_text()
    return imported


def read_slides(content: bytes) -> list[tuple[str, bytes]]:
    """Return the first line of each page of a PDF, and a picture of it."""
    return in_worker(PICTURES_JOB, _slides, content)


def _slides(content: bytes) -> list[tuple[str, bytes]]:
    from stillroom.importing.pdf.pictures import slides

    return slides(content)


def too_large_a_file() -> Refusal:
    limit = megabytes(bounds.UPLOAD_BYTES)
    return Refusal(
        "too_large",
        _("This file is over the limit of %(size)s. Split it, or save it with smaller pictures.", size=limit),
    )


def _read(content: bytes, suffix: str) -> Imported:
    for signature, message in _UNREADABLE.items():
        if content.startswith(signature):
            raise Refusal("bad_script", message)
    if content.startswith(b"PK\x03\x04"):
        return _convert("zip", content)
    if content.lstrip(b"\xef\xbb\xbf \r\n").startswith(b"{\\rtf"):
        return _convert("rtf", content)
    if b"%PDF-" in content[:1024]:
        return _convert("pdf", content)
    if content and suffix in (".docx", ".odt", ".pdf"):
        raise Refusal(
            "bad_script",
            _(
                "This file is damaged, or is not really a %(extension)s. "
                "Save it again, or copy its words and paste them in.",
                extension=suffix,
            ),
        )
    embedded: list[bytes] = []
    if b"data:image/" in content:
        content, embedded = in_worker(SCRIPT_JOB, without_embedded, content)
    too_long = len(content) > _LARGEST_TEXT_FILE
    text = in_worker(SCRIPT_JOB, _decode, content[:_OPENING_BYTES] if too_long else content)
    if text.lstrip()[:15].lower().startswith(("<!doctype html", "<html")):
        raise Refusal(
            "bad_script", _("This is a saved web page. Open it in a browser, copy its words and paste them in.")
        )
    if too_long:
        raise too_much_text()
    return in_worker(PICTURES_JOB, with_embedded, text, embedded) if embedded else Imported(text)


def _decode(content: bytes) -> str:
    """Return a text file's text, or refuse a binary file. This runs in the worker."""
    import chardet  # Only the worker needs it loaded.

    # With DOS and mainframe code pages as candidates too, more Western text is misread.
    eras = chardet.EncodingEra.MODERN_WEB | chardet.EncodingEra.LEGACY_MAC
    found = chardet.detect(content, encoding_era=eras, max_bytes=_LARGEST_TEXT_FILE, prefer_superset=True)
    if found["encoding"] is None:
        raise Refusal(
            "bad_script",
            _(
                "This file is damaged, or is not text. "
                "Choose a Word, PDF, .odt, .rtf or text file, or paste the words in."
            ),
        )
    return content.decode(found["encoding"], errors="replace").replace("\0", "")


def _convert(kind: str, content: bytes) -> Imported:
    try:
        text, figures = in_worker(DOCUMENT_JOB, _text_of_document, kind, content)
    except WorkerFailed:
        raise Refusal("bad_script", _DAMAGED[kind]) from None
    return in_worker(PICTURES_JOB, with_figures, text, figures, kind, content) if figures else Imported(text)


def _text_of_document(kind: str, content: bytes) -> tuple[str, list[Figure]]:
    """Return a PDF, RTF or zipped document as a script's text. This runs in the worker."""
    return as_text(_blocks(kind, content))


def _blocks(kind: str, content: bytes) -> Iterable[Block]:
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
        raise Refusal(
            "bad_script", _("This is a Pages file. In Pages, choose File, Export To, Word, and open that here.")
        )
    raise Refusal(
        "bad_script",
        _("This is not a Word file or an .odt. Save it as one of those, or copy its words and paste them in."),
    )
