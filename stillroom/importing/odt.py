"""Reads an OpenDocument text (.odt), which LibreOffice saves by default, into blocks."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from stillroom.importing.document import (
    Block,
    Figure,
    LeftOut,
    Look,
    Paragraph,
    Run,
    caption_from,
    left_out,
    level_of_style,
    list_marker,
    points,
)
from stillroom.importing.left_out import Sort
from stillroom.importing.tables import table_row
from stillroom.importing.zipped import Zipped, outermost
from stillroom.language.translatable import _
from stillroom.refusal import Refusal

_LEFT_OUT: dict[str, Sort] = {"note-body": "footnote", "annotation": "comment", "deletion": "deleted text"}
_SHAPES = (
    "frame g custom-shape rect ellipse circle line polyline polygon regular-polygon path connector caption measure"
)
_NOT_IN_THE_LINE = ("note", "annotation", "ruby-text", "script", "placeholder", *_SHAPES.split())
_DEEPEST_STYLE = 20


def blocks(file: Zipped) -> Iterator[Block]:
    if "encrypted-package" in file.names or b"encryption-data" in file.read("META-INF/manifest.xml"):
        raise Refusal(
            "bad_script", _("This file has a password. Save it without one, or copy its words and paste them in.")
        )
    styles, content = file.xml("styles.xml"), file.xml("content.xml")
    reader = _Reader(styles, content)
    yield from reader.blocks(next(content.iter("body")))
    for part in styles.findall("master-styles/master-page/*"):
        if part.tag.startswith(("header", "footer")):
            yield left_out("page header" if part.tag.startswith("header") else "page footer", reader.blocks(part))


class _Reader:
    def __init__(self, *parts: Element) -> None:
        self._styles = {style.get("name"): style for part in parts for style in part.iter("style")}
        self._lists = {style.get("name"): style for part in parts for style in part.iter("list-style")}
        self._default = _with(Look(size=12), parts[0].find("styles/default-style[@family='paragraph']"))

    def blocks(self, container: Element, list_style: str = "", depth: int = 0) -> Iterator[Block]:
        for element in outermost(container, "p", "h", "list", "table-row", "section", "frame", "span", *_LEFT_OUT):
            if element.tag in _LEFT_OUT:
                yield left_out(_LEFT_OUT[element.tag], self.blocks(element))
            elif self._is_hidden(element):
                yield LeftOut("hidden text", " ".join(element.itertext()) if element.tag != "span" else "")
            elif element.tag == "table-row":
                yield from table_row([list(self.blocks(cell)) for cell in element if cell.tag == "table-cell"])
            elif element.tag == "list":
                yield from self._list(element, element.get("style-name", list_style), depth + 1)
            elif element.tag == "frame":
                yield from (*self._figures(element), *self.blocks(element))
            elif element.tag in ("section", "span"):
                yield from self.blocks(element)
            else:
                yield self._paragraph(element)
                yield from self.blocks(element)  # Its text boxes, pictures, footnotes and comments.

    def _is_hidden(self, element: Element) -> bool:
        """What is hidden only on some condition counts too, since that cannot be worked out here."""
        if element.tag == "span":
            return self._styled(self._default, element.get("style-name")).hidden
        if element.tag in ("p", "h"):
            fields = outermost(element, "hidden-paragraph", "p", "h")
            return any(field.tag == "hidden-paragraph" and field.get("is-hidden") != "false" for field in fields)
        return element.get("display") in ("none", "condition") or element.get("visibility") in ("collapse", "filter")

    def _figures(self, frame: Element) -> Iterator[Figure]:
        """A frame may hold one picture in several formats, of which the last is the plainest."""
        for image in frame.findall("image")[-1:]:
            clip = self._styles.get(frame.get("style-name"), Element("")).find("*[@clip]")
            cuts = [] if clip is None else re.findall(r"-?[\d.]+[a-z]*", clip.attrib["clip"])
            top, right, bottom, left = map(points, cuts if len(cuts) == 4 else "0000")
            size = points(frame.get("width", "9in")), points(frame.get("height", "9in"))
            caption = caption_from(frame.findtext("desc") or frame.findtext("title") or "")
            yield Figure(image.get("href", ""), *size, caption, (left, top, right, bottom), crop_is_in_points=True)

    def _list(self, element: Element, style: str, depth: int) -> Iterator[Block]:
        level = self._lists.get(style, Element("")).find(f"*[@level='{depth}']")
        numbering = "bullet" if level is None else level.get("num-format", "bullet").lower()
        for count, item in enumerate(element, start=1):
            marker = list_marker(numbering, count)
            for index, block in enumerate(self.blocks(item, style, depth)):
                if index == 0 and numbering and isinstance(block, Paragraph):
                    block.marker, block.depth = (block.marker, block.depth) if block.marker else (marker, depth - 1)
                yield block

    def _paragraph(self, element: Element) -> Paragraph:
        look = self._styled(self._default, element.get("style-name"))
        if element.tag == "h" and look.level is None:
            look = replace(look, level=int(element.get("outline-level", "1")))
        return Paragraph(list(self._runs(element, look)), look)

    def _runs(self, element: Element, look: Look) -> Iterator[Run]:
        yield Run(re.sub(r"[ \t\r\n]+", " ", element.text or ""), look)
        for child in element:
            if child.tag in ("s", "tab", "line-break"):
                yield Run(
                    {"tab": "\t", "line-break": "\n"}.get(child.tag) or " " * min(9, int(child.get("c", "1"))), look
                )
            elif child.tag == "hidden-text" and child.get("is-hidden") != "false":
                yield from self._runs(child, replace(look, hidden=True))
            elif child.tag not in _NOT_IN_THE_LINE:
                yield from self._runs(child, self._styled(look, child.get("style-name")))
            yield Run(re.sub(r"[ \t\r\n]+", " ", child.tail or ""), look)

    def _styled(self, look: Look, name: str | None, depth: int = 0) -> Look:
        style = self._styles.get(name)
        if name is None or style is None or depth > _DEEPEST_STYLE:
            return look
        look = _with(self._styled(look, style.get("parent-style-name"), depth + 1), style)
        level = level_of_style(name.replace("_20_", " "))
        is_automatic = re.fullmatch(r"[PT]\d+", name)
        return replace(look, level=look.level if level is None else level, style=look.style if is_automatic else name)


def _with(look: Look, style: Element | None) -> Look:
    """Return the look with this style's properties applied."""
    changes: dict[str, Any] = {}
    for name, value in (setting for group in ([] if style is None else style) for setting in group.attrib.items()):
        match name:
            case "font-size":
                changes["size"] = look.size * points(value[:-1]) / 100 if value.endswith("%") else points(value)
            case "font-weight":
                changes["bold"] = value in ("bold", "600", "700", "800", "900")
            case "font-style":
                changes["italic"] = value != "normal"
            case "text-line-through-style":
                changes["struck"] = value != "none"
            case "display":
                changes["hidden"] = value in ("none", "condition")
            case "text-underline-style":
                changes["underlined"] = value != "none"
            case "margin-top":
                changes["space_before"] = points(value)
            case "margin-bottom":
                changes["space_after"] = points(value)
            case "contextual-spacing":
                changes["contextual"] = value == "true"
    return replace(look, **changes)
