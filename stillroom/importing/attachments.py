"""Checking a file that is to go home with homework. This runs in the worker."""

from stillroom import bounds
from stillroom.importing import pictures
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.wording import megabytes

TOO_LARGE = _("An attachment can have up to %(size)s. Save a smaller copy.", size=megabytes(bounds.ATTACHMENT_BYTES))


def as_attached(content: bytes) -> tuple[str, bytes]:
    """Return the extension that its content earns it, and what to store. A picture loses its tags."""
    if not content.startswith(b"%PDF-"):
        return "webp", pictures.cleaned(
            content, otherwise=_("An attachment is a PDF or a picture. Save this as a PDF.")
        )
    import pypdfium2

    from stillroom.importing.pdf.pictures import opened

    try:
        opened(content, _("This PDF has a password. Save it again without one."))
    except pypdfium2.PdfiumError:
        raise Refusal("bad_request", _("This PDF is damaged or cut short. Save it again.")) from None
    return "pdf", content
