"""The sorts of thing that are left out of a document, and what the teacher's script calls them."""

from typing import Literal

from stillroom.language.translatable import Translatable, ngettext, pgettext

Sort = Literal[
    "page header",
    "page footer",
    "page number",
    "footnote",
    "endnote",
    "comment",
    "letterhead",
    "table of contents",
    "deleted row",
    "deleted text",
    "hidden text",
    "sideways text",
    "box",
    "logo",
    "background",
    "picture",
    "picture in your notes",
    "embedded document",
]
WITH_NO_TEXT: tuple[Sort, ...] = ("logo", "background", "picture", "picture in your notes", "embedded document")

_ONE: dict[Sort, Translatable] = {
    "page header": pgettext("what was left out", "page header"),
    "page footer": pgettext("what was left out", "page footer"),
    "page number": pgettext("what was left out", "page number"),
    "footnote": pgettext("what was left out", "footnote"),
    "endnote": pgettext("what was left out", "endnote"),
    "comment": pgettext("what was left out", "comment"),
    "letterhead": pgettext("what was left out", "letterhead"),
    "table of contents": pgettext("what was left out", "table of contents"),
    "deleted row": pgettext("what was left out", "deleted row"),
    "deleted text": pgettext("what was left out", "deleted text"),
    "hidden text": pgettext("what was left out", "hidden text"),
    "sideways text": pgettext("what was left out", "sideways text"),
    "box": pgettext("what was left out", "box"),
    "logo": pgettext("what was left out", "logo"),
    "background": pgettext("what was left out", "background"),
    "picture": pgettext("what was left out", "picture"),
    "picture in your notes": pgettext("what was left out", "picture in your notes"),
    "embedded document": pgettext("what was left out", "embedded document"),
}


def described(sort: Sort, count: int) -> Translatable:
    if count == 1:
        return _ONE[sort]
    several: dict[Sort, Translatable] = {
        "page header": ngettext("%(num)s page header", "%(num)s page headers", count),
        "page footer": ngettext("%(num)s page footer", "%(num)s page footers", count),
        "page number": ngettext("%(num)s page number", "%(num)s page numbers", count),
        "footnote": ngettext("%(num)s footnote", "%(num)s footnotes", count),
        "endnote": ngettext("%(num)s endnote", "%(num)s endnotes", count),
        "comment": ngettext("%(num)s comment", "%(num)s comments", count),
        "letterhead": ngettext("%(num)s letterhead", "%(num)s letterheads", count),
        "table of contents": ngettext("%(num)s table of contents", "%(num)s tables of contents", count),
        "deleted row": ngettext("%(num)s deleted row", "%(num)s deleted rows", count),
        "deleted text": ngettext("%(num)s deleted text", "%(num)s deleted texts", count),
        "hidden text": ngettext("%(num)s hidden text", "%(num)s hidden texts", count),
        "sideways text": ngettext("%(num)s sideways text", "%(num)s sideways texts", count),
        "box": ngettext("%(num)s box", "%(num)s boxes", count),
        "logo": ngettext("%(num)s logo", "%(num)s logos", count),
        "background": ngettext("%(num)s background", "%(num)s backgrounds", count),
        "picture": ngettext("%(num)s picture", "%(num)s pictures", count),
        "picture in your notes": ngettext("%(num)s picture in your notes", "%(num)s pictures in your notes", count),
        "embedded document": ngettext("%(num)s embedded document", "%(num)s embedded documents", count),
    }
    return several[sort]
