"""Checking by its contents, not its name, that an upload is an MP3 or M4A that phones can play."""

import io
import os
import struct
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import soundfile

from stillroom.refusal import Refusal

_Span = tuple[int, int]
_PLAYABLE, _STILL_PICTURES = {b"mp4a", b"alac"}, {b"jpeg", b"png "}
_OTHER_SOUND = {b"RIFF": "WAV", b"fLaC": "FLAC", b"OggS": "Ogg", b"FORM": "AIFF", b"\x1aE\xdf\xa3": "WebM"}
_MOST_BOXES = 100_000
_MOST_PADDING = 65_536


def inspect(path: Path) -> tuple[str, int]:
    """Return the file's true extension and its length in milliseconds, or refuse it."""
    with path.open("r+b") as file:
        os.fsync(file.fileno())  # Done in the worker, since it is slow and a room may be live.
        start = file.read(8)
        file.seek(0)
        if not start:
            raise _refused("That file is empty.")
        if kind := _OTHER_SOUND.get(start[:4]):
            raise _refused(f"That is a {kind} file.")
        if start[4:] != b"ftyp":
            return "mp3", _length_of_mp3(file)
        try:
            return "m4a", _length_of_m4a(file, (0, path.stat().st_size))
        except (StopIteration, struct.error, ZeroDivisionError):
            raise _refused("That M4A is cut short or damaged.") from None


def _refused(cause: str) -> Refusal:
    return Refusal("bad_audio", f"{cause} Choose an MP3 or M4A. Most sound programs can export one.")


def _length_of_mp3(file: BinaryIO) -> int:
    try:
        with soundfile.SoundFile(_without_padding(file)) as sound:
            if sound.subtype == "MPEG_LAYER_III" and len(sound.read(sound.samplerate)):
                return round(int(sound.frames) * 1000 / int(sound.samplerate))
    except soundfile.SoundFileError:
        pass
    raise _refused("That file is not a recording that phones can play.")


def _without_padding(file: BinaryIO) -> BinaryIO:
    """Return the MP3 without any zeros between its tag and its sound. Players skip them, but soundfile fails."""
    header = file.read(10)
    tag = 10 + sum(byte << 7 * place for place, byte in enumerate(header[:5:-1])) if header.startswith(b"ID3") else 0
    file.seek(tag)
    after = file.read(_MOST_PADDING)
    padding = len(after) - len(after.lstrip(b"\0"))
    file.seek(tag + padding if padding else 0)
    return io.BytesIO(file.read()) if padding else file


def _length_of_m4a(file: BinaryIO, whole: _Span) -> int:
    """Return an M4A's length in milliseconds, or refuse it. It is a tree of named boxes (ISO/IEC 14496-12)."""

    def contents(within: _Span, *names: bytes) -> bytes:
        start, end = next(_boxes(file, within, *names))
        file.seek(start)
        return file.read(min(end - start, 32))

    contents(whole, b"mdat")
    tracks = [
        (contents(media, b"hdlr")[8:12], contents(media, b"minf", b"stbl", b"stsd")[12:16])
        for media in _boxes(file, whole, b"moov", b"trak", b"mdia")
    ]
    header = contents(whole, b"moov", b"mvhd")
    if any(kind == b"vide" and coding not in _STILL_PICTURES for kind, coding in tracks):
        raise _refused("That is a video.")
    if not any(kind == b"soun" and coding in _PLAYABLE for kind, coding in tracks):
        raise _refused("That file is copy-protected, or has no sound that phones can play.")
    ticks_a_second, ticks = struct.unpack_from(">20xIQ" if header[:1] == b"\1" else ">12xII", header)
    return 0 if ticks in (2**32 - 1, 2**64 - 1) else int(ticks * 1000 // ticks_a_second)


def _boxes(file: BinaryIO, within: _Span, wanted: bytes, *deeper: bytes) -> Iterator[_Span]:
    at, end = within
    for _ in range(_MOST_BOXES):
        if end - at < 8:
            return
        file.seek(at)
        size, name = struct.unpack(">I4s", file.read(8))
        size = struct.unpack(">Q", file.read(8))[0] if size == 1 else size or end - at
        if size < 8 or at + size > end:
            return
        if name == wanted:
            inside = (file.tell(), at + size)
            yield from _boxes(file, inside, *deeper) if deeper else [inside]
        at += size
