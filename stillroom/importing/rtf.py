"""Reads rich text (.rtf), which TextEdit saves by default, into blocks.

The parser is our own because the libraries give bare text, with no sizes, lists or strikes.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from stillroom.importing.document import Block, LeftOut, Look, Paragraph, Run, left_out, level_of_style
from stillroom.importing.left_out import Sort
from stillroom.importing.tables import table_row
from stillroom.language.translatable import _

_TOKEN = re.compile(
    rb"\\(?P<word>[a-zA-Z]+)(?P<number>-?\d{1,10})? ?|(?P<hex>(?:\\'[\da-fA-F]{2}[\r\n]*)+)|\\(?P<symbol>.)"
    rb"|(?P<brace>[{}])|(?P<text>[^\\{}\r\n]+)",
    re.DOTALL,
)
_CHARACTERS = {
    "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "lquote": "‘", "rquote": "’", "ldblquote": "“",
    "rdblquote": "”", "bullet": "•", "emspace": " ", "enspace": " ", "page": " ",
    "~": " ", "_": "-", "\\": "\\", "{": "{", "}": "}",
}  # fmt: skip
_SWITCHES = {
    "b": "bold",
    "i": "italic",
    "strike": "struck",
    "striked": "struck",
    "deleted": "deleted",
    "v": "hidden",
    "ul": "underlined",
}
_LEFT_OUT: dict[str, Sort] = {
    "header": "page header",
    "footer": "page footer",
    "footnote": "footnote",
    "annotation": "comment",
}
_SKIPPED = (
    "colortbl", "info", "pict", "object", "nonshppict", "listtable", "sn", "sv", "shprslt", "nonesttables",
    "xe", "tc", "tcn", "NeXTGraphic",
)  # fmt: skip
_READ_THOUGH_OPTIONAL = ("footnote", "annotation", "shpinst", "do", "shppict", "fldinst")
_BOXES = ("shptxt", "dptxbxtext")
_RUBY = re.compile(r"\s*EQ\b.*\\up ?\d+ ?\([^()]*\)[,;]([^()]*)\)")  # A formula, as Word writes it.
_ENCODINGS = {"mac": "mac_roman", "pc": "cp437", "pca": "cp850"}
_CODE_PAGES = {
    0: "cp1252", 77: "mac_roman", 130: "johab", 163: "cp1258", 254: "cp437", 255: "cp850",
    128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253", 162: "cp1254",
    177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250",
}  # fmt: skip


@dataclass
class _Story:
    """The text read so far of the body, or of one header, footer or note."""

    sort: Sort = "box"  # What it is called, if it is left out.
    blocks: list[Block] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    cells: list[list[Block]] = field(default_factory=list)
    boxes: list[Block] = field(default_factory=list)  # They follow the paragraph in hand.
    row_starts: int = 0


@dataclass
class _Group:
    """The reader's state inside one pair of braces. The closing brace restores the outer state."""

    story: _Story
    look: Look = field(default_factory=lambda: Look(size=12))
    purpose: str = ""
    font: int = 0
    fallback_length: int = 1
    is_in_table: bool = False
    is_moved_away: bool = False
    depth: int = 0


def blocks(content: bytes) -> Iterator[Block]:
    yield from _Reader().read(content)


