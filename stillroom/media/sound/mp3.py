"""Writing an MP3 a little at a time, so that its length makes no difference to memory."""

import io
from collections.abc import Iterable, Mapping
from pathlib import Path

import soundfile

from stillroom.media.sound.outline import SAMPLES_A_SECOND
from stillroom.media.sound.speech import Samples
from stillroom.media.whole_files import written_to_disk

# 48 kbit/s. At a variable rate, silences take so few bytes that players seek to the wrong minute.
_CONSTANT_RATE = {"bitrate_mode": "CONSTANT", "compression_level": 0.75}


def write_mp3(target: Path, blocks: Iterable[Samples], *, title: str, credit: str, comment: str) -> int:
    """Encode the blocks to a tagged MP3, and return its length in milliseconds."""
    # The encoder writes to memory, because it would not notice a full disk.
    encoded, written = io.BytesIO(), 0
    with written_to_disk(target) as file:
        file.write(_tag({"TIT2": title, "TPE1": credit, "COMM": comment}))
        with soundfile.SoundFile(encoded, "w", SAMPLES_A_SECOND, 1, format="MP3", **_CONSTANT_RATE) as encoder:
            for block in blocks:
                encoder.write(block)
                written += len(block)
                file.write(encoded.getvalue())
                encoded.seek(0)
                encoded.truncate()
        file.write(encoded.getvalue())
    return round(written * 1000 / SAMPLES_A_SECOND)


def _tag(texts: Mapping[str, str]) -> bytes:
    """Return an ID3v2.3 tag. The encoder's own tags garble anything that is not ASCII."""
    frames = b""
    for name, text in texts.items():
        if text:
            undescribed = b"eng" + "\0".encode("utf-16") if name == "COMM" else b""
            body = b"\1" + undescribed + text.encode("utf-16")
            frames += name.encode() + len(body).to_bytes(4) + b"\0\0" + body
    return b"ID3\3\0\0" + bytes(len(frames) >> shift & 0x7F for shift in (21, 14, 7, 0)) + frames
