"""Reads rich text (.rtf), which TextEdit saves by default, into blocks.

The parser is our own because the libraries give bare text, with no sizes, lists or strikes.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from stillroom.importing.document import Block, Look, Paragraph, Run, left_out, level_of_style, table_row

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
    "deleted": "struck",
    "v": "struck",
    "ul": "underlined",
}
_LEFT_OUT = {"header": "page header", "footer": "page footer", "footnote": "footnote", "annotation": "comment"}
_SKIPPED = ("colortbl", "info", "pict", "object", "fldinst", "nonshppict", "listtable", "sn", "sv", "shprslt")
_READ_THOUGH_OPTIONAL = ("footnote", "annotation", "shpinst")
_CODE_PAGES = {
    77: "mac_roman", 128: "cp932", 129: "cp949", 134: "gbk", 136: "cp950", 161: "cp1253", 162: "cp1254",
    177: "cp1255", 178: "cp1256", 186: "cp1257", 204: "cp1251", 222: "cp874", 238: "cp1250",
}  # fmt: skip


@dataclass
class _Story:
    """The text read so far of the body, or of one header, footer or note."""

    blocks: list[Block] = field(default_factory=list)
    runs: list[Run] = field(default_factory=list)
    cells: list[list[Block]] = field(default_factory=list)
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


def blocks(content: bytes) -> Iterator[Block]:
    yield from _Reader().read(content)


class _Reader:
    def __init__(self) -> None:
        self._groups = [_Group(_Story())]
        self._encoding = "cp1252"
        self._encoding_of_font: dict[int, str] = {}
        self._level_of_style: dict[str, int | None] = {}
        self._to_skip = 0
        self._is_optional = False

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
            outer.story.blocks.append(left_out(closing.purpose, closing.story.blocks))
        self._groups.pop()
        self._to_skip = 0

    def _control(self, name: str, number: int | None) -> None:
        group, is_optional, self._is_optional = self._groups[-1], self._is_optional, name == "*"
        story_kind = _LEFT_OUT.get(re.sub("(?<=er)[lrf]$", "", name))
        if group.purpose == "skipped":
            return
        if name in _SKIPPED or (is_optional and name not in _READ_THOUGH_OPTIONAL):
            group.purpose = "skipped"
        elif name in ("fonttbl", "stylesheet"):
            group.purpose = name
        elif story_kind:
            group.story, group.purpose = _Story(), story_kind
        elif name in _CHARACTERS:
            self._text(_CHARACTERS[name])
        elif name == "u" and number is not None:
            self._text(chr(number % 0x10000).replace("\u2028", "\n"))
            self._to_skip = group.fallback_length
        elif name in ("par", "sect", "\n", "\r", "cell", "row"):
            self._end(name)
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
        group.story.blocks.append(Paragraph(group.story.runs, group.look))
        group.story.runs = []

    def _set(self, group: _Group, name: str, number: int | None) -> None:
        look, value = group.look, number or 0
        match name:
            case "ansicpg":
                self._encoding = _known_encoding(f"cp{value}")
            case "fcharset" if value in _CODE_PAGES:
                self._encoding_of_font[group.font] = _CODE_PAGES[value]
            case "f":
                group.font = value
            case "uc":
                group.fallback_length = value
            case "intbl":
                group.is_in_table = True
            case "pard":
                group.is_in_table = False
                look = Look(look.size, look.bold, look.italic, look.struck, look.underlined)
            case "plain":
                look = replace(look, size=12, bold=False, italic=False, struck=False, underlined=False)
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
        elif group.purpose not in ("skipped", "fonttbl"):
            group.story.runs.append(Run(text, group.look))


def _known_encoding(name: str) -> str:
    try:
        return codecs.lookup(name).name
    except LookupError:
        return "cp1252"
