"""Reads a Word file (.docx, ordinary or Strict) into blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from posixpath import join, normpath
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

_SIDE_PARTS: dict[str, Sort] = {
    "header": "page header",
    "footer": "page footer",
    "footnotes": "footnote",
    "endnotes": "endnote",
    "comments": "comment",
}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "•"}
_SWITCHES = {
    "vanish": "hidden",
    "b": "bold",
    "i": "italic",
    "u": "underlined",
    "strike": "struck",
    "contextualSpacing": "contextual",
}
# Word stores each text box twice, moved text in both places, and the formatting from before a tracked change.
_DUPLICATES = ("Fallback", "moveFrom", "pPrChange", "rPrChange")
_NUMBERING = {"decimal": "1", "lowerLetter": "a", "upperLetter": "a"}
_DEEPEST_STYLE = 20


def blocks(file: Zipped, body: str) -> Iterator[Block]:
    """Yield the body's blocks, then the headers, footers, notes and comments. `body` names the part with the text."""
    reader = _Reader(file, body)
    yield from reader.blocks(file.xml(body))
    for name in file.names:
        if (found := re.fullmatch(r"word/([a-z]+)\d*\.xml", name)) and found[1] in _SIDE_PARTS:
            root = file.xml(name)
            for part in [root] if found[1] in ("header", "footer") else root:
                yield left_out(_SIDE_PARTS[found[1]], reader.blocks(part))


class _Reader:
    def __init__(self, file: Zipped, body: str) -> None:
        links = file.xml(body.replace("word/", "word/_rels/") + ".rels")
        self._parts = {link.get("Id"): normpath(join("/word", link.get("Target", "")))[1:] for link in links}
        styles, self._numbering = file.xml("word/styles.xml"), file.xml("word/numbering.xml")
        self._styles = {style.get("styleId", ""): style for style in styles.iter("style")}
        self._normal = next(
            (
                name
                for name, style in self._styles.items()
                if style.get("type") == "paragraph" and _is_on(style.get("default", "0"))
            ),
            "",
        )
        self._default = _with(Look(size=10), *styles.findall("docDefaults/*/*"))
        self._counts: Counter[tuple[str, int]] = Counter()

    def blocks(self, container: Element) -> Iterator[Block]:
        for element in outermost(container, "p", "tr", "altChunk", "sdt", *_DUPLICATES):
            if element.tag == "tr" and element.find("trPr/del") is not None:
                yield left_out("deleted row", self.blocks(element))
            elif element.tag == "tr":
                yield from table_row([list(self.blocks(cell)) for cell in outermost(element, "tc")])
            elif element.tag == "sdt" and not _is_a_placeholder(element):
                yield from self.blocks(element)
            elif element.tag == "altChunk":
                advice = _("Open the file in Word and save it again, to bring its words in.")
                yield LeftOut("embedded document", str(advice))
            elif element.tag == "p":
                yield (paragraph := self._paragraph(element))
                yield from self._boxes_and_pictures(element, paragraph.look)

    def _boxes_and_pictures(self, parent: Element, look: Look) -> Iterator[Block]:
        for run, its_look in self._with_looks(parent, look):
            for element in outermost(run, "txbxContent", "inline", "anchor", "shape", *_DUPLICATES):
                boxes = [element] if element.tag == "txbxContent" else outermost(element, "txbxContent")
                inside = (
                    [block for box in boxes for block in self.blocks(box)] if element.tag not in _DUPLICATES else []
                )
                if its_look.hidden or its_look.deleted:
                    yield left_out("hidden text" if its_look.hidden else "deleted text", inside)
                elif element.tag not in _DUPLICATES:
                    yield from (*self._figures(element), *inside)

    def _figures(self, drawing: Element) -> Iterator[Figure]:
        about, extent = drawing.find("docPr"), drawing.find("extent")
        if about is not None and _is_on(about.get("hidden", "0")):
            return
        old_size = dict(re.findall(r"(width|height):([\d.]+[a-z]*)", drawing.get("style", "")))
        sides = old_size.values() if extent is None else extent.attrib.values()
        width, height, *_ = [*(points(side, 1 / 12_700) for side in sides), 0, 0]
        caption = caption_from(drawing.get("alt", "") if about is None else about.get("descr", ""))
        for fill in outermost(drawing, "blipFill", "imagedata", "txbxContent"):
            image, cut = fill.find("blip") if fill.tag == "blipFill" else fill, fill.find("srcRect")
            if image is not None and (part := self._parts.get(image.get("embed") or image.get("id"))):
                left, top, right, bottom = (0 if cut is None else _share(cut.get(side, "0")) for side in "ltrb")
                yield Figure(part, width, height, caption, (left, top, right, bottom))

    def _paragraph(self, element: Element) -> Paragraph:
        style_id = _value(element, "pPr/pStyle") or self._normal
        styles = self._lineage(style_id)
        look = replace(self._default, style=style_id)
        for style in styles:
            level = level_of_style(_value(style, "name"))
            look = _with(look, *style.findall("pPr"), *style.findall("rPr"))
            look = look if level is None else replace(look, level=level)
        look = _with(look, *element.findall("pPr"))
        marker, depth = self._marker([*styles, element])
        return Paragraph(list(self._runs(element, look)), look, marker, max(depth, _depth_of_style(look.style)))

    def _runs(self, parent: Element, look: Look) -> Iterator[Run]:
        for run, its_look in self._with_looks(parent, look):
            for child in run:
                if child.tag == "ruby":  # The small letters above only say how the word is read.
                    yield from (each for base in child.findall("rubyBase") for each in self._runs(base, its_look))
                else:
                    yield Run(child.text or "" if child.tag in ("t", "delText") else _character(child), its_look)

    def _with_looks(self, parent: Element, look: Look) -> Iterator[tuple[Element, Look]]:
        for element in outermost(parent, "r", "del", "sdt", *_DUPLICATES):
            if element.tag == "r":
                styled = [style.find("rPr") for style in self._lineage(_value(element, "rPr/rStyle"))]
                yield element, _with(look, *styled, element.find("rPr"))
            elif element.tag == "del" or (element.tag == "sdt" and not _is_a_placeholder(element)):
                yield from self._with_looks(element, replace(look, deleted=True) if element.tag == "del" else look)

    def _lineage(self, style_id: str) -> list[Element]:
        """Return the styles that this style is based on, most basic first, and then the style itself."""
        lineage: list[Element] = []
        while style_id in self._styles and len(lineage) < _DEEPEST_STYLE:
            lineage.insert(0, self._styles[style_id])
            style_id = _value(lineage[0], "basedOn")
        return lineage

    def _marker(self, sources: list[Element]) -> tuple[str, int]:
        """Return a list item's marker and depth."""
        list_id, depth = (
            next(filter(None, (_value(source, f"pPr/numPr/{name}") for source in reversed(sources))), "0")
            for name in ("numId", "ilvl")
        )
        if list_id == "0" or not (list_id + depth).isdecimal():
            return "", 0
        abstract = _value(self._numbering, f"num[@numId='{list_id}']/abstractNumId")
        numbering = abstract.isdecimal() and _value(
            self._numbering, f"abstractNum[@abstractNumId='{abstract}']/lvl[@ilvl='{depth}']/numFmt"
        )
        if numbering == "none":
            return "", 0
        self._counts[list_id, int(depth)] += 1
        del self._counts[list_id, int(depth) + 1]
        return list_marker(_NUMBERING.get(numbering or "", ""), self._counts[list_id, int(depth)]), min(int(depth), 8)


