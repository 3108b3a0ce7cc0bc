"""Opens the zipped XML that Word and OpenDocument files are made of."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from stillroom import bounds
from stillroom.importing.document import Figure
from stillroom.importing.pictures import too_large_a_picture
from stillroom.language.translatable import _
from stillroom.refusal import Refusal
from stillroom.wording import megabytes

_MEDIA = re.compile(r"(?:word/)?media/|Pictures/")  # Each picture has a limit of its own.


class Zipped:
    def __init__(self, content: bytes) -> None:
        self._archive = zipfile.ZipFile(io.BytesIO(content))
        self.names = self._archive.namelist()
        if sum(self._size_of(name) for name in self.names if not _MEDIA.match(name)) > bounds.UNPACKED_BYTES:
            limit = megabytes(bounds.UNPACKED_BYTES)
            raise Refusal(
                "too_large",
                _("This file unpacks to more than %(size)s. Open it, copy its words and paste them in.", size=limit),
            )

    def _size_of(self, name: str) -> int:
        return self._archive.getinfo(name).file_size if name in self.names else 0

    def picture(self, figure: Figure) -> bytes:
        if self._size_of(figure.source) > bounds.PICTURE_BYTES:
            raise too_large_a_picture()
        return self.read(figure.source)

    def read(self, name: str) -> bytes:
        return self._archive.read(name) if name in self.names else b""

    def xml(self, name: str) -> Element:
        """Return a part's XML, or an empty element if the part is missing.

        Namespaces are removed, since they are all that sets Strict Open XML apart.
        """
        root = fromstring(self.read(name) or b"<missing/>")
        for element in root.iter():
            element.tag = _local(element.tag)
            element.attrib = {_local(key): value for key, value in element.attrib.items()}
        return root


def outermost(element: Element, *tags: str) -> Iterator[Element]:
    """Yield the descendants with these tags, except those inside another such descendant."""
    for child in element:
        if child.tag in tags:
            yield child
        else:
            yield from outermost(child, *tags)


def _local(name: str) -> str:
    return name.rpartition("}")[2]