class _Reader:
    def __init__(self) -> None:
        self._groups = [_Group(_Story())]
        self._encoding = "cp1252"
        self._encoding_of_font: dict[int, str] = {}
        self._level_of_style: dict[str, int | None] = {}
        self._to_skip = self._default_font = 0
        self._is_optional = self._follows_a_graphic = False
        self._formula = ""

    def read(self, content: bytes) -> list[Block]:
        position = 0
        while token := _TOKEN.search(content, position):
            position = token.end()
            if token["brace"] == b"{":
                self._groups.append(replace(self._groups[-1]))
            elif token["brace"]:
                if len(self._groups) == 2:
                    self._end_paragraph()
                    return self._groups[0].story.blocks
                self._close_group()
            elif token["word"] == b"bin":
                position += max(0, int(token["number"] or 0))
            elif name := token["word"] or token["symbol"]:
                self._control(name.decode("latin-1"), int(token["number"]) if token["number"] else None)
            else:
                self._bytes(token["text"] or bytes.fromhex(token["hex"].decode().replace("\\'", "")))
        raise ValueError("The file stops before its last brace.")

    def _close_group(self) -> None:
        closing, outer = self._groups[-1], self._groups[-2]
        if closing.story is not outer.story:
            self._end_paragraph()
            is_shown = closing.story.sort == "box" and not (outer.look.hidden or outer.look.deleted)
            blocks = closing.story.blocks
            place = outer.story.boxes if is_shown and outer.story.runs else outer.story.blocks
            place += blocks if is_shown else [left_out(closing.story.sort, blocks)]
        elif closing.purpose == "formula" != outer.purpose and (ruby := _RUBY.match(self._formula)):
            outer.story.runs.append(Run(ruby[1], outer.look))
        self._groups.pop()
        self._to_skip = 0

    def _control(self, name: str, number: int | None) -> None:
        group, is_optional, self._is_optional = self._groups[-1], self._is_optional, name == "*"
        story_kind = _LEFT_OUT.get(re.sub("(?<=er)[lrf]$", "", name))
        if group.purpose == "skipped":
            return
        if name in ("pict", "NeXTGraphic"):
            group.story.boxes.append(LeftOut("picture", str(_("To bring pictures in, save the file as .docx."))))
            self._follows_a_graphic = name != "pict"
        if name in _SKIPPED or (is_optional and name not in _READ_THOUGH_OPTIONAL):
            group.purpose = "skipped"
        elif name in ("fonttbl", "stylesheet"):
            group.purpose = name
        elif name == "fldinst":
            group.purpose, self._formula = "formula", ""
        elif story_kind or name in _BOXES:
            group.story, group.purpose = _Story(story_kind or "box"), ""
        elif name in _CHARACTERS:
            self._text(_CHARACTERS[name])
        elif name == "u" and number is not None:
            self._text(chr(number % 0x10000).replace("\u2028", "\n"))
            self._to_skip = group.fallback_length
        elif name in ("par", "sect", "\n", "\r", "cell", "row", "nestcell"):
            self._end("par" if name == "nestcell" else name)
        else:
            self._set(group, name, number)

    def _end(self, what: str) -> None:
        group = self._groups[-1]
        story = group.story
        if what == "row":
            story.blocks += table_row(story.cells)
            story.cells = []
        else:
            self._end_paragraph()
        if what == "cell":
            story.cells.append(story.blocks[story.row_starts :])
            del story.blocks[story.row_starts :]
        if what != "par" or not group.is_in_table:
            story.row_starts = len(story.blocks)

    def _end_paragraph(self) -> None:
        group = self._groups[-1]
        story = group.story
        story.blocks += [Paragraph(story.runs, group.look, depth=group.depth), *story.boxes]
        story.runs, story.boxes = [], []

    def _set(self, group: _Group, name: str, number: int | None) -> None:
        look, value = group.look, number or 0
        match name:
            case "ansicpg":
                self._encoding = _known_encoding(f"cp{value}")
            case "fcharset" if value in _CODE_PAGES:
                self._encoding_of_font[group.font] = _CODE_PAGES[value]
            case "mac" | "pc" | "pca":
                self._encoding = _ENCODINGS[name]
            case "cpg":
                self._encoding_of_font[group.font] = _known_encoding(f"cp{value}")
            case "mvf":
                group.is_moved_away = number != 0
            case "ilvl":
                group.depth = min(value, 8)
            case "deff":
                group.font = self._default_font = value
            case "f":
                group.font = value
            case "uc":
                group.fallback_length = value
            case "intbl":
                group.is_in_table = True
            case "pard":
                group.is_in_table, group.depth = False, 0
                look = replace(
                    look, level=None, space_before=0, space_after=0, contextual=False, drop_cap=False, style=""
                )
            case "plain":
                group.font, group.is_moved_away = self._default_font, False
                look = replace(look, size=12, **dict.fromkeys(_SWITCHES.values(), False))  # type: ignore[arg-type]
            case "s":
                look = replace(look, style=str(value), level=self._level_of_style.get(str(value)))
            case "fs":
                look = replace(look, size=value / 2)
            case "sb":
                look = replace(look, space_before=value / 20)
            case "sa":
                look = replace(look, space_after=value / 20)
            case "ulnone":
                look = replace(look, underlined=False)
            case "contextualspace":
                look = replace(look, contextual=True)
            case "dropcapli":
                look = replace(look, drop_cap=True)
            case _ if name in _SWITCHES:
                look = replace(look, **{_SWITCHES[name]: number != 0})  # type: ignore[arg-type]
        group.look = look

    def _bytes(self, content: bytes) -> None:
        """Decode and add text, skipping the stand-in that follows a Unicode character for older readers."""
        content, self._to_skip = content[self._to_skip :], max(0, self._to_skip - len(content))
        self._text(content.decode(self._encoding_of_font.get(self._groups[-1].font, self._encoding), "replace"))

    def _text(self, text: str) -> None:
        group = self._groups[-1]
        if group.purpose == "stylesheet":
            self._level_of_style[group.look.style] = level_of_style(text.strip("; "))
        elif group.purpose == "formula":
            self._formula += text
        elif group.purpose not in ("skipped", "fonttbl") and not group.is_moved_away:
            if self._follows_a_graphic:  # TextEdit marks the picture's place with one more character.
                text, self._follows_a_graphic = text[1:], False
            group.story.runs.append(Run(text, group.look))


def _known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        return "cp1252"