def _is_a_placeholder(control: Element) -> bool:
    """Return whether a field of a form still shows its "Click here to enter text"."""
    shown = control.find("sdtPr/showingPlcHdr")
    return shown is not None and _is_on(shown.get("val", ""))


def _share(percent: str) -> float:
    return points(percent[:-1]) / 100 if percent.endswith("%") else points(percent) / 100_000


def _character(element: Element) -> str:
    is_page_break = element.tag == "br" and element.get("type") in ("page", "column")
    return " " if is_page_break else _CHARACTERS.get(element.tag, "")


def _with(look: Look, *properties: Element | None) -> Look:
    """Return the look with these paragraph or run properties applied."""
    changes: dict[str, Any] = {}
    for setting in (setting for group in properties if group is not None for setting in group):
        value = setting.get("val", "")
        if setting.tag in _SWITCHES:
            changes[_SWITCHES[setting.tag]] = _is_on(value)
        elif setting.tag == "dstrike" and _is_on(value):
            changes["struck"] = True
        elif setting.tag == "sz":
            changes["size"] = points(value, 1 / 2)
        elif setting.tag == "outlineLvl" and value.isdecimal():
            changes["level"] = int(value) + 1 if int(value) < 9 else None
        elif setting.tag == "framePr":
            changes["drop_cap"] = setting.get("dropCap", "none") != "none"
        elif setting.tag == "spacing":
            changes |= {
                f"space_{side}": points(setting.attrib[side], 1 / 20)
                for side in ("before", "after")
                if side in setting.attrib
            }
    return replace(look, **changes) if changes else look


def _is_on(value: str) -> bool:
    return value not in ("0", "false", "off", "none")


def _value(element: Element, path: str) -> str:
    found = element.find(path)
    return "" if found is None else found.get("val", "")


def _depth_of_style(name: str) -> int:
    """Word's "List Bullet 2" is a list of its own, which is only indented further."""
    found = re.fullmatch(r"list ?(?:bullet|number) ?([2-5])", name.lower())
    return int(found[1]) - 1 if found else 0
