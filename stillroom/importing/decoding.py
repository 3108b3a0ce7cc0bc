"""Bytes to text, in whatever encoding a teacher's editor chose."""

import codecs
import re

import charset_normalizer

from stillroom.refusal import Refusal

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_SAMPLE_BYTES = 16_384
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b-\x1f]")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_NOT_ASCII = re.compile("[^\x00-\x7f]")
# Accented letters of Mac OS Roman, read as Windows-1252, come out as these in the middle of words.
_MAC_LETTER = re.compile("[a-z][ŽŠŸšˆ‡§ÕŒ\ufffd][a-z]")


def is_too_long(content: bytes, most_as_utf8: int) -> bool:
    """Told from its size, since working out the encoding of megabytes takes seconds and a gigabyte."""
    encoding = _wide_encoding(opening(content)) or ""
    width = 4 if encoding == "utf-32" else 2 if encoding else 1
    # A byte order mark is not part of the text.
    return len(content) > most_as_utf8 * width + len(codecs.BOM_UTF32)


def opening(content: bytes) -> bytes:
    """Enough of a file to tell whether it is text."""
    return content[:_SAMPLE_BYTES]


def decode(content: bytes) -> str:
    try:
        text = content.decode(wide) if (wide := _wide_encoding(content)) else _eight_bit(content)
    except UnicodeDecodeError:
        text = "\0"
    if len(_CONTROL.findall(text)) * 100 > len(text):
        raise Refusal(
            "bad_script",
            "This file is damaged, or is not text. Choose a Word, PDF, .odt, .rtf or text file, or paste the words in.",
        )
    return text.removeprefix("\ufeff").replace("\0", "")


def _wide_encoding(content: bytes) -> str | None:
    marked = next((encoding for mark, encoding in _MARKS.items() if content.startswith(mark)), None)
    return marked or _unmarked_utf16(content)


def _unmarked_utf16(content: bytes) -> str | None:
    """Spaces and Latin letters have a zero byte in UTF-16, always on the same side."""
    even, odd = content[::2].count(0), content[1::2].count(0)
    if len(content) % 2 or max(even, odd) <= max(2 * min(even, odd), len(content) // 100):
        return None
    return "utf-16-be" if even > odd else "utf-16-le"


def _eight_bit(content: bytes) -> str:
    text = content.decode("utf-8", errors="surrogateescape")
    strays = len(_STRAY_BYTE.findall(text))
    if strays * 2 <= len(_NOT_ASCII.findall(text)):
        # UTF-8, perhaps with a few characters pasted in from an older file.
        return _STRAY_BYTE.sub(lambda stray: bytes([ord(stray[0]) - 0xDC00]).decode("cp1252", "replace"), text)
    # Detection is unsure of short Western text, so it is asked only when most letters are not ASCII.
    if strays > max(12, len(re.findall("[A-Za-z]", text))) and (guess := charset_normalizer.from_bytes(content).best()):
        return str(guess)
    windows = content.decode("cp1252", errors="replace")
    return content.decode("mac_roman") if _MAC_LETTER.search(windows) else windows
