"""Pictures in a text, as Markdown and HTML write them: those that Stillroom holds, and those that it still needs."""

import html
import re
from urllib.parse import unquote

from stillroom.language.translatable import _, pgettext
from stillroom.script.kinds import Picture
from stillroom.script.kinds.picture import PICTURE_ID
from stillroom.script.reading.pieces import Piece, Remark
from stillroom.script.reading.text import plain
from stillroom.wording import shortened

PICTURE_MARK = r"""
    \[?!\[(?P<caption>[^\[\]]{0,1000})\]
    (?:\((?P<source>(?:[^()\n]|\([^()\n]{0,40}\)){0,1000})\)|\[(?P<label>[^\[\]\n]{0,100})\])
    (?:\{[^{}]{0,200}\}|\]\([^()\s]{1,500}\))?
    | !\[\[(?P<linked>[^\[\]\n|]{1,200})(?:\|[^\[\]\n]{0,100})?\]\]
    | <img\b(?P<attributes>[^<>]{0,1500})>"""
DEFINITION = (
    r"^\ *\[(?P<defined>[^\[\]\n]{1,100})\]:\ *(?P<target><[^<>\n]{1,1000}>|\S{1,1000})(?:\ +\"[^\"\n]{0,200}\")?\ *$"
)
_DEFINITION = re.compile(DEFINITION, re.MULTILINE | re.VERBOSE)
_A_FILE = re.compile(r"\.(?:png|jpe?g|webp|gif|hei[cf]|svg)>?$", re.IGNORECASE)
_HELD = re.compile(f"picture:({PICTURE_ID})")


def pictures_named_in(text: str) -> set[str]:
    """Return the ids without reading the script, so it is quick, and may find too many."""
    return set(_HELD.findall(text))


def definitions_in(text: str) -> dict[str, str]:
    """Return what each label stands for, of those that pictures use, or did until their files came."""
    used = {label.lower() for label in re.findall(r"!\[[^\[\]]{0,1000}\]\[([^\[\]\n]{1,100})\]", text)}
    found = ((each["defined"].lower(), each["target"]) for each in _DEFINITION.finditer(text))
    return {label: target for label, target in found if label in used or _A_FILE.search(target)}


def picture_piece(found: re.Match[str], definitions: dict[str, str]) -> Piece:
    if found["linked"]:
        caption, source = "", found["linked"]
    elif found["attributes"] is None:
        label = found["label"] or ""
        caption, source = found["caption"], found["source"] or definitions.get(label.lower(), label)
    else:
        named = dict(re.findall(r"""(\w+)\s*=\s*["']([^"']*)""", found["attributes"]))
        caption, source = html.unescape(named.get("alt", "")), named.get("src", "")
    caption, source = plain(caption), re.sub(r'\s+"[^"]*"$', "", source.strip()).strip("<>")
    if held := _HELD.fullmatch(source):
        return Piece("step", *found.span(), caption, (Picture(caption, picture=held[1]),))
    name = shortened(re.split(r"[/\\]", unquote(source.partition("?")[0]))[-1], 100)
    remark = Remark(
        found.start(), _("This needs the picture “%(name)s”. Nothing is shown here until you add it.", name=name)
    )
    what = pgettext("what was left out", "a missing picture")
    return Piece("left_out", *found.span(), caption, remarks=(remark,), left_out=what, needs=name)
