"""Reads a Word file (.docx, ordinary or Strict) into blocks."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any
from xml.etree.ElementTree import Element

from stillroom.importing.document import (
    Block,
    Look,
    Paragraph,
    Run,
    left_out,
    level_of_style,
    list_marker,
    points,
    table_row,
)
from stillroom.importing.zipped import Zipped, outermost

_SIDE_PARTS = {
    "header": "page header",
    "footer": "page footer",
    "footnotes": "footnote",
    "endnotes": "endnote",
    "comments": "comment",
}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-", "sym": "•"}
_SWITCHES = {"b": "bold", "i": "italic", "u": "underlined", "strike": "struck", "contextualSpacing": "contextual"}
# Word stores each text box twice, moved text in both places, and the formatting from before a tracked change.
_DUPLICATES = ("Fallback", "moveFrom", "pPrChange", "rPrChange")
_NUMBERING = {"decimal": "1", "lowerLetter": "a", "upperLetter": "a"}
_DEEPEST_STYLE = 20


def blocks(file: Zipped, body: str) -> Iterator[Block]:
    """Yield the body's blocks, then the headers, footers, notes and comments. `body` names the part with the text."""
    reader = _Reader(file)
    yield from reader.blocks(file.xml(body))
    for name in file.names:
        if (found := re.fullmatch(r"word/([a-z]+)\d*\.xml", name)) and found[1] in _SIDE_PARTS:
            root = file.xml(name)
            for part in [root] if found[1] in ("header", "footer") else root:
                yield left_out(_SIDE_PARTS[found[1]], reader.blocks(part))


class _Reader:
    def __init__(self, file: Zipped) -> None:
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
        for element in outermost(container, "p", "tr", *_DUPLICATES):
            if element.tag == "tr":
                yield from table_row([list(self.blocks(cell)) for cell in outermost(element, "tc")])
            elif element.tag == "p":
                yield self._paragraph(element)
                for box in outermost(element, "txbxContent", *_DUPLICATES):
                    yield from self.blocks(box) if box.tag == "txbxContent" else ()

    def _paragraph(self, element: Element) -> Paragraph:
        style_id = _value(element, "pPr/pStyle") or self._normal
        styles = self._lineage(style_id)
        look = replace(self._default, style=style_id)
        for style in styles:
            level = level_of_style(_value(style, "name"))
            look = _with(look, *style.findall("pPr"), *style.findall("rPr"))
            look = look if level is None else replace(look, level=level)
        look = _with(look, *element.findall("pPr"))
        return Paragraph(list(self._runs(element, look)), look, self._marker([*styles, element]))

    def _runs(self, parent: Element, look: Look) -> Iterator[Run]:
        for element in outermost(parent, "r", "del", *_DUPLICATES):
            if element.tag == "del":
                yield from (Run(text, replace(its, struck=True)) for text, its in self._runs(element, look))
            elif element.tag == "r":
                styled = [style.find("rPr") for style in self._lineage(_value(element, "rPr/rStyle"))]
                text = "".join(
                    child.text or "" if child.tag in ("t", "delText") else _character(child) for child in element
                )
                yield Run(text, _with(look, *styled, element.find("rPr")))

    def _lineage(self, style_id: str) -> list[Element]:
        """Return the styles that this style is based on, most basic first, and then the style itself."""
        lineage: list[Element] = []
        while style_id in self._styles and len(lineage) < _DEEPEST_STYLE:
            lineage.insert(0, self._styles[style_id])
            style_id = _value(lineage[0], "basedOn")
        return lineage

    def _marker(self, sources: list[Element]) -> str:
        list_id, depth = (
            next(filter(None, (_value(source, f"pPr/numPr/{name}") for source in reversed(sources))), "0")
            for name in ("numId", "ilvl")
        )
        if list_id == "0" or not (list_id + depth).isdecimal():
            return ""
        abstract = _value(self._numbering, f"num[@numId='{list_id}']/abstractNumId")
        numbering = abstract.isdecimal() and _value(
            self._numbering, f"abstractNum[@abstractNumId='{abstract}']/lvl[@ilvl='{depth}']/numFmt"
        )
        if numbering == "none":
            return ""
        self._counts[list_id, int(depth)] += 1
        del self._counts[list_id, int(depth) + 1]
        return list_marker(_NUMBERING.get(numbering or "", ""), self._counts[list_id, int(depth)])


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
        elif setting.tag in ("dstrike", "vanish") and _is_on(value):  # Hidden text is left out like struck text.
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
