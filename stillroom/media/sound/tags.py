"""The tag of an MP3 that Stillroom made. It is written afresh as the file is sent, so that it follows a rename."""

import io
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from stillroom.course.take_home import Practice, Voice

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer

_COMPUTER_VOICE = "Read by a computer voice"  # In English, as the voice is.
_HEADER_BYTES = 10
_SHIFTS = (21, 14, 7, 0)  # A tag's length is in four bytes of seven bits.


def tag_for(title: str, credit: str, voice: Voice) -> bytes:
    """Return an ID3v2.3 tag. The encoder's own tags garble anything that is not ASCII."""
    label = _COMPUTER_VOICE if voice == "built_in" else ""
    frames = b""
    for name, text in {"TIT2": title, "TPE1": " · ".join(filter(None, [credit, label])), "COMM": label}.items():
        if text:
            undescribed = b"eng" + "\0".encode("utf-16") if name == "COMM" else b""
            body = b"\1" + undescribed + text.encode("utf-16")
            frames += name.encode() + len(body).to_bytes(4) + b"\0\0" + body
    return b"ID3\3\0\0" + bytes(len(frames) >> shift & 0x7F for shift in _SHIFTS) + frames


def current_tag(practice: Practice) -> bytes | None:
    """Return the tag for a practice's recording, or None for an upload, which has none."""
    if not practice.recording or practice.recording.voice == "uploaded":
        return None
    return tag_for(practice.title, practice.credit, practice.recording.voice)


def open_with_tag(path: Path, tag: bytes | None) -> BinaryIO:
    """Open a stored file to read, with `tag`, if there is one, in place of its own."""
    return path.open("rb") if tag is None else io.BufferedReader(_Retagged(path, tag))


class _Retagged(io.RawIOBase):
    def __init__(self, path: Path, tag: bytes) -> None:
        self._file, self._tag, self._place = io.FileIO(path), tag, 0
        header = self._file.read(_HEADER_BYTES)
        stated = sum(byte << shift for byte, shift in zip(header[6:], _SHIFTS, strict=False))
        self._longer_by = len(tag) - (_HEADER_BYTES + stated if header.startswith(b"ID3") else 0)
        self._size = self._file.seek(0, io.SEEK_END) + self._longer_by

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = offset + {io.SEEK_SET: 0, io.SEEK_CUR: self._place, io.SEEK_END: self._size}[whence]
        return self._place

    def readinto(self, buffer: "WriteableBuffer") -> int:
        space = memoryview(buffer)
        if not (content := self._tag[self._place : self._place + len(space)]):
            self._file.seek(self._place - self._longer_by)
            content = self._file.read(len(space))
        space[: len(content)] = content
        self._place += len(content)
        return len(content)

    def close(self) -> None:
        if hasattr(self, "_file"):  # It may have failed to open.
            self._file.close()
        super().close()
