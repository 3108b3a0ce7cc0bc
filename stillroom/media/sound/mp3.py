"""Writing an MP3 a little at a time, so that its length makes no difference to memory."""

import io
from collections.abc import Iterable, Iterator
from pathlib import Path

import soundfile

from stillroom.media.sound.outline import SAMPLES_A_SECOND
from stillroom.media.sound.speech import Samples
from stillroom.media.whole_files import written_to_disk

# 48 kbit/s. At a variable rate, silences take so few bytes that players seek to the wrong minute.
_CONSTANT_RATE = {"bitrate_mode": "CONSTANT", "compression_level": 0.75}
# At that rate, the bytes of a silence repeat after 49 frames.
CYCLE_SAMPLES, _CYCLE_BYTES = 49 * 576, 7_680


def write_mp3(target: Path, blocks: Iterable[Samples], tag: bytes) -> int:
    """Encode the blocks to a tagged MP3, and return its length in milliseconds."""
    with written_to_disk(target) as file:
        file.write(tag)
        encoder = Encoder()
        file.writelines(encoder.encoded(blocks))
    return round(encoder.samples * 1000 / SAMPLES_A_SECOND)


class Encoder:
    """It writes to memory, because the library would not notice a full disk."""

    def __init__(self) -> None:
        self.samples = 0
        self._output = io.BytesIO()

    def encoded(self, blocks: Iterable[Samples]) -> Iterator[bytes]:
        """Most of a practice is silence. Once its bytes repeat, they are copied, which costs nothing."""
        silence = b""  # The last bytes since there was any sound.
        with soundfile.SoundFile(self._output, "w", SAMPLES_A_SECOND, 1, format="MP3", **_CONSTANT_RATE) as library:
            for block in blocks:
                self.samples += len(block)
                for start in range(0, len(block), CYCLE_SAMPLES):
                    piece, cycle = block[start : start + CYCLE_SAMPLES], silence[_CYCLE_BYTES:]
                    is_silent = not piece.any()
                    if is_silent and len(piece) == CYCLE_SAMPLES and cycle and silence == 2 * cycle:
                        yield cycle
                        continue
                    library.write(piece)
                    yield (content := self._taken())
                    silence = (silence + content)[-2 * _CYCLE_BYTES :] if is_silent else b""
        yield self._taken()

    def _taken(self) -> bytes:
        content = self._output.getvalue()
        self._output.seek(0)
        self._output.truncate()
        return content
