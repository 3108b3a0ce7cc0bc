"""Fetching the pictures that a file's text stands in for, once that text has been read. This runs in the worker."""

import re
from base64 import b64decode
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from stillroom import bounds
from stillroom.importing.document import Figure
from stillroom.importing.pictures import cleaned, id_of
from stillroom.importing.zipped import Zipped
from stillroom.language.translatable import pgettext
from stillroom.refusal import Refusal
from stillroom.script.kinds.picture import picture_mark

_EMBEDDED = re.compile(rb"data:image/[\w.+-]{1,20};base64,([A-Za-z0-9+/=]*+)")
_STAND_IN = re.compile(r"figure:(\d{1,6})\b")


@dataclass(frozen=True)
class Imported:
    text: str
    pictures: dict[str, bytes] = field(default_factory=dict)  # By the ids in the text.


def stand_in(figure: Figure, number: int) -> str:
    return picture_mark(figure.caption, f"figure:{number}")


def without_embedded(content: bytes) -> tuple[bytes, list[bytes]]:
    """Return a text file with a stand-in for each picture that is written out in it, and those, in base64."""
    embedded: list[bytes] = []

    def take(found: re.Match[bytes]) -> bytes:
        embedded.append(found[1])
        return b"figure:%d" % (len(embedded) - 1)

    return _EMBEDDED.sub(take, content), embedded


def with_embedded(text: str, embedded: Sequence[bytes]) -> Imported:
    imported = _with_pictures(text, len(embedded), lambda number: cleaned(b64decode(embedded[number])))
    # A download keeps the long lines at its end, under labels. Those are of no use now.
    text = imported.text
    for label, source in re.findall(r"(?m)^\[([^\[\]\n]{1,100})\]: *<?(picture:\w+)>?\s*$", text):
        text = re.sub(rf"(?m)^\[{re.escape(label)}\]:.*\n?", "", text).replace(f"][{label}]", f"]({source})")
    return Imported(text.rstrip() + "\n", imported.pictures)


def with_figures(text: str, figures: Sequence[Figure], kind: str, content: bytes) -> Imported:
    if kind == "pdf":
        from stillroom.importing.pdf.pictures import Drawer

        drawer = Drawer(content)
        return _with_pictures(text, len(figures), lambda number: drawer.figure(figures[number]))
    file = Zipped(content)
    return _with_pictures(text, len(figures), lambda number: cleaned(file.picture(figures[number]), figures[number]))


def _with_pictures(text: str, count: int, fetch: Callable[[int], bytes]) -> Imported:
    """One that cannot be read stays as a picture to add, so that the rest of the file is not lost for it."""
    pictures = {}

    def fetched(found: re.Match[str]) -> str:
        if (number := int(found[1])) >= count:
            return found[0]
        try:
            picture = fetch(number) if number < bounds.PICTURES_IN_A_FILE else None
        except (Refusal, ValueError):
            picture = None
        if not picture:
            name = pgettext(
                "in place of a picture's name", "number %(number)s, which could not be brought in", number=number + 1
            )
            return re.sub(r"[()/\\?]", "", str(name))  # These would end the mark, or be read as an address.
        pictures[id_of(picture)] = picture
        return f"picture:{id_of(picture)}"

    return Imported(_STAND_IN.sub(fetched, text), pictures)
